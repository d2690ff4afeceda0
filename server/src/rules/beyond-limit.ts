import { validationsOf } from '../model/cel/validations.js';
import { MAX_PATTERN_LENGTH } from '../model/patterns.js';
import type { Location } from '../workspace/source-file.js';
import { markedFilesOf } from './markers/marker-rule.js';
import { patternOf } from './markers/patterns.js';
import type { Finding, Rule } from './rule.js';

function refusal(location: Location, what: string, limit: string): Finding {
  const message = `This ${what} is beyond the limit of ${limit}, so it is not checked. Split it up.`;
  return { ...location, severity: 'info', message };
}

export const beyondLimit: Rule = {
  code: 'beyond-limit',
  summary: 'A CEL rule or a pattern is too large to be checked.',
  *check({ project }) {
    for (const { file, expressions } of validationsOf(project)) {
      for (const { name, written, limit } of expressions)
        if (limit) yield refusal({ file, span: written }, name, limit);
    }
    for (const { file, all } of markedFilesOf(project)) {
      for (const span of all.map(patternOf)) {
        if (span && span.value.length > MAX_PATTERN_LENGTH)
          yield refusal({ file, span }, 'pattern', `${MAX_PATTERN_LENGTH} characters`);
      }
    }
  },
};
