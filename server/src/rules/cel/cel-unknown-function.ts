import { CEL_FUNCTIONS, findFunction } from '../../model/cel/functions.js';
import type { Rule } from '../rule.js';
import { suggestion, unknownNamesIn } from './unknown-names.js';

export const celUnknownFunction: Rule = {
  code: 'cel-unknown-function',
  summary: 'A CEL expression calls a function that Kubernetes does not have.',
  *check({ project }) {
    for (const [{ what, word }, where] of unknownNamesIn(project)) {
      if (what !== 'function' && what !== 'method') continue;
      const message =
        `Kubernetes has no CEL ${what} ${word.text}, so the API server will refuse the CRD, unless a new release has added it. ` +
        advice(word.text, what === 'method');
      yield { ...where, severity: 'warning', message };
    }
  },
};

function advice(name: string, isMethod: boolean): string {
  const other = findFunction(name, !isMethod);
  if (other) return `Write ${isMethod ? '' : 'value.'}${name}(${other.parameters}).`;
  const names = CEL_FUNCTIONS.filter(({ receivers }) => Boolean(receivers) === isMethod).map((each) => each.name);
  return suggestion(name, names) ?? 'Use one that completion offers here.';
}
