import { MAX_PATTERN_LENGTH } from '../api/patterns.js';
import type { Location } from '../workspace/source-file.js';
import { forEachMarkedFile } from './markers/marker-rule.js';
import { patternOf } from './markers/patterns.js';
import type { Finding, Rule } from './rule.js';
import { allOf } from './units.js';
import { forEachValidation } from './cel/validations.js';

function refusal(location: Location, what: string, limit: string): Finding {
  const message = `This ${what} is beyond the limit of ${limit}, so it is not checked. Split it up.`;
  return { ...location, severity: 'info', message };
}

export const beyondLimit: Rule = {
  code: 'beyond-limit',
  summary: 'A CEL rule or a pattern is too large to be checked.',
  check: allOf(
    forEachValidation(function* ({ file, expressions }) {
      for (const { name, written, limit } of expressions)
        if (limit) yield refusal({ file, span: written }, name, limit);
    }),
    forEachMarkedFile(function* ({ file, all }) {
      for (const span of all.map(patternOf)) {
        if (span && span.value.length > MAX_PATTERN_LENGTH)
          yield refusal({ file, span }, 'pattern', `${MAX_PATTERN_LENGTH} characters`);
      }
    }),
  ),
};
