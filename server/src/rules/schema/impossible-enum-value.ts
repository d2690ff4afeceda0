import type { Marker } from '../../api/markers.js';
import { jsonOf } from '../../api/schema/index.js';
import { violationOf } from '../../api/schema/validate.js';
import type { MarkerValue } from '../../catalog/types.js';
import { rewriting } from '../markers/marker-rule.js';
import type { Fix } from '../rule.js';
import { isScalar } from './list-topology.js';
import type { Subject } from './subject.js';
import { schemaRule, stated } from './subjects.js';
import { remarkOn, shown } from './wording.js';

export const impossibleEnumValue = schemaRule(
  'impossible-enum-value',
  'An Enum lists a value that the rest of the schema refuses.',
  (subject) => {
    const marker = stated(subject, 'enum')?.origin.marker;
    if (marker?.value?.type !== 'list' || !isScalar(subject.schema)) return undefined;
    for (const item of marker.value.items) {
      const violation = violationOf(subject.schema, jsonOf(item));
      if (!violation || violation.setting?.keyword === 'enum') continue;
      const fix =
        subject.schema.type === 'string' && item.type !== 'string'
          ? quoted(subject, marker, marker.value.items)
          : undefined;
      return {
        span: item,
        severity: 'warning',
        message: `The Enum value ${shown(jsonOf(item))} ${violation.problem}, so ${subject.name} can never be set to it. ${fix ? 'Put it in double quotes' : 'Change the value or the constraint'}.`,
        related: remarkOn(violation.setting, 'The constraint.'),
        fix,
      };
    }
    return undefined;
  },
);

/** Numbers and booleans, as the strings that they were meant to be. */
function quoted({ file, markers }: Subject, marker: Marker, items: readonly MarkerValue[]): Fix | undefined {
  const { start, end } = marker.value ?? marker;
  if (items.some(({ type }) => type === 'list' || type === 'map')) return undefined;
  const texts = items.map((item) => {
    const written = file.text.slice(item.start, item.end);
    return item.type === 'string' ? written : `"${written}"`;
  });
  return rewriting(marker, markers, 'Quote the values', { start, end, text: texts.join(';') });
}
