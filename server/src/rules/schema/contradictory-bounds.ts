import type { Schema, Setting } from '../../api/schema/index.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, type ScopeFinding } from './scopes.js';
import { remarkOn } from './wording.js';

const PAIRS = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const;

type Bound = Setting<(typeof PAIRS)[number][number]>;

export const contradictoryBounds = schemaRule(
  'contradictory-bounds',
  'A lower bound is above the upper bound, so no value is valid.',
  (scope) => {
    if (!scope.settings.some(({ value }) => typeof value === 'number')) return undefined;
    const { schema } = scope;
    const pairs = PAIRS.flatMap(([lower, upper]) =>
      schema.settingsOf(lower).flatMap((low) => schema.settingsOf(upper).map((high) => [low, high] as const)),
    );
    return (
      pairs
        .filter(([low, high]) => leavesNothing(schema, low, high))
        .map(([low, high]) => findingOn(scope, low, high))
        .find(Boolean) ?? negativeBound(scope)
    );
  },
);

/** Neither controller-gen nor the API server objects to one. */
function negativeBound({ settings, name }: Scope): ScopeFinding | undefined {
  for (const { keyword, value, origin } of settings) {
    const isSize = /^m(in|ax)[A-Z]/.test(keyword);
    if (typeof value !== 'number' || !(isSize ? value < 0 : keyword === 'multipleOf' && value <= 0)) continue;
    const isIdle = keyword.startsWith('min');
    const effect = isIdle ? 'it has no effect' : `the API server refuses every value of ${name}`;
    const message = `The ${keyword} of ${value} is not above zero, so ${effect}. Correct it, or remove it.`;
    return { span: origin.marker, severity: isIdle ? 'info' : 'warning', message };
  }
  return undefined;
}

function leavesNothing(schema: Schema, low: Bound, high: Bound): boolean {
  if (low.value !== high.value) return low.value > high.value;
  return low.keyword === 'minimum' && !!(schema.get('exclusiveMinimum') || schema.get('exclusiveMaximum'));
}

/** Undefined where both bounds belong to the named type, on which they are reported. */
function findingOn({ settings, name }: Scope, low: Bound, high: Bound): ScopeFinding | undefined {
  const own = settings.find((each) => each === low) ?? settings.find((each) => each === high);
  if (!own) return undefined;
  const relation = low.value === high.value ? 'equals, and one of them excludes,' : 'is above';
  return {
    span: own.origin.marker,
    severity: 'warning',
    message: `The ${low.keyword} of ${low.value} ${relation} the ${high.keyword} of ${high.value}, so the API server refuses every value of ${name}. Correct one of the two.`,
    related: remarkOn(own === low ? high : low, 'The other bound.'),
  };
}
