import { createHash } from 'node:crypto';
import type { Location } from '../../workspace/source-file.js';
import type { Severity } from '../rule.js';

/** Completes "<subject> <what>, so <effect>. <remedy>". */
export interface Change {
  /** What an ignore marker calls it. It tells of the new state only, so that it holds against any base. */
  readonly id: string;
  readonly what: string;
  readonly effect: string;
  readonly remedy: string;
  /** Where it is now, if that is more exact than its field. */
  readonly at?: Location;
  /** A warning if not given. */
  readonly severity?: Severity;
}

export const REFUSED = 'objects that were valid may be refused';
export const UNDO = 'Undo it, or make the change in a new API version.';

const MAX_PLAIN_LENGTH = 40;

/** Joins words and values. A value that a marker could not hold, such as a pattern, is replaced by a short digest. */
export function changeId(...parts: readonly unknown[]): string {
  const wordOf = (text: string): string =>
    /^[\w.-]+$/.test(text) && text.length <= MAX_PLAIN_LENGTH
      ? text
      : createHash('sha256').update(text).digest('hex').slice(0, 6);
  return parts.map((part) => wordOf(typeof part === 'string' ? part : JSON.stringify(part))).join('-');
}
