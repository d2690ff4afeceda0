import type { Rule } from '../rule.js';
import { forEachKind } from '../units.js';

export const duplicateRegistration: Rule = {
  code: 'duplicate-registration',
  summary: 'A Kind is registered twice in one layer.',
  check: forEachKind(function* ({ kind, checklist }) {
    for (const { layer, sites } of checklist) {
      for (const site of sites) {
        const first = sites.find(({ identity }) => identity !== undefined && identity === site.identity);
        if (!first || first === site) continue;
        const text = site.file.text.slice(site.span.start, site.span.end);
        yield {
          file: site.file,
          span: site.span,
          kind: kind.name,
          severity: 'info',
          slip: `${kind.name} ${layer.id}`,
          message: `${kind.name} is registered twice (${layer.title}): this ${text} is a duplicate and adds nothing. Remove it, or replace it if another Kind was meant.`,
          related: [{ file: first.file, span: first.span, message: 'The first registration.' }],
        };
      }
    }
  }),
};
