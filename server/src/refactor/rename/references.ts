import { packageNameOf } from '../../go/build.js';
import { memberOf } from '../../go/members.js';
import { nameOf, type Element, type Node } from '../../syntax/go/ast.js';
import type { Section } from '../../syntax/go/file.js';
import { isReserved } from '../../syntax/go/words.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { lineAround, type Span } from '../../base/span.js';
import type { Steps } from '../../base/steps.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { refuseCapture, usesName } from './clashes.js';
import type { Renamed } from './declarations.js';
import { literalKeyedAt, Members } from './members.js';
import { anyOf, codeWords, isCode, qualifierBefore, textAt } from './regions.js';
import type { Renaming } from './renaming.js';

/** Renames the chosen declarations and every reference to them. Returns where a name that changes is declared. */
export function* renameInCode(renaming: Renaming, files: readonly SourceFile[]): Steps<Location[]> {
  const members = new Members(renaming);
  const names = new Set([...renaming.declarations.all.map(({ name }) => name), ...members.accessorNames]);
  const declared: Location[] = [];
  for (const file of files) {
    const references = new References(renaming, members, file);
    for (const span of renaming.search.wordsIn(file, names)) {
      if (isCode(file, span.start) && references.visit(span)) declared.push({ file, span });
      yield;
    }
    if (renaming.declarations.generatedFiles.has(file)) renameGeneratedLocals(renaming, file);
  }
  yield* members.renameUses();
  return [...declared, ...members.accessors];
}

/** The words of one file. A declaration is parsed only where the text around a word leaves its meaning open. */
class References {
  /** The packages whose names need no qualifier here. */
  private readonly inScope: readonly (string | undefined)[];

  constructor(
    private readonly renaming: Renaming,
    private readonly members: Members,
    private readonly file: SourceFile,
  ) {
    const { project, declarations } = renaming;
    const [home] = declarations.byPackage.get(file.directory)?.values() ?? [];
    const dotImports = file.go.imports.filter(({ alias }) => alias === '.');
    this.inScope = [
      home && packageNameOf(home.file) === packageNameOf(file) ? file.directory : undefined,
      ...dotImports.map(({ path }) => project.packageAt(path, file)?.directory),
    ];
  }

  /** True if a renamed name is declared there. */
  visit(span: Span): boolean {
    const at = { file: this.file, span };
    const qualifier = qualifierBefore(this.file, span.start);
    if (qualifier === undefined) return this.visitBare(at);
    if (!this.visitQualified(at, qualifier)) this.members.noteSelector(at);
    return false;
  }

  /** False if the qualifier is no package. */
  private visitQualified(at: Location, qualifier: string): boolean {
    const { project, declarations, oldKind, decisions } = this.renaming;
    const imported = qualifier ? project.importOf(this.file, qualifier) : undefined;
    if (!imported || this.isLocal(qualifier, at.span.start)) return false;
    const name = textAt(at);
    const renamed = declarations.in(project.packageAt(imported.path, this.file)?.directory, name);
    if (renamed) this.rename(at, renamed);
    else decisions.hasNamesake ||= name === oldKind.name && imported.path.startsWith('k8s.io/api/');
    return true;
  }

  private visitBare(at: Location): boolean {
    const { file, span } = at;
    const name = textAt(at);
    const section = file.go.sectionAt(span.start);
    if (!section || section.keyword === 'import' || section.keyword === 'package') return false;
    const renamed = this.inScope.map((directory) => this.renaming.declarations.in(directory, name)).find(Boolean);
    const next = file.text[span.end];
    const isHead = section.nameSpan.start === span.start;
    if (isHead && renamed && !section.receiver) {
      this.rename(at, renamed);
      return true;
    }
    if (!renamed && next !== '(') {
      if (next === ':') this.members.noteKey(at);
      return false;
    }
    if (section.locals.at(name, span.start) || this.members.noteDeclaration(at, section) || !renamed) return false;
    if (next === ':' && this.isFieldKey(span, renamed)) {
      this.members.noteKey(at);
      return false;
    }
    refuseCapture(this.renaming, at, renamed.newName);
    this.rename(at, renamed);
    return section.parsed.declarations.some((declaration) => declaration.name.start === span.start);
  }

  private rename(at: Location, renamed: Renamed): void {
    this.renaming.decisions.edit(at.file, at.span, renamed.newName);
    const { text } = at.file;
    const line = lineAround(text, at.span.start);
    const standsAlone =
      /(^|[{;])\s*\*?(\w+\.)?$/.test(text.slice(line.start, at.span.start)) &&
      /^\s*([`";}]|\/[/*]|$)/.test(text.slice(at.span.end, line.end));
    if (renamed.keyword === 'type' && standsAlone) this.members.noteEmbedding(at, renamed.newName);
  }

  /** Only a constant or a variable can be the key of a map. */
  private isFieldKey(span: Span, { keyword }: Renamed): boolean {
    const literal = literalKeyedAt({ file: this.file, span });
    if (!literal) return false;
    if (keyword === 'type' || keyword === 'func') return true;
    const { types } = this.renaming;
    const name = textAt({ file: this.file, span });
    const member = memberOf(types.typeOf(this.file, literal), name);
    if (member?.kind !== 'unknown') return member !== undefined;
    if (!member.external) return false;
    // A type of another module may be a map or a struct. The struct's fields are exported, and are not in scope here.
    const isFieldName = (key: Node | undefined): boolean =>
      key?.kind === 'name' &&
      !key.operand &&
      key.qualifier === undefined &&
      !types.localAt(this.file, key.name, key.start) &&
      !types.declarationOf(this.file, key);
    const isGivenItself = ({ key, value }: Element): boolean => key?.start === span.start && nameOf(value) === name;
    return /^[A-Z]/.test(name) && literal.elements.some((each) => isFieldName(each.key) || isGivenItself(each));
  }

  /** A package's name can only be hidden in a declaration that uses it without a dot after it. */
  private isLocal(name: string, offset: number): boolean {
    const section = this.file.go.sectionAt(offset);
    return section !== undefined && mayDeclare(section)(name) && section.locals.at(name, offset) !== undefined;
  }
}

const mayDeclare = memoizeWeakly((section: Section) =>
  memoize((name: string) =>
    new RegExp(`(?<![\\w./"-])${name}(?:,|[ \\t]+[^ \\t])`).test(
      section.text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*/g, '""'),
    ),
  ),
);

/** A generator names parameters after the type too. */
function renameGeneratedLocals({ spelling, decisions, types }: Renaming, file: SourceFile): void {
  const name = spelling.from.name.replace(/^./, (first) => first.toLowerCase());
  const newName = spelling.respell(name, 'generated');
  if (!newName || isReserved(newName) || usesName(file, newName)) return;
  for (const span of codeWords(file, anyOf([name]))) {
    if (qualifierBefore(file, span.start) === undefined && types.localAt(file, name, span.start))
      decisions.edit(file, span, newName);
  }
}
