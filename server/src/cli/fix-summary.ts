import type { Diagnostic } from '../rules/diagnose.js';
import type { Fixed } from '../rules/fix.js';
import { fixOf, safeFixOf } from '../rules/rule.js';
import { counted } from '../syntax/counted.js';
import { groupBy } from '../syntax/group-by.js';

export function whatWasFixed({ count, changes }: Fixed, isWritten: boolean, unsafe: boolean): string {
  if (changes.isEmpty) return unsafe ? 'Nothing to fix.' : 'No safe fix to apply.';
  const amount = `${counted(count, 'finding')} in ${counted(changes.paths.length, 'file')}`;
  return isWritten ? `Fixed ${amount}.` : `Would fix ${amount}. Nothing has been changed.`;
}

/**
 * How many of the findings have a fix, and how to get it. Without `canBeWritten`, which is slow, every missing layer
 * is counted, and the number is an upper bound.
 */
export function furtherFixes(found: readonly Diagnostic[], canBeWritten?: (each: Diagnostic) => boolean): string[] {
  const safe = found.filter(safeFixOf);
  const others = found.filter(
    (each) => (fixOf(each) ?? each.lacks) && !safeFixOf(each) && (canBeWritten?.(each) ?? true),
  );
  const lines = [];
  if (safe.length > 0 && !canBeWritten) lines.push(`--fix applies ${fixes(safe.length, 'safe ')}.`);
  if (others.length === 0) return lines;
  const bound = !canBeWritten && others.some(({ lacks }) => lacks) ? 'Up to ' : '';
  const amount = fixes(others.length, canBeWritten || safe.length > 0 ? 'more ' : '');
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
