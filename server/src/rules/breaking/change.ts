import type { Location } from '../../workspace/source-file.js';
import type { Severity } from '../rule.js';

/** Completes "<subject> <what>, so <effect>. <remedy>". */
export interface Change {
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
