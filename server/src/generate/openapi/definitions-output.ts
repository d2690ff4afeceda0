// The file of definitions. Entries for the types of other modules stay as they are.
import { posix } from 'node:path';
import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import type { Past } from '../generator.js';
import { gengoAliases } from '../go/aliases.js';
import { aligned, unaligned } from '../go/align.js';
import { withImports } from '../go/imports.js';
import { aliasesAfterChange, pathsIn, qualified, withAliases, withPaths } from '../go/qualifiers.js';
import { DefinitionsFile } from './committed.js';
import { partsOf } from './definition.js';
import { definitionsOf } from './definitions.js';
import type { Entries } from './entries.js';
import type { GeneratedFile } from './output.js';
import { isExported, printed, quoted, type Naming } from './print.js';
import { upgradeSince } from './upgrade.js';

function namingIn(file: DefinitionsFile): Naming {
  const inCode = (type: string): string => {
    const { importPath, name } = partsOf(type);
    const alias = file.aliases.get(importPath);
    return importPath === file.importPath ? name : alias ? `${alias}.${name}` : qualified(importPath, name);
  };
  return {
    qualified: inCode,
    key: (type) =>
      file.packages.get(partsOf(type).importPath)?.hasModelNames
        ? `${inCode(type)}{}.OpenAPIModelName()`
        : quoted(type),
    functionName: (type) => `${file.packages.get(partsOf(type).importPath)?.prefix}${partsOf(type).name}`,
  };
}

/** When a package is moved or removed, the generator's command line changes too. */
function whyOrphaned(snapshot: Snapshot, file: SourceFile): string | undefined {
  const { committed, packages } = definitionsOf(snapshot, file);
  const { module, requirements = [] } = projectOf(snapshot).modules.moduleOf(file.directory) ?? {};
  const isOwn = (path: string): boolean =>
    !!module &&
    isWithin(module, path) &&
    !requirements.some((other) => other.module.length > module.length && isWithin(other.module, path));
  const gone = [...committed.packages.keys()].find(
    (path) => packages.get(path)?.generatorFiles.every(({ isGenerated }) => isGenerated) ?? isOwn(path),
  );
  return gone && `it has the types of ${gone}, whose sources are gone`;
}

export function definitionsFile(snapshot: Snapshot, file: SourceFile, past?: Past): GeneratedFile {
  const { committed, packages, types } = definitionsOf(snapshot, file);
  const read = (text: string): DefinitionsFile =>
    text === committed.text ? committed : new DefinitionsFile(text, committed.importPath);
  const naming = namingIn(committed);
  return {
    file,
    packages: [...packages.values()],
    whyIrregular: (text) =>
      read(text).isRegular ? whyOrphaned(snapshot, file) : 'it is not laid out as openapi-gen writes it',
    whyOutdated: () => past && upgradeSince(past, snapshot, file),
    committed: (text) => new Map([...read(text).functions].filter(([type]) => packages.has(partsOf(type).importPath))),
    derived(each, wanted): Entries {
      const definitions = definitionsOf(each, file);
      const entries = (wanted ?? [...definitions.types().keys()]).flatMap((type) => {
        const definition = definitions.of(type);
        return definition ? [[type, printed(type, definition, naming)] as const] : [];
      });
      return new Map(entries);
    },
    sorted: (text) => sorted(read(text)),
    changed: (text, changes) => changed(read(text), changes, posix.basename(file.directory)),
    declarationOf: (type) => types().get(type),
  };
}

function sorted({ text, table, rows, functions, functionsStart }: DefinitionsFile): string {
  const inOrder = (entries: Entries): string[] => [...entries.keys()].sort().flatMap((key) => entries.get(key) ?? []);
  if ([...functions.keys()].every((key, index, keys) => (keys[index - 1] ?? '') < key)) return text;
  return [
    text.slice(0, table.start),
    aligned(unaligned(`${inOrder(rows).join('\n')}\n`)),
    text.slice(table.end, functionsStart),
    ...inOrder(functions).map((entry) => `\n${entry}\n`),
  ].join('');
}

/** Keeps the order, and puts each new entry before the first that sorts after it. */
function withChanges(entries: Entries, changes: ReadonlyMap<string, string | null>): string[] {
  const keys = [...entries.keys()];
  for (const key of [...changes.keys()].filter((each) => !entries.has(each))) {
    const next = keys.findIndex((each) => each > key);
    keys.splice(next < 0 ? keys.length : next, 0, key);
  }
  return keys.flatMap((key) => (changes.has(key) ? changes.get(key) : entries.get(key)) ?? []);
}

function changed(
  file: DefinitionsFile,
  changes: ReadonlyMap<string, string | null>,
  directoryName: string,
): string | { cause: string } {
  const { text, table, rows, functions, aliases } = file;
  const naming = namingIn(file);
  // Older releases list unexported types too.
  const listsAll = [...rows.keys()].some((type) => !isExported(type));
  const rowChanges = new Map<string, string | null>();
  for (const [type, entry] of changes) {
    if (entry === null) rowChanges.set(type, null);
    else if (!rows.get(type)?.endsWith(` ${naming.functionName(type)}(ref),`) && (listsAll || isExported(type)))
      rowChanges.set(type, `\t\t${naming.key(type)}: ${naming.functionName(type)}(ref),`);
  }
  const newRows = withChanges(rows, rowChanges).map((row) => `${row}\n`);
  const result = [
    text.slice(0, table.start),
    rowChanges.size > 0 ? aligned(unaligned(newRows.join(''))) : text.slice(table.start, table.end),
    text.slice(table.end, file.functionsStart),
    ...withChanges(functions, changes).map((entry) => `\n${entry}\n`),
  ].join('');

  const pathsOf = (code: string): string[] => pathsIn(withPaths(code, aliases));
  const mayLosePath = [...changes].some(([type, entry]) => {
    const kept = pathsOf(entry ?? '');
    return entry === null || pathsOf(functions.get(type) ?? '').some((path) => !kept.includes(path));
  });
  if (!mayLosePath && !result.includes('\0')) return result;
  const plain = withPaths(result, aliases);
  const used = pathsIn(plain);
  if (used.length === aliases.size && used.every((path) => aliases.has(path))) return result;
  const after = aliasesAfterChange(aliases, pathsOf(text), used, [gengoAliases(directoryName), gengoAliases()]);
  if (!after) return { cause: 'its imports change, and the names that they get are not certain' };
  return withImports(aligned(unaligned(withAliases(plain, after))), after);
}
