import { groupBy } from '../base/group-by.js';
import { memoizeWeakly } from '../base/memoize.js';
import type { Diagnostic } from './diagnose.js';

/** What a message says about where things are. */
const PLACES = /\blines? \d+|[\w./-]+\.(?:go|ya?ml)\b(?::\d+)?/g;

/** The first word of the line, or of the code that follows a comment. */
const SUBJECT = /(?:[ \t]*\/\/.*\r?\n)*[ \t-]*([\w.]*)/y;

/** What a finding is, wherever its lines have moved: its rule, its words, and the declaration that it is about. */
const identityOf = memoizeWeakly(({ code, message, file, span }: Diagnostic): string => {
  const { text } = file;
  SUBJECT.lastIndex = text.lastIndexOf('\n', span.start - 1) + 1;
  const subject = SUBJECT.exec(text)?.[1];
  const section = file.isGo ? file.go.sections.find(({ end }) => end >= span.start) : undefined;
  const underlined = text.slice(span.start, span.end).replace(/\s+/g, ' ');
  return JSON.stringify([code, message.replace(PLACES, ''), underlined, section?.name, subject]);
});

/** Each known finding accounts for one current one: in the same file if it can, or else wherever the code went. */
export function newSince(known: readonly Diagnostic[], current: Diagnostic[]): Diagnostic[] {
  let [unclaimed, fresh] = [known, current];
  for (const keyOf of [(each: Diagnostic) => each.file.path + identityOf(each), identityOf]) {
    if (unclaimed.length === 0) break;
    const groups = groupBy(unclaimed, keyOf);
    fresh = fresh.filter((each) => !groups.get(keyOf(each))?.pop());
    unclaimed = [...groups.values()].flat();
  }
  return fresh;
}
