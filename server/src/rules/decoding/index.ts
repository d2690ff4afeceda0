import type { Rule } from '../rule.js';
import { unreachedDefault, zeroValueSent } from './defaults.js';
import { integerRange } from './integer-range.js';
import { patchMergeKey, setOfStructs } from './merging.js';
import { missingOmitempty } from './missing-omitempty.js';
import { prunedMetadata } from './pruned-metadata.js';
import { unvalidatedDuration } from './unvalidated-duration.js';

/** Types whose CRD the API server accepts, and whose objects then go wrong on the way to or from Go. */
export const decodingRules: readonly Rule[] = [
  unvalidatedDuration,
  integerRange,
  prunedMetadata,
  unreachedDefault,
  zeroValueSent,
  missingOmitempty,
  setOfStructs,
  patchMergeKey,
];
