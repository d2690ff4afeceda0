import { memoizeWeakly } from '../base/memoize.js';
import { layoutsOf, type Layout } from '../layers/layout.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { beyondLimit } from './beyond-limit.js';
import { breakingChange } from './breaking/breaking-change.js';
import { celRules } from './cel/index.js';
import { controllerRules } from './controllers/index.js';
import { decodingRules } from './decoding/index.js';
import { conventionRules } from './conventions/index.js';
import { generatedRules } from './generated/index.js';
import { generatorTooNew } from './generator-too-new.js';
import { layerNotFound } from './layer-not-found.js';
import { manifestRules } from './manifests/index.js';
import { markerRules } from './markers/index.js';
import { unknownRuleCode } from './markers/unknown-rule-code.js';
import { openApiRules } from './openapi/index.js';
import { registrationRules } from './registration/index.js';
import type { Rule } from './rule.js';
import { schemaRules } from './schema/index.js';
import { wholeCrdRules } from './schema/whole-crd.js';
import { tagRules } from './tags/index.js';
import { unparsableFile } from './unparsable-file.js';

/** The rules that hold in any repository, and those of some layouts. */
export const rulesWith = memoizeWeakly((layouts: readonly Layout[]): readonly Rule[] => [
  ...registrationRules,
  ...layouts.flatMap(({ rules = [] }) => rules),
  ...markerRules,
  ...tagRules,
  ...celRules,
  ...manifestRules,
  breakingChange,
  unknownRuleCode(() => rulesWith(layouts).map(({ code }) => code)),
  ...schemaRules,
  ...wholeCrdRules,
  ...decodingRules,
  ...controllerRules,
  ...generatedRules,
  ...openApiRules,
  ...conventionRules,
  unparsableFile,
  layerNotFound,
  beyondLimit,
  generatorTooNew,
]);

export function rulesOf(snapshot: Snapshot): readonly Rule[] {
  return rulesWith(layoutsOf(snapshot));
}
