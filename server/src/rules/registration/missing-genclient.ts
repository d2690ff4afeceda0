import { nameLocation } from '../../model/package.js';
import { typeMarkers } from '../../model/type-markers.js';
import type { Rule } from '../rule.js';

export const missingGenclient: Rule = {
  code: 'missing-genclient',
  summary: 'A Kind that is meant to have a generated client has no +genclient marker.',
  *check({ entries }) {
    for (const { kind, registry } of entries) {
      const markers = typeMarkers(kind.type, 'gengo');
      if (kind.type.file.go.unclosed || markers.some(({ name }) => name === 'genclient')) continue;
      const option = markers.find(({ definition }) => definition?.name.startsWith('genclient:'));
      if (!(registry.getsClient(kind) ?? option)) continue;
      const problem = option ? `has +${option.name} but no +genclient` : 'has no +genclient marker';
      const message = `${kind.name} ${problem}, so no typed client, lister or informer is generated for it. Add +genclient.`;
      yield {
        ...nameLocation(kind.type),
        ...(option && { span: option }),
        kind: kind.name,
        severity: 'warning',
        message,
      };
    }
  },
};
