import { IN_CRD } from '../needs.js';
import type { Rule } from '../rule.js';
import { celCost } from './cel-cost.js';
import { celMissingHas } from './cel-missing-has.js';
import { celOldSelf } from './cel-old-self.js';
import { celSyntax } from './cel-syntax.js';
import { celTooNew } from './cel-too-new.js';
import { celTypeMismatch } from './cel-type-mismatch.js';
import { celUnknownField } from './cel-unknown-field.js';
import { celUnknownFunction } from './cel-unknown-function.js';

export const celRules: readonly Rule[] = [
  celSyntax,
  celUnknownField,
  celUnknownFunction,
  celTypeMismatch,
  celTooNew,
  celOldSelf,
  celCost,
  celMissingHas,
].map((rule) => ({ needs: IN_CRD, ...rule }));
