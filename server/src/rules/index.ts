import { beyondLimit } from './beyond-limit.js';
import { breakingChange } from './breaking/breaking-change.js';
import { celRules } from './cel/index.js';
import { manifestRules } from './manifests/index.js';
import { generatedRules } from './generated/index.js';
import { markerRules } from './markers/index.js';
import { unknownRuleCode } from './markers/unknown-rule-code.js';
import { calicoctlColumn } from './registration/calicoctl-column.js';
import { duplicateRegistration } from './registration/duplicate-registration.js';
import { goOnlyValidation } from './registration/go-only-validation.js';
import { groupVersionMismatch } from './registration/group-version-mismatch.js';
import { listShape } from './registration/list-shape.js';
import { namingConvention } from './registration/naming-convention.js';
import { storageVersion } from './registration/storage-version.js';
import { kindConstantValue } from './registration/kind-constant-value.js';
import { missingDeepCopy } from './registration/missing-deepcopy.js';
import { missingGenclient } from './registration/missing-genclient.js';
import { missingLayer, missingRbac, staleGenerated, statusPlumbing, syncerMissingKind } from './registration/gaps.js';
import { missingNonNamespaced } from './registration/missing-non-namespaced.js';
import { missingParameter } from './registration/missing-parameter.js';
import { needlessUpdateProcessor } from './registration/needless-update-processor.js';
import { pluralMismatch } from './registration/plural-mismatch.js';
import { resourceMarkerOnList } from './registration/resource-marker-on-list.js';
import { scopeMismatch } from './registration/scope-mismatch.js';
import { wrongKind } from './registration/wrong-kind.js';
import type { Rule } from './rule.js';
import { schemaRules } from './schema/index.js';
import { tagRules } from './tags/index.js';
import { unparsableFile } from './unparsable-file.js';

const registrationRules = [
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

export const rules: readonly Rule[] = [
  ...registrationRules,
  ...markerRules,
  ...tagRules,
  ...celRules,
  ...manifestRules,
  breakingChange,
  unknownRuleCode(() => rules.map(({ code }) => code)),
  ...schemaRules,
  ...generatedRules,
  unparsableFile,
  beyondLimit,
];
