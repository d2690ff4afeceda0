import { nameLocation } from '../../go/package.js';
import { resourceSettingsOf, stringsIn, typeMarkers } from '../../api/type-markers.js';
import { withoutMarker } from '../../refactor/comment-edits.js';
import { inWords, type Rule } from '../rule.js';
import { forEachKind } from '../units.js';

export const resourceMarkerOnList: Rule = {
  code: 'resource-marker-on-list',
  summary: '+kubebuilder:resource is on a List type, where it is ignored.',
  needs: { uses: ['crd-gen'] },
  check: forEachKind(function* ({ kind, plural, registry }) {
    const { list } = kind.type;
    if (!list) return;
    const own = resourceSettingsOf(kind.type);
    const inEffect: Record<string, readonly string[]> = {
      scope: [own.scope?.value ?? 'Namespaced'],
      path: [own.path?.value ?? plural],
      singular: [kind.name.toLowerCase()],
    };
    for (const marker of typeMarkers(list, 'controllerGen', 'kubebuilder:resource')) {
      const lost = [...marker.args.keys()].flatMap((argument) => {
        const kept = [...stringsIn(own.marker, argument).map(({ value }) => value), ...(inEffect[argument] ?? [])];
        const values = stringsIn(marker, argument)
          .map(({ value }) => value)
          .filter((value) => !kept.includes(value));
        return values.length > 0 && registry.yieldsCrd(kind) ? [`${argument} ${values.join(', ')}`] : [];
      });
      const outcome =
        lost.length > 0
          ? `so the CRD of ${kind.name} does not get ${inWords(lost)}. Move that to the +kubebuilder:resource marker on ${kind.name}.`
          : `which does no harm to the CRD of ${kind.name}. You can remove it.`;
      const removal = lost.length === 0 && registry.yieldsCrd(kind) ? withoutMarker(list.file, marker) : undefined;
      yield {
        file: list.file,
        span: marker,
        kind: kind.name,
        severity: lost.length > 0 ? 'warning' : 'hint',
        message: `controller-gen ignores +kubebuilder:resource on ${kind.name}List, ${outcome}`,
        related: [{ ...nameLocation(kind.type), message: 'The CRD is generated from this type.' }],
        fix: removal && { title: 'Remove the marker', edits: [removal], safe: true },
      };
    }
  }),
};
