import type { MarkerSetting } from '../../api/schema/keywords.js';
import { isList, violationOf } from '../../api/schema/validate.js';
import { markerNamed } from '../../catalog/index.js';
import { rewriting } from '../markers/marker-rule.js';
import type { Fix } from '../rule.js';
import { neededBy, suits } from './misfits.js';
import type { Subject } from './subject.js';
import { misfitRule } from './subjects.js';
import { shortName } from './wording.js';

const EFFECTS: Partial<Record<string, string>> = {
  enum: 'the API server refuses every value that it is given',
  format: 'nothing is checked',
  type: 'the CRD asks for a value that the Go type cannot hold',
};

export const scalarMarkerOnCollection = misfitRule(
  'scalar-marker-on-collection',
  'A marker for one value is on a slice or a map, where it applies to the whole and not to the items.',
  (subject, { setting, reason }) => {
    if (reason !== 'scalar-on-collection') return undefined;
    const whole = subject.schema.items ? 'list' : 'map';
    const effect = EFFECTS[setting.keyword];
    return {
      span: setting.origin.marker,
      severity: effect ? 'warning' : 'error',
      message: `${shortName(setting)} applies to the whole ${whole} that is ${subject.name}, not to what is in it, so ${effect ?? 'controller-gen fails'}. ${remedy(subject, setting)}`,
      fix: movedToItems(subject, setting),
    };
  },
);

function remedy({ schema, list }: Subject, setting: MarkerSetting): string {
  const name = shortName(setting);
  const forEach =
    schema.items && !schema.base && !list ? `Use items:${name}` : 'Put it on a named type for the elements';
  const count = name.replace('Length', schema.items ? 'Items' : 'Properties');
  return count === name ? `${forEach}.` : `${forEach}, or ${count} to limit their number.`;
}

/** Only where the items are of a plain type that takes the marker, and nothing else could be meant or upset. */
function movedToItems(subject: Subject, setting: MarkerSetting): Fix | undefined {
  const { items, base } = subject.schema;
  const { keyword, value, origin } = setting;
  const name = `kubebuilder:validation:items:${shortName(setting)}`;
  if (!items || base || items.base || items.opaque || subject.list || !markerNamed(name)) return undefined;
  if (/Length$|^type$/.test(keyword) || subject.schema.get('default') !== undefined) return undefined;
  if (!suits(neededBy(setting, subject) ?? ['string', 'number'], items)) return undefined;
  if (typeof value === 'number' && !Number.isInteger(value)) return undefined;
  if (isList(value) && value.some((each) => violationOf(items, each))) return undefined;
  return rewriting(origin.marker, subject.markers, 'Apply it to the items', { ...origin.marker.nameSpan, text: name });
}
