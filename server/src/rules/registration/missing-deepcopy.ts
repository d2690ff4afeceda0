import { isPayload } from '../../layers/common/type-evidence.js';
import { markersIn } from '../../api/markers.js';
import { nameLocation, type GoPackage } from '../../go/package.js';
import { deepCopyMarkerOf } from '../../api/type-markers.js';
import { addingMarker } from '../markers/add-marker.js';
import { SERVED } from '../needs.js';
import type { Rule } from '../rule.js';
import { forEachKind } from '../units.js';

const GENGO_MARKER = '+k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object';
const ROOT_MARKER = '+kubebuilder:object:root=true';

function isGeneratedByControllerGen({ files }: GoPackage): boolean {
  const text = '+kubebuilder:object:generate=true';
  return files.some(
    (file) =>
      file.includes(text) &&
      markersIn(file).all.some(
        (marker) => marker.text === text && marker.attachment.controllerGen?.target === 'package',
      ),
  );
}

export const missingDeepCopy: Rule = {
  code: 'missing-deepcopy',
  summary: 'A Kind or its List has no marker that generates DeepCopyObject.',
  needs: SERVED,
  check: forEachKind(function* ({ kind, registry }) {
    const generatesObjects = kind.type.list && isGeneratedByControllerGen(kind.type.package);
    if (!registry.needsDeepCopy(kind) && !generatesObjects) return;
    const types = kind.type.list && !isPayload(kind) ? [kind.type, kind.type.list] : [kind.type];
    const marker = types.map(deepCopyMarkerOf).find(Boolean)?.text ?? (generatesObjects ? ROOT_MARKER : GENGO_MARKER);
    for (const type of types) {
      const { name } = type.declaration.name;
      const method = kind.type.package.method(name, 'DeepCopyObject');
      if (deepCopyMarkerOf(type) || type.file.go.unclosed || (method && !method.file.isGenerated)) continue;
      const message = `${name} has no deepcopy marker, so no DeepCopyObject is generated and it cannot be added to a scheme. Add ${marker}.`;
      yield { ...nameLocation(type), kind: kind.name, severity: 'error', message, fix: addingMarker(type, marker) };
    }
  }),
};
