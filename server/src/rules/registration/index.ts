import type { Rule } from '../rule.js';
import { duplicateRegistration } from './duplicate-registration.js';
import { missingLayer, missingRbac, staleGenerated, statusPlumbing, syncerMissingKind } from './gaps.js';
import { groupVersionMismatch } from './group-version-mismatch.js';
import { listShape } from './list-shape.js';
import { missingDeepCopy } from './missing-deepcopy.js';
import { missingGenclient } from './missing-genclient.js';
import { missingNonNamespaced } from './missing-non-namespaced.js';
import { pluralMismatch } from './plural-mismatch.js';
import { resourceMarkerOnList } from './resource-marker-on-list.js';
import { scopeMismatch } from './scope-mismatch.js';
import { storageVersion } from './storage-version.js';
import { wrongKind } from './wrong-kind.js';

export const registrationRules: readonly Rule[] = [
  missingLayer,
  staleGenerated,
  statusPlumbing,
  missingRbac,
  syncerMissingKind,
  pluralMismatch,
  scopeMismatch,
  resourceMarkerOnList,
  missingDeepCopy,
  missingGenclient,
  missingNonNamespaced,
  wrongKind,
  duplicateRegistration,
  groupVersionMismatch,
  listShape,
  storageVersion,
];
