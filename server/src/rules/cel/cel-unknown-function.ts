import { CEL_FUNCTIONS, findFunction, isMethodOf } from '../../api/cel/functions.js';
import { LATEST_RELEASE } from '../../api/cel/library.js';
import { nameOf, type CelType } from '../../api/cel/types.js';
import type { Rule } from '../rule.js';
import { onMarkers, REFUSED, suggestion, type CelFault, type TypedExpression } from './check.js';

const USE_ANOTHER = 'Use one that completion offers here.';

export const celUnknownFunction: Rule = {
  code: 'cel-unknown-function',
  summary: 'A CEL expression calls a function that Kubernetes does not have.',
  check: onMarkers(unknownFunctions),
};

export function* unknownFunctions({ typing, release }: TypedExpression): Iterable<CelFault> {
  const mayBeNew = release !== undefined && release.minor > LATEST_RELEASE;
  for (const name of typing.unknownNames) {
    if (name.what !== 'function' && name.what !== 'method') continue;
    const { what, word, receiver } = name;
    const message =
      `Kubernetes has no CEL ${what} ${word.text}${receiver ? ` on a value of type ${nameOf(receiver)}` : ''}, ${REFUSED}` +
      `${mayBeNew ? `, unless a release after 1.${LATEST_RELEASE} has added it` : ''}. ` +
      (receiver ? adviceOnReceiver(word.text, receiver) : advice(word.text, what === 'method'));
    yield { span: word, severity: mayBeNew ? 'warning' : 'error', message };
  }
}

function adviceOnReceiver(name: string, { kind }: CelType): string {
  if (kind === 'optional') return 'Take its value first, with orValue().';
  if (name === 'contains' && (kind === 'list' || kind === 'map'))
    return 'To look for an item or a key, write value in collection.';
  const method = findFunction(name, true);
  const reader = ['URL', 'IP', 'CIDR', 'Quantity', 'Semver', 'duration', 'timestamp'] as const;
  const wanted = kind === 'string' && method && reader.find((each) => isMethodOf(method, each));
  if (name !== 'matches' && name !== 'size' && findFunction(name, false)) return advice(name, true);
  return wanted ? `Read the text with ${wanted.toLowerCase()}() first.` : USE_ANOTHER;
}

function advice(name: string, isMethod: boolean): string {
  const other = findFunction(name, !isMethod);
  if (other) return `Write ${isMethod ? '' : 'value.'}${name}(${other.parameters}).`;
  const names = CEL_FUNCTIONS.filter((each) => each.isMethod === isMethod).map((each) => each.name);
  return suggestion(name, names) ?? USE_ANOTHER;
}
