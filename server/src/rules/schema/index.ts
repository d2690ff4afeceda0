import { IN_CRD } from '../needs.js';
import type { Needs, Rule } from '../rule.js';
import { contradictoryBounds } from './contradictory-bounds.js';
import { defaultHidesZero } from './default-hides-zero.js';
import { enumConstants } from './enum-constants.js';
import { enumOnTypeAndField } from './enum-on-type-and-field.js';
import { impossibleEnumValue } from './impossible-enum-value.js';
import { invalidDefault } from './invalid-default.js';
import { jsonPath } from './json-path.js';
import { listMapKey, listType } from './list-topology.js';
import { markerTypeMismatch } from './marker-type-mismatch.js';
import { optionalAndRequired } from './optional-and-required.js';
import { scalarMarkerOnCollection } from './scalar-marker-on-collection.js';
import { uniqueItems } from './unique-items.js';
import { validateTagMismatch } from './validate-tag-mismatch.js';

const READ_FOR_CRD: Needs = { ...IN_CRD, uses: ['crd-gen'] };

export const schemaRules: readonly Rule[] = [
  // controller-gen stops at these, whatever becomes of its output.
  { ...markerTypeMismatch, needs: READ_FOR_CRD },
  scalarMarkerOnCollection,
  listType,
  listMapKey,
  uniqueItems,
  contradictoryBounds,
  optionalAndRequired,
  invalidDefault,
  defaultHidesZero,
  impossibleEnumValue,
  enumOnTypeAndField,
  enumConstants,
  validateTagMismatch,
  jsonPath,
].map((rule) => ({ needs: IN_CRD, ...rule }));
