import { isKind } from '../../api/kind-types.js';
import type { FileMarkers } from '../../api/markers.js';
import { nameLocation } from '../../go/package.js';
import { typeMarkers } from '../../api/type-markers.js';
import { addingMarker } from '../markers/add-marker.js';
import { forEachMarkedFile } from '../markers/marker-rule.js';
import { IN_CLIENT } from '../needs.js';
import type { Finding, Rule } from '../rule.js';
import { allOf, forEachKind } from '../units.js';

export const missingGenclient: Rule = {
  code: 'missing-genclient',
  summary: 'A Kind that is meant to have a generated client has no +genclient marker.',
  needs: IN_CLIENT,
  check: allOf(
    forEachMarkedFile(optionsOnOtherTypes),
    forEachKind(function* ({ kind, registry }) {
      const markers = typeMarkers(kind.type, 'gengo');
      if (kind.type.file.go.unclosed || markers.some(({ name }) => name === 'genclient')) return;
      const option = markers.find(({ definition }) => definition?.name.startsWith('genclient:'));
      if (!(registry.getsClient(kind) ?? option)) return;
      const problem = option ? `has +${option.name} but no +genclient` : 'has no +genclient marker';
      const message = `${kind.name} ${problem}, so no typed client, lister or informer is generated for it. Add +genclient.`;
      yield {
        ...nameLocation(kind.type),
        ...(option && { span: option }),
        kind: kind.name,
        severity: 'warning',
        message,
        fix: addingMarker(kind.type, '+genclient', option),
      };
    }),
  ),
};

/** A List is left out: Calico's convention puts +genclient:nonNamespaced on it. */
function optionsOnOtherTypes(markers: FileMarkers): Finding[] {
  const { file } = markers;
  if (!file.includes('+genclient:') || file.go.unclosed) return [];
  return file.go.types.flatMap((type) => {
    const { name } = type.name;
    const own = markers.on(type, 'gengo');
    const option = own.find(({ definition }) => definition?.name.startsWith('genclient:'));
    const isExempt = name.endsWith('List') || isKind(type);
    if (!option || isExempt || own.some((marker) => marker.name === 'genclient')) return [];
    const message = `${name} has +${option.name} but no +genclient, so client-gen skips it. Add +genclient, or remove this marker.`;
    return [{ file, span: option, severity: 'warning', message }];
  });
}
