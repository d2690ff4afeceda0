import { TypeCheck, type Mismatch } from '../../api/cel/mismatches.js';
import { subjectsOf, type CelArgument } from '../../api/cel/validations.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import type { Span } from '../../base/span.js';
import type { Rule } from '../rule.js';
import { forEachValidation } from './validations.js';

const REFUSED = 'so the API server will refuse the CRD';
const RESULTS = { rule: 'bool', messageExpression: 'string' };

export const celTypeMismatch: Rule = {
  code: 'cel-type-mismatch',
  summary: 'A CEL expression combines values whose types do not go together.',
  check: forEachValidation(function* (validation, { project }) {
    for (const expression of validation.expressions) {
      for (const subject of subjectsOf(project, validation)) {
        const typing = subject.typingOf(expression);
        const fault = typing && faultIn(expression, new TypeCheck(typing, expression.written.value));
        if (!fault) continue;
        const span = spanInFile(expression.written, fault.span);
        yield { file: validation.file, span, kind: subject.kind?.name, severity: 'error', message: fault.message };
        break;
      }
    }
  }),
};

/** Only the first, since one wrong type leads to others. */
function faultIn(
  { name, root }: CelArgument,
  { mismatches: [first], type }: TypeCheck,
): { span: Span; message: string } | undefined {
  if (first) {
    const problem = `CEL has no ${first.operation.operator} for ${first.types.join(' and ')}`;
    return { span: first.operation, message: `${problem}, ${REFUSED}. ${adviceOn(first)}` };
  }
  if (!type || type === RESULTS[name]) return undefined;
  const advice = name === 'rule' ? 'Compare the value with something.' : 'Convert it with string().';
  return { span: root, message: `This ${name} is of type ${type}, not ${RESULTS[name]}, ${REFUSED}. ${advice}` };
}

function adviceOn({ operation: { operator }, types }: Mismatch): string {
  const has = (type: string): boolean => types.includes(type);
  if (has('optional')) return 'Take its value with orValue(), or with value() after hasValue().';
  if (types.length === 1) return 'Compare the value with something, or ask with has() whether the field is set.';
  if (operator === 'in') return 'It looks in a list or a map; a string has contains(), and an object has().';
  const conversion = has('string') ? ['duration', 'timestamp'].find(has) : has('int') && has('double') && 'double';
  if (conversion) return `Convert the other side with ${conversion}().`;
  return has('string') && operator === '+' ? 'Convert the other side with string().' : 'Give both sides the same type.';
}
