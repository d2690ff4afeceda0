import { served } from '../needs.js';
import type { Rule } from '../rule.js';
import { forEachKind } from '../units.js';

export const wrongKind: Rule = {
  code: 'wrong-kind',
  summary: "A Kind's registration uses the type, constant or function of another.",
  check: forEachKind(function* ({ kind, checklist }) {
    const reported = new Set<object>();
    for (const { layer, sites } of checklist) {
      for (const site of sites) {
        const [slip, ...others] = site.slips ?? [];
        if (!slip || reported.has(slip.span)) continue;
        reported.add(slip.span);
        const message = `The code for ${kind.name} here (${layer.title}) ${slip.message}, so it handles the wrong type at run time. Use the one for ${kind.name}.`;
        const related = others.map((other) => ({ ...other, message: `It also ${other.message}.` }));
        yield {
          file: slip.file,
          span: slip.span,
          kind: kind.name,
          severity: 'warning',
          message,
          related,
          needs: served(kind.type),
        };
      }
    }
  }),
};
