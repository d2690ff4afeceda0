import type { Rule } from '../rule.js';
import { calicoctlColumn } from '../../layouts/calico/rules/calicoctl-column.js';
import { duplicateRegistration } from './duplicate-registration.js';
import { missingLayer, missingRbac, staleGenerated, statusPlumbing, syncerMissingKind } from './gaps.js';
import { goOnlyValidation } from '../../layouts/calico/rules/go-only-validation.js';
import { groupVersionMismatch } from './group-version-mismatch.js';
import { kindConstantValue } from '../../layouts/calico/rules/kind-constant-value.js';
import { listShape } from './list-shape.js';
import { missingDeepCopy } from './missing-deepcopy.js';
import { missingGenclient } from './missing-genclient.js';
import { missingNonNamespaced } from './missing-non-namespaced.js';
import { missingParameter } from '../../layouts/calico/rules/missing-parameter.js';
import { namingConvention } from '../../layouts/giantswarm/naming-convention.js';
import { needlessUpdateProcessor } from '../../layouts/calico/rules/needless-update-processor.js';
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
  needlessUpdateProcessor,
  pluralMismatch,
  scopeMismatch,
  resourceMarkerOnList,
  missingDeepCopy,
  missingGenclient,
  missingNonNamespaced,
  wrongKind,
  kindConstantValue,
  duplicateRegistration,
  calicoctlColumn,
  goOnlyValidation,
  groupVersionMismatch,
  listShape,
  storageVersion,
  namingConvention,
  missingParameter,
];
