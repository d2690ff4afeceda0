import type { Checked } from '../service/index.js';
import { counted } from '../base/counted.js';
import { groupBy } from '../base/group-by.js';

export function whatWasFixed(
  { count, changes }: NonNullable<Checked['fixed']>,
  isWritten: boolean,
  unsafe: boolean,
): string {
  if (changes.isEmpty) return unsafe ? 'Nothing to fix.' : 'No safe fix to apply.';
  const amount = `${counted(count, 'finding')} in ${counted(changes.paths.length, 'file')}`;
  return isWritten ? `Fixed ${amount}.` : `Would fix ${amount}. Nothing has been changed.`;
}

/** How many of the findings have a fix, and how to get it. */
export function furtherFixes({ fixed, further: { safe, unsafe: others, isUpperBound } }: Checked): string[] {
  const lines = safe.length > 0 ? [`--fix applies ${fixes(safe.length, 'safe ')}.`] : [];
  if (others.length === 0) return lines;
  const bound = isUpperBound ? 'Up to ' : '';
  const amount = fixes(others.length, fixed || safe.length > 0 ? 'more ' : '');
  const byRule = [...groupBy(others, ({ code }) => code)].map(([code, { length }]) => `${code} (${length})`);
  return [
    ...lines,
    `${bound}${amount} may change the API, permissions or the program: ${byRule.sort().join(', ')}.`,
    "To see a rule's fixes, add --rule CODE --diff. To apply them, add --rule CODE --fix.",
  ];
}

function fixes(count: number, sort: string): string {
  return `${count} ${sort}${count === 1 ? 'fix' : 'fixes'}`;
}
