import type { Rule } from '../rule.js';
import { ambiguousListItem, conditionsField, missingListType, structPresence } from './lists.js';
import { inheritedMarker, nullableField, preferredMarker } from './markers.js';
import { commentStart, fieldName, jsonNameCase } from './names.js';
import { defaultedField, optionalField, presenceMarker, requiredField } from './presence.js';
import { durationType, floatType, integerType, mapType } from './types.js';

export const conventionRules: readonly Rule[] = [
  commentStart,
  fieldName,
  jsonNameCase,
  presenceMarker,
  optionalField,
  requiredField,
  defaultedField,
  structPresence,
  integerType,
  floatType,
  durationType,
  mapType,
  missingListType,
  ambiguousListItem,
  conditionsField,
  preferredMarker,
  nullableField,
  inheritedMarker,
];

export function isConvention(code: string): boolean {
  return conventionRules.some((rule) => rule.code === code);
}
