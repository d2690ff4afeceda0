import { CEL_FUNCTIONS, findFunction } from '../../api/cel/functions.js';
import type { Rule } from '../rule.js';
import { suggestion, unknownNamesIn } from './unknown-names.js';
import { forEachValidation } from './validations.js';

const USE_ANOTHER = 'Use one that completion offers here.';

export const celUnknownFunction: Rule = {
  code: 'cel-unknown-function',
  summary: 'A CEL expression calls a function that Kubernetes does not have.',
  check: forEachValidation(function* (validation, { project }) {
    for (const [name, where] of unknownNamesIn(project, validation)) {
      if (name.what !== 'function' && name.what !== 'method') continue;
      const { what, word, receiver } = name;
      const message =
        `Kubernetes has no CEL ${what} ${word.text}${receiver ? ` on a ${receiver.kind}` : ''}, ` +
        'so the API server will refuse the CRD, unless a new release has added it. ' +
        (receiver ? adviceOnReceiver(word.text) : advice(word.text, what === 'method'));
      yield { ...where, severity: 'warning', message };
    }
  }),
};

function adviceOnReceiver(name: string): string {
  if (name === 'contains') return 'To look for an item or a key, write value in collection.';
  return name !== 'matches' && findFunction(name, false) ? advice(name, true) : USE_ANOTHER;
}

function advice(name: string, isMethod: boolean): string {
  const other = findFunction(name, !isMethod);
  if (other) return `Write ${isMethod ? '' : 'value.'}${name}(${other.parameters}).`;
  const names = CEL_FUNCTIONS.filter(({ receivers }) => Boolean(receivers) === isMethod).map((each) => each.name);
  return suggestion(name, names) ?? USE_ANOTHER;
}
