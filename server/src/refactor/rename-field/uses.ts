import { groupBy } from '../../base/group-by.js';
import { memoize } from '../../base/memoize.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import type { TextEdit } from '../../edit/text-edit.js';
import type { ExpressionTypes } from '../../go/expression-types.js';
import { memberOf, type Member } from '../../go/members.js';
import type { Project } from '../../go/project.js';
import { dereferenced, underlying, UNKNOWN, type UnknownType } from '../../go/resolved.js';
import type { Name } from '../../syntax/go/ast.js';
import { LONG_DECLARATION, withOnlyBlocksAt } from '../../syntax/go/outline.js';
import { SourceFile, type Location } from '../../workspace/source-file.js';
import { literalKeyedAt, selectorAt } from '../rename/members.js';
import { anyOf, codeWords, qualifierBefore, textAt } from '../rename/regions.js';

/** A field or method that gets a new name. */
export interface RenamedMember {
  readonly file: SourceFile;
  readonly name: Name;
  readonly newName: string;
  readonly isMethod: boolean;
}

export interface Uses {
  readonly edits: readonly TextEdit[];
  /** Selectors and keys whose struct could not be worked out. */
  readonly unresolved: readonly Location[];
  /** Where the name is neither selected nor a key, as in the declaration of another field. */
  readonly others: readonly Location[];
}

/** The selectors and the keys of literals that mean these members, in tests and in the files of every platform too. */
export function* usesOf(
  project: Project,
  types: ExpressionTypes,
  members: readonly RenamedMember[],
  files: readonly SourceFile[],
): Steps<Uses> {
  const names = [...new Set(members.map(({ name }) => name.name))];
  const pattern = anyOf(names);
  const [edits, unresolved, others] = [[] as TextEdit[], [] as Location[], [] as Location[]];
  const words = yield* flatMapInSteps(files, (file) =>
    file.isGo && names.some((name) => file.includes(name)) && file.mayMatch(pattern)
      ? codeWords(file, pattern).map((span) => ({ file, span }))
      : [],
  );
  const wordsByFile = groupBy(words, ({ file }) => file);
  const thinnedOf = memoize((file: SourceFile) =>
    members.some((member) => member.file === file) ? file : thinned(file, wordsByFile.get(file) ?? []),
  );
  for (const at of words) {
    const { file, span } = at;
    const qualifier = qualifierBefore(file, span.start);
    const next = /^\s*(:(?!=)|\()?/.exec(file.text.slice(span.end, span.end + 80))?.[1];
    if (qualifier === undefined && next !== ':') {
      if (next !== '(') others.push(at);
      continue;
    }
    // No field of an API is a function, and most words are spared the parser by that or by their package.
    const isMethod = members.some((member) => member.isMethod && member.name.name === textAt(at));
    if ((next === '(' && !isMethod) || (qualifier && isSurelyPackage(project, at, qualifier))) continue;
    const member = memberAt(project, types, { file: thinnedOf(file), span });
    if (member?.kind === 'unknown') {
      if (!member.external) unresolved.push(at);
    } else {
      const renamed = member && members.find(({ name }) => name === member.declaration.name);
      if (renamed) edits.push({ ...at, newText: renamed.newName });
    }
    yield;
  }
  return { edits, unresolved, others };
}

/** A copy for resolving these words. One test can be a function of thousands of lines, which would be slow to parse. */
function thinned(file: SourceFile, words: readonly Location[]): SourceFile {
  const offsets = words.map(({ span }) => span.start);
  const long = [...new Set(offsets.flatMap((offset) => file.go.sectionAt(offset) ?? []))].filter(
    ({ keyword, text }) => keyword !== 'type' && text.length > LONG_DECLARATION,
  );
  if (long.length === 0 || file.go.unclosed) return file;
  const copy = SourceFile.withText(
    file.path,
    long.reduce((text, section) => withOnlyBlocksAt(text, section, offsets), file.text),
  );
  return file.context ? copy.in(file.context) : copy;
}

/** A variable that hid the package would have to be written somewhere without a dot after it. */
function isSurelyPackage(project: Project, { file, span }: Location, qualifier: string): boolean {
  const alone = new RegExp(String.raw`(?<![.\w])${qualifier}\b(?!\.)`);
  return !!project.importOf(file, qualifier) && !alone.test(file.go.sectionAt(span.start)?.text ?? qualifier);
}

/** What a word of Go code selects, or sets in a literal. Undefined for what is no member at all. */
export function memberAt(project: Project, types: ExpressionTypes, at: Location): Member | UnknownType | undefined {
  return qualifierBefore(at.file, at.span.start) === undefined ? keyedAt(types, at) : selectedAt(project, types, at);
}

function selectedAt(project: Project, types: ExpressionTypes, at: Location): Member | UnknownType | undefined {
  const selector = selectorAt(at);
  if (!selector) return UNKNOWN;
  const { qualifier, start } = selector;
  if (qualifier !== undefined && !types.localAt(at.file, qualifier, start)) {
    const variable: Name = { kind: 'name', name: qualifier, start, end: start + qualifier.length };
    // A package's name need not be the last step of its path, so one that is declared nowhere is an import.
    if (project.importOf(at.file, qualifier) || !types.declarationOf(at.file, variable)) return undefined;
  }
  return types.selected(at.file, selector) ?? UNKNOWN;
}

function keyedAt(types: ExpressionTypes, at: Location): Member | UnknownType | undefined {
  const literal = literalKeyedAt(at);
  if (!literal) return at.file.go.sectionAt(at.span.start)?.parsed.error ? UNKNOWN : undefined;
  const type = dereferenced(types.typeOf(at.file, literal));
  const actual = underlying(type);
  if (actual.kind === 'unknown') return actual;
  return actual.kind === 'struct' ? memberOf(type, textAt(at)) : undefined;
}
