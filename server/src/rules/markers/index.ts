import type { Rule } from '../rule.js';
import { legacyMarker } from './legacy-marker.js';
import { markerSyntax } from './marker-syntax.js';
import { markerTooNew } from './marker-too-new.js';
import { markerValue } from './marker-value.js';
import { detachedMarker, wrongTarget } from './misplaced-marker.js';
import { missingPlus } from './missing-plus.js';
import { invalidPattern, patternQuoting } from './patterns.js';
import { repeatedMarker } from './repeated-marker.js';
import { trailingComment } from './trailing-comment.js';
import { unknownMarker } from './unknown-marker.js';
import { webhookSideEffects } from './webhook-side-effects.js';

export const markerRules: readonly Rule[] = [
  unknownMarker,
  legacyMarker,
  missingPlus,
  markerTooNew,
  trailingComment,
  wrongTarget,
  detachedMarker,
  repeatedMarker,
  markerSyntax,
  markerValue,
  invalidPattern,
  patternQuoting,
  webhookSideEffects,
];
