import { PlanRefusal } from '../../edit/refusal.js';
import type { TextEdit } from '../../edit/text-edit.js';
import { firstIndexWhere } from '../../base/binary-search.js';
import { wordAround } from '../../syntax/go/words.js';
import { groupBy } from '../../base/group-by.js';
import { type Span } from '../../base/span.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import { pathAfter } from '../../workspace/moves.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { wordsOf } from '../spelling.js';
import { isCode, qualifierBefore } from './regions.js';
import type { Renaming } from './renaming.js';
import { spellingsOf, wordOf } from '../../layers/spellings.js';

/** Why a place is left to a person, most pressing first. */
export const REASONS = {
  unresolved: 'Go code whose types could not be worked out; where it means this field, it no longer compiles',
  doubt: 'Values that may have to change for the program to work; check each one',
  link: 'Symbolic links whose targets keep the old name, so that the links still work',
  shortName: 'Short names and aliases, which are kept',
  unread: 'Files and symbolic links that could not be searched',
  name: 'Other Go names that hold the old name',
  text: 'Comments, messages and other text that hold the old name',
  path: 'Other files and directories that are named after it',
  archive: 'Archives of past releases, which are kept as history',
} as const;

export interface Leftover extends Location {
  readonly reason: keyof typeof REASONS;
}

export function wholeFile(file: SourceFile, reason: Leftover['reason']): Leftover {
  return { file, span: { start: 0, end: 0 }, reason };
}

/** Refuses Go and YAML that may have to change but cannot be read. Any other such file is left to a person. */
export function unreadAmong(name: string, files: readonly SourceFile[]): Leftover[] {
  const unread = files.filter((file) => file.problem);
  const needed = unread.find((file) => file.isGo || file.isYaml);
  if (needed) throw new PlanRefusal(`${needed.path} may mention ${name}, but it ${needed.problem}.`);
  return unread.map((file) => wholeFile(file, 'unread'));
}

/** Every mention of the old name that is neither changed nor known to mean something else. */
export function* leftoversOf(
  renaming: Renaming,
  mentioning: readonly SourceFile[],
  edits: ReadonlyMap<SourceFile, readonly TextEdit[]>,
): Steps<Leftover[]> {
  const { search, decisions } = renaming;
  const decided = groupBy(
    [...decisions.foreign, ...decisions.doubts, ...[...edits.values()].flat()],
    ({ file }) => file,
  );
  const isEdited = ({ file, span }: Location): boolean => overlaps(edits.get(file) ?? [], span);
  const mentions = yield* flatMapInSteps(mentioning, (file) => {
    // A generator will write the file anew from its sources, whose mentions are listed.
    if (file.isGenerated) return [];
    const known = decided.get(file)?.sort((a, b) => a.span.start - b.span.start) ?? [];
    return search.matchesIn(file, search.whole).flatMap((span): Leftover[] => {
      if (overlaps(known, span) || !isMention(renaming, file.text, span)) return [];
      if (!isCode(file, span.start)) return [{ file, span, reason: 'text' }];
      const word = wordAround(file.text, span);
      // A field is not the Kind's, and anything else that is selected is listed where it is declared.
      const isSelected = qualifierBefore(file, word.start) !== undefined || file.text[word.end] === ':';
      return isSelected ? [] : [{ file, span: word, reason: 'name' }];
    });
  });
  const doubts = decisions.doubts
    .filter(({ file, span }) => !file.isGenerated || isCode(file, span.start))
    .map(({ file, span }): Leftover => ({ file, span, reason: 'doubt' }));
  return [...doubts, ...shortNamesOf(renaming).filter((each) => !isEdited(each)), ...mentions];
}

/** The files whose paths still hold the old name: one for each directory that does. */
export function pathsLeft(renaming: Renaming): Leftover[] {
  const pattern = renaming.search.whole;
  const named = renaming.files.flatMap((file) => {
    const match =
      file.path.search(pattern) >= 0 && pathAfter(renaming.moves, file.path) === file.path
        ? [...file.path.matchAll(pattern)][0]
        : undefined;
    const span = match && { start: match.index, end: match.index + match[0].length };
    if (!span || !isMention(renaming, file.path, span)) return [];
    return [{ file, prefix: file.path.slice(0, `${file.path}/`.indexOf('/', span.end)) }];
  });
  const firsts = [...groupBy(named, ({ prefix }) => prefix).values()];
  return firsts.map(([{ file }]) => wholeFile(file, 'path'));
}

function overlaps(sorted: readonly Location[], { start, end }: Span): boolean {
  const next = sorted[firstIndexWhere(sorted, ({ span }) => span.end > start)];
  return next !== undefined && next.span.start < end;
}

/** One word can be a part of another by chance; several in a row cannot. */
function isMention({ oldKind, spelling }: Renaming, text: string, { start, end }: Span): boolean {
  const isInsideWord =
    (/^[A-Za-z][a-z]/.test(text.slice(Math.max(0, start - 1), start + 1)) && start > 0) ||
    /[a-z]/.test(text.charAt(end));
  if (isInsideWord && wordsOf(oldKind.name).length === 1) return false;
  const squeezed = (part: string): string => part.replace(/[-_ ]/g, '');
  const [before, word] = [squeezed(text.slice(Math.max(0, start - 40), start)), squeezed(text.slice(start, end))];
  return !spelling.isRivalAt(before + word + text.slice(end, end + 40), before.length, before.length + word.length);
}

function shortNamesOf({ oldKind }: Renaming): Leftover[] {
  const kept = oldKind.sites.flatMap((site) => spellingsOf(site, 'shortName', 'alias'));
  return kept.flatMap((each) => wordOf(each) ?? []).map((word) => ({ ...word, reason: 'shortName' }));
}
