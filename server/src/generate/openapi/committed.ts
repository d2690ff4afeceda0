// The structure of a file that openapi-gen wrote: a table with a row for each type, and a function for each.
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { generatedTextOf } from '../generated-text.js';
import { aliasesIn } from '../go/qualifiers.js';
import { fullName, partsOf } from './definition.js';

const ROW = /^\t\t((?:"(.*)"|(?:(\w+)\.)?([^\s.{]+)\{\}\.OpenAPIModelName\(\))): +(schema_\S+)\(ref\),$/gm;
const FUNCTION = '\nfunc schema_';

/** What the rows of one package have in common. */
export interface InputPackage {
  /** Of its functions' names. */
  readonly prefix: string;
  readonly hasModelNames: boolean;
}

export class DefinitionsFile {
  /** By import path. */
  readonly aliases: ReadonlyMap<string, string>;
  /** The packages that the generator was given, by import path. */
  readonly packages = new Map<string, InputPackage>();
  /** By type, as they are written. */
  readonly rows = new Map<string, string>();
  readonly table: Span;
  /** By type, in the file's order, each without its last line feed. */
  readonly functions = new Map<string, string>();
  /** Where the first function is. */
  readonly functionsStart: number;
  /** Nothing but rows is in its table, and nothing but their functions follows it. */
  readonly isRegular: boolean;

  /** The text has line feeds. */
  constructor(
    readonly text: string,
    readonly importPath: string | undefined,
  ) {
    const first = text.indexOf(FUNCTION);
    this.functionsStart = first < 0 ? text.length : first;
    const head = text.slice(0, this.functionsStart);
    const opening = /^\treturn map\[string\]common\.OpenAPIDefinition\{\n/m.exec(head);
    this.table = { start: opening ? opening.index + opening[0].length : 0, end: head.lastIndexOf('\t}\n}\n') };
    this.aliases = aliasesIn(head.slice(0, this.table.start));
    const types = new Map<string, string>();
    const table = head.slice(this.table.start, this.table.end);
    for (const [row, , quoted, alias, bare = '', functionName = ''] of table.matchAll(ROW)) {
      const type = quoted ?? this.typeNamed(alias, bare);
      const { importPath: path, name } = partsOf(type);
      types.set(functionName, type);
      this.rows.set(type, row);
      // Go's own rename changes a row's type, but not the name of its function.
      const length = functionName.endsWith(`_${name}`) ? -name.length : functionName.lastIndexOf('_') + 1;
      this.packages.set(path, { prefix: functionName.slice(0, length), hasModelNames: quoted === undefined });
    }
    const pieces = first < 0 ? [] : text.slice(first + 1, -1).split(/\n\n(?=func )/);
    for (const piece of pieces) {
      const name = piece.slice('func '.length, piece.indexOf('('));
      const type = types.get(name) ?? this.typeWithoutRow(name);
      if (type && piece.indexOf('\n}') === piece.length - 2) this.functions.set(type, piece);
    }
    this.isRegular =
      !!opening && this.functions.size === pieces.length && this.rows.size === table.split('\n').length - 1;
  }

  /** The type or constant that `alias.name` or `name` stands for. */
  typeNamed(alias: string | undefined, name: string): string {
    return fullName(alias ? [...this.aliases].find(([, each]) => each === alias)?.[0] : this.importPath, name);
  }

  /** An unexported type has a function, but no row. */
  private typeWithoutRow(functionName: string): string | undefined {
    const [found] = [...this.packages]
      .filter(([, { prefix }]) => functionName.startsWith(prefix))
      .sort(([, a], [, b]) => b.prefix.length - a.prefix.length);
    return found && fullName(found[0], functionName.slice(found[1].prefix.length));
  }
}

const filesRead = memoizeWeakly<object, Map<string | undefined, DefinitionsFile>>(() => new Map());

export function definitionsFileOf(file: SourceFile, importPath: string | undefined): DefinitionsFile {
  const read = filesRead(file.version);
  const known = read.get(importPath) ?? new DefinitionsFile(generatedTextOf(file), importPath);
  read.set(importPath, known);
  return known;
}
