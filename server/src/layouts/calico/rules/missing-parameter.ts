import type { Rule } from '../../../rules/rule.js';
import { parameterGapsOf } from '../layers/felix-parameters.js';
import { inCalico } from './in-calico.js';

export const missingParameter: Rule = {
  code: 'missing-parameter',
  summary: 'A field of the Kind that configures Felix has no parameter in Felix.',
  *check(index) {
    for (const { kind, field, gap } of inCalico(parameterGapsOf)(index)) {
      const { name } = field.field;
      yield {
        file: field.file,
        span: name,
        kind: kind.name,
        severity: 'warning',
        message: `${name.name} ${gap.problem}, so ${gap.effect}. ${gap.remedy}`,
        related: gap.at && [{ ...gap.at, message: 'The parameters.' }],
      };
    }
  },
};
