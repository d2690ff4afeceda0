import type { MarkerSetting } from '../../api/schema/keywords.js';
import { isList, violationOf } from '../../api/schema/validate.js';
import { markerNamed } from '../../catalog/index.js';
import { rewriting } from '../markers/marker-rule.js';
import type { Fix } from '../rule.js';
import { neededBy, suits } from '../../api/schema/type-mismatch.js';
import type { Scope } from '../../api/schema/scope.js';
import { mismatchRule } from './scopes.js';
import { shortName } from './wording.js';

const EFFECTS: Partial<Record<string, string>> = {
  enum: 'the API server refuses every value that it is given',
  format: 'nothing is checked',
  type: 'the CRD asks for a value that the Go type cannot hold',
};

export const scalarMarkerOnCollection = mismatchRule(
  'scalar-marker-on-collection',
  'A marker for one value is on a slice or a map, where it applies to the whole and not to the items.',
  (scope, { setting, reason }) => {
    if (reason !== 'scalar-on-collection') return undefined;
    const whole = scope.schema.items ? 'list' : 'map';
    const effect = EFFECTS[setting.keyword];
    return {
      span: setting.origin.marker,
      severity: effect ? 'warning' : 'error',
      message: `${shortName(setting)} applies to ${scope.name} as a whole ${whole}, not to its elements, so ${effect ?? 'controller-gen fails'}. ${remedy(scope, setting)}`,
      fix: movedToItems(scope, setting),
    };
  },
);

function remedy({ schema, list }: Scope, setting: MarkerSetting): string {
  const name = shortName(setting);
  const forEach =
    schema.items && !schema.base && !list ? `Use items:${name}` : 'Put it on a named type for the elements';
  const count = name.replace('Length', schema.items ? 'Items' : 'Properties');
  return count === name ? `${forEach}.` : `${forEach}, or ${count} to limit their number.`;
}

/** Only where the items are of a plain type that takes the marker, and nothing else could be meant or upset. */
function movedToItems(scope: Scope, setting: MarkerSetting): Fix | undefined {
  const { items, base } = scope.schema;
  const { keyword, value, origin } = setting;
  const name = `kubebuilder:validation:items:${shortName(setting)}`;
  if (!items || base || items.base || items.opaque || scope.list || !markerNamed(name)) return undefined;
  if (/Length$|^type$/.test(keyword) || scope.schema.get('default') !== undefined) return undefined;
  if (!suits(neededBy(setting, scope) ?? ['string', 'number'], items)) return undefined;
  if (typeof value === 'number' && !Number.isInteger(value)) return undefined;
  if (isList(value) && value.some((each) => violationOf(items, each))) return undefined;
  return rewriting(origin.marker, scope.markers, 'Apply it to the items', { ...origin.marker.nameSpan, text: name });
}
