import type { Rule } from '../../../../rules/rule.js';
import { invalidParameter } from './invalid-parameter.js';
import { missingParameter, parameterWithoutField } from './missing-parameter.js';
import { parityRules } from './parity.js';

export const felixRules: readonly Rule[] = [missingParameter, parameterWithoutField, invalidParameter, ...parityRules];
