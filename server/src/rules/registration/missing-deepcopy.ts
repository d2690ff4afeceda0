import { nameLocation } from '../../model/package.js';
import { deepCopyMarkerOf } from '../../model/type-markers.js';
import type { Rule } from '../rule.js';

const GENGO_MARKER = '+k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object';

export const missingDeepCopy: Rule = {
  code: 'missing-deepcopy',
  summary: 'A Kind or its List has no marker that generates DeepCopyObject.',
  *check({ entries }) {
    for (const { kind, registry } of entries) {
      if (!registry.needsDeepCopy(kind)) continue;
      const types = kind.type.list ? [kind.type, kind.type.list] : [kind.type];
      const marker = types.map(deepCopyMarkerOf).find(Boolean)?.text ?? GENGO_MARKER;
      for (const type of types) {
        const { name } = type.declaration.name;
        const method = kind.type.package.method(name, 'DeepCopyObject');
        if (deepCopyMarkerOf(type) || type.file.go.unclosed || (method && !method.file.isGenerated)) continue;
        const message = `${name} has no deepcopy marker, so no DeepCopyObject is generated and it cannot be added to a scheme. Add ${marker}.`;
        yield { ...nameLocation(type), kind: kind.name, severity: 'error', message };
      }
    }
  },
};
