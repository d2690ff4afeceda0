import { createHash } from 'node:crypto';
import type { Location } from '../../workspace/source-file.js';

/** `notable` is worth a look but fails no check, and `none` is only listed by `diff`. */
export type Impact = 'breaking' | 'notable' | 'none';

export type Category = 'added' | 'removed' | 'renamed' | 'type' | 'enum' | 'default' | 'validation' | 'resource';

/** Completes "<subject> <what>, so <effect>. <remedy>". Without an effect, it has no impact. */
export interface Change {
  /** What an ignore marker calls it. It tells of the new state only, so that it holds against any base. */
  readonly id: string;
  readonly category: Category;
  /** What changed, such as a keyword, whatever it changed to. */
  readonly aspect: string;
  readonly what: string;
  readonly impact: Impact;
  readonly effect?: string;
  readonly remedy?: string;
  /** Where it is now, if that is more exact than its field. */
  readonly at?: Location;
  /** The enum values or short names that are gone. */
  readonly lost?: readonly string[];
}

export type Consequence = Pick<Change, 'impact' | 'effect' | 'remedy'>;

export function breaks(effect: string, remedy = 'Undo it.'): Consequence {
  return { impact: 'breaking', effect, remedy };
}

export const HARMLESS: Consequence = { impact: 'none' };
export const REFUSED = breaks('objects that were valid may be refused');
export const WIDENING: Consequence = {
  impact: 'notable',
  effect: 'older clients may meet a value that they cannot handle',
  remedy: 'Check that they cope.',
};
export const RESTATED: Consequence = {
  impact: 'notable',
  effect: 'the CRD refuses what the Go validator refused already',
  remedy: 'Only objects that were written past that validator can fail.',
};

const MAX_PLAIN_LENGTH = 40;

/** Joins words and values. A value that a marker could not hold, such as a pattern, is replaced by a short digest. */
export function changeId(...parts: readonly unknown[]): string {
  const wordOf = (text: string): string =>
    /^[\w.-]+$/.test(text) && text.length <= MAX_PLAIN_LENGTH
      ? text
      : createHash('sha256').update(text).digest('hex').slice(0, 6);
  return parts.map((part) => wordOf(typeof part === 'string' ? part : JSON.stringify(part))).join('-');
}
