import type { Marker } from '../../api/markers.js';
import { listRefusals } from '../../api/verdict/lists.js';
import { messageOf } from '../../api/verdict/refusal.js';
import { withoutMarker } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';
import { isScalar } from './list-topology.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, stated } from './scopes.js';

export const uniqueItems = schemaRule('unique-items', 'UniqueItems=true is forbidden in a CRD.', (scope) => {
  const setting = stated(scope, 'uniqueItems');
  const [refusal] = setting ? listRefusals({ uniqueItems: setting.value }) : [];
  if (!setting || !refusal) return undefined;
  return {
    span: setting.origin.marker,
    severity: 'error',
    message: messageOf(refusal, true),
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
