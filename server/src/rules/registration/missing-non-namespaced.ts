import { hasGenclient, typeMarkers } from '../../api/type-markers.js';
import { nameLocation, type DeclaredType } from '../../go/package.js';
import { addingMarker } from '../markers/add-marker.js';
import { IN_CLIENT } from '../needs.js';
import type { Rule } from '../rule.js';
import { forEachKind } from '../units.js';

const MARKER = '+genclient:nonNamespaced';

function isMarked(type: DeclaredType): boolean {
  return typeMarkers(type, 'gengo', 'genclient:nonNamespaced').length > 0 || type.file.go.unclosed !== undefined;
}

export const missingNonNamespaced: Rule = {
  code: 'missing-non-namespaced',
  summary: 'A cluster-scoped Kind, or its List, has no +genclient:nonNamespaced marker.',
  needs: IN_CLIENT,
  check: forEachKind(function* ({ kind, scope, registry }) {
    const { name, type } = kind;
    if (scope !== 'Cluster' || registry.getsClient(kind) === false || !hasGenclient(type)) return;
    if (!isMarked(type)) {
      const message = `${name} is cluster-scoped but has no +genclient:nonNamespaced, so its generated client, lister and informer take a namespace. Add the marker beside +genclient.`;
      yield { ...nameLocation(type), kind: name, severity: 'warning', message, fix: addingMarker(type, MARKER) };
    }
    if (registry.conventions.marksScopeOfLists && type.list && !isMarked(type.list)) {
      const message = `${name}List has no +genclient:nonNamespaced. No generator reads it on a List, but Calico's convention is to put it on both types.`;
      yield {
        ...nameLocation(type.list),
        kind: name,
        severity: 'hint',
        message,
        fix: addingMarker(type.list, MARKER),
      };
    }
  }),
};
