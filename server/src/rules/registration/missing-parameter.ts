import { fieldLinksIn } from '../../layouts/index.js';
import type { Rule } from '../rule.js';

export const missingParameter: Rule = {
  code: 'missing-parameter',
  summary: 'A field of the Kind that configures Felix has no parameter in Felix.',
  *check(index) {
    for (const { kind, declared, gap } of fieldLinksIn(index)) {
      if (!gap) continue;
      const { name } = declared.field;
      yield {
        file: declared.file,
        span: name,
        kind: kind.name,
        severity: 'warning',
        message: `${name.name} ${gap.problem}, so ${gap.effect}. ${gap.remedy}`,
        related: gap.at && [{ ...gap.at, message: 'The parameters.' }],
      };
    }
  },
};
