import { formatFaultIn } from '../../api/cel/format-verbs.js';
import { overloadsIn, type Pattern } from '../../api/cel/overloads.js';
import { nameOf, UNKNOWN, type CelKind, type CelType } from '../../api/cel/types.js';
import type { Mismatch } from '../../api/cel/type-faults.js';
import { inWords, type Rule } from '../rule.js';
import { onMarkers, REFUSED, type CelFault, type TypedExpression } from './check.js';

const RESULTS = { rule: 'bool', messageExpression: 'string' };
const MOST_LISTED = 4;
const NOT_A_TEST = 'Compare the value with something, or ask with has() whether the field is set.';

export const celTypeMismatch: Rule = {
  code: 'cel-type-mismatch',
  summary: 'A CEL expression combines values whose types do not go together.',
  check: onMarkers(typeMismatches),
};

/** Only the first, since one wrong type leads to others. */
export function typeMismatches({ name, typing, self }: TypedExpression): CelFault[] {
  const { root, mismatches } = typing;
  const fault = (span: CelFault['span'], [problem, advice]: readonly string[]): CelFault[] => [
    { span, severity: 'error', message: `${problem}, ${REFUSED}. ${advice}` },
  ];
  if (self.kind === 'hidden')
    return fault(root, [
      'This value has no type in the schema, which hides it from CEL',
      'Give it a type, or remove the rule.',
    ]);
  if (mismatches[0]) return fault(mismatches[0].at, wordsFor(mismatches[0]));
  const verb = formatFaultIn(typing);
  if (verb) return fault(verb.at, [verb.problem, 'Give each value one verb that suits it; %s suits most.']);
  const type = typing.typeOf(root);
  if (type.kind === RESULTS[name] || type.kind === 'unknown' || typing.unknownNames.length > 0) return [];
  const advice = name === 'rule' ? 'Compare the value with something.' : 'Convert it with string().';
  return fault(root, [`This ${name} is of type ${nameOf(type)}, not ${RESULTS[name]}`, advice]);
}

function wordsFor(mismatch: Mismatch): [problem: string, advice: string] {
  const { types } = mismatch;
  const names = types.map(nameOf);
  switch (mismatch.what) {
    case 'item':
      return [
        `This is of type ${names[1]}, but those before it are of type ${names[0]}`,
        'Give them all one type, or wrap each in dyn().',
      ];
    case 'part':
      return [
        `This is of type ${names[0]}, but must be ${mismatch.expected}`,
        mismatch.expected === 'a bool' ? NOT_A_TEST : (conversionFor(types) ?? 'Use another value.'),
      ];
    case 'call': {
      const { name, isMethod, signatures } = mismatch.called;
      const written = (parts: string[]): string => `${isMethod ? `${parts.shift()}.` : ''}${name}(${parts.join(', ')})`;
      const forms = overloadsIn(signatures).map(({ parameters }) => written(parameters.map(patternName)));
      const listed = forms.length > MOST_LISTED ? [...forms.slice(0, MOST_LISTED), 'others'] : forms;
      return [
        `CEL has no ${written(names)}`,
        conversionFor(types.filter(({ kind }, index) => kind === 'optional' && (index > 0 || !isMethod))) ??
          `It has ${inWords(listed)}.`,
      ];
    }
    default: {
      const { operator } = mismatch;
      const conditions = operator === '?:' ? types.slice(0, 1) : /^(&&|\|\||!)$/.test(operator) ? types : [];
      const wrong = conditions.find(({ kind }) => !['bool', 'dyn', 'unknown'].includes(kind));
      if (wrong) return [`CEL has no ${operator} for ${nameOf(wrong)}`, conversionFor([wrong]) ?? NOT_A_TEST];
      const sides = types.slice(-2);
      return [
        `CEL has no ${operator} for ${sides.map(nameOf).join(' and ')}`,
        conversionFor(sides) ?? adviceOn(operator, sides),
      ];
    }
  }
}

function patternName({ kind, parts }: Pattern): string {
  return parts.length > 0 ? `${kind}(${parts.map(patternName).join(', ')})` : kind;
}

function conversionFor(types: readonly CelType[]): string | undefined {
  const has = (wanted: CelKind): boolean => types.some(({ kind }) => kind === wanted);
  if (has('optional')) return 'Take its value with orValue(), or with value() after hasValue().';
  if (has('null')) return 'Ask with has() whether the field is set.';
  const conversion = has('string')
    ? (['duration', 'timestamp'] as const).find(has)
    : has('int') && has('double') && 'double';
  return conversion ? `Convert the other side with ${conversion}().` : undefined;
}

function adviceOn(operator: string, [left = UNKNOWN, right]: readonly CelType[]): string {
  if (operator.startsWith('[')) {
    if (left.kind === 'object') return 'Select a field with a dot, and write a - in its name as __dash__.';
    return 'A list takes an int, and a map one of its keys.';
  }
  if (!right) return 'Only an int or a double can be negated.';
  if (operator === 'in' && right.kind !== 'list' && right.kind !== 'map')
    return 'It looks in a list or a map; a string has contains(), and an object has().';
  if (nameOf(left) === nameOf(right))
    return /^(==|!=|\?:|\+)$/.test(operator) && nameOf(left).includes('object')
      ? 'CEL gives objects at different places in a schema different types. Compare their fields, or wrap one side in dyn().'
      : 'Use values of another type.';
  if (operator === 'in') return 'Give the value and the items the same type.';
  const joinsText = operator === '+' && (left.kind === 'string' || right.kind === 'string');
  return joinsText ? 'Convert the other side with string().' : 'Give both sides the same type.';
}
