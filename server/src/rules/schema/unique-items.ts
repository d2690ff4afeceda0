import type { Marker } from '../../api/markers.js';
import { withoutMarker } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';
import { isScalar } from './list-topology.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, stated } from './scopes.js';

export const uniqueItems = schemaRule('unique-items', 'UniqueItems=true is forbidden in a CRD.', (scope) => {
  const setting = stated(scope, 'uniqueItems');
  if (!setting?.value) return undefined;
  return {
    span: setting.origin.marker,
    severity: 'error',
    message:
      'The API server refuses a CRD with uniqueItems, because the check takes quadratic time. Use +listType=set, or +listType=map with a key, which also refuse duplicates.',
    fix: asSet(scope, setting.origin.marker),
  };
});

/** A list that is declared atomic would merge differently as a set, so that is its author's choice. */
function asSet({ file, schema, list }: Scope, marker: Marker): Fix | undefined {
  const listType = schema.get('x-kubernetes-list-type');
  if (listType === 'set') {
    const edit = withoutMarker(file, marker);
    return edit && { title: 'Remove UniqueItems', edits: [edit] };
  }
  if (listType || list || !schema.items || !isScalar(schema.items) || schema.items.get('nullable')) return undefined;
  return { title: 'Use +listType=set', edits: [{ file, span: marker, newText: '+listType=set' }] };
}
