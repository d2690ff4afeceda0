import type { Marker } from '../../api/markers.js';
import { jsonOf } from '../../api/schema/index.js';
import { violationOf } from '../../api/schema/validate.js';
import type { MarkerValue } from '../../catalog/types.js';
import { rewriting } from '../markers/marker-rule.js';
import type { Fix } from '../rule.js';
import { isScalar } from './list-topology.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, stated } from './scopes.js';
import { remarkOn, shown } from './wording.js';

export const impossibleEnumValue = schemaRule(
  'impossible-enum-value',
  'An Enum lists a value that the rest of the schema refuses.',
  (scope) => {
    const marker = stated(scope, 'enum')?.origin.marker;
    if (marker?.value?.type !== 'list' || !isScalar(scope.schema)) return undefined;
    for (const item of marker.value.items) {
      const violation = violationOf(scope.schema, jsonOf(item));
      if (!violation || violation.setting?.keyword === 'enum') continue;
      const fix =
        scope.schema.type === 'string' && item.type !== 'string'
          ? quoted(scope, marker, marker.value.items)
          : undefined;
      return {
        span: item,
        severity: 'warning',
        message: `The Enum value ${shown(jsonOf(item))} ${violation.problem}, so ${scope.name} can never be set to it. ${fix ? 'Put it in double quotes' : 'Change the value or the constraint'}.`,
        related: remarkOn(violation.setting, 'The constraint.'),
        fix,
      };
    }
    return undefined;
  },
);

/** Numbers and booleans, as the strings that they were meant to be. */
function quoted({ file, markers }: Scope, marker: Marker, items: readonly MarkerValue[]): Fix | undefined {
  const { start, end } = marker.value ?? marker;
  if (items.some(({ type }) => type === 'list' || type === 'map')) return undefined;
  const texts = items.map((item) => {
    const written = file.text.slice(item.start, item.end);
    return item.type === 'string' ? written : `"${written}"`;
  });
  return rewriting(marker, markers, 'Quote the values', { start, end, text: texts.join(';') });
}
