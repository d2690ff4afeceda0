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
  return fresh.filter((each) => !unclaimed.some((old) => isReworded(old, each)));
}

/** These rules sum up several faults of a Kind in one finding, whose words change when one of those is repaired. */
function isReworded(old: Diagnostic, now: Diagnostic): boolean {
  if (old.code !== now.code || old.kind !== now.kind || old.file.path !== now.file.path) return false;
  // What a Kind lacks here also grows when another Kind gains a layer.
  if (now.code === 'status-plumbing') return true;
  const partsOf = ({ related = [] }: Diagnostic): string[] =>
    related.map(({ file, span, message }) => message + file.text.slice(span.start, span.end));
  return now.code === 'wrapper-drift' && partsOf(now).every((part) => partsOf(old).includes(part));
}
