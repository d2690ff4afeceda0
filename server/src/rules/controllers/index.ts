import type { Rule } from '../rule.js';
import { conversionDropsField } from './conversion-drops-field.js';
import { missingFromScheme } from './missing-from-scheme.js';
import { missingVerb } from './missing-verb.js';
import { webhookPath } from './webhook-path.js';

/** What a controller's code does, against what its markers, its scheme and its types say. */
export const controllerRules: readonly Rule[] = [missingVerb, missingFromScheme, webhookPath, conversionDropsField];
