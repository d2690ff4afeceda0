// The API server checks the verbs of `'…'.format([…])` against the values, where both are spelt out.
import { nodesOf, type Expression } from '../../syntax/cel/ast.js';
import { isOpen } from './overloads.js';
import { nameOf } from './types.js';
import type { Typing } from './typing.js';

/** `%%`, or a verb with its precision. */
export const VERB = /%(%|(?:\.\d+)?[^]?)/g;

const KINDS_BY_VERB = new Map([
  ['s', /^(?!object|optional|[A-Z])/],
  ['d', /^u?int$/],
  ['o', /^u?int$/],
  ['b', /^(u?int|bool)$/],
  ...['f', 'e'].map((verb) => [verb, /^(double|string)$/] as const),
  ...['x', 'X'].map((verb) => [verb, /^(u?int|string|bytes)$/] as const),
]);

export function formatFaultIn(typing: Typing): { at: Expression; problem: string } | undefined {
  for (const node of nodesOf(typing.root)) {
    if (node.kind !== 'call' || node.name.text !== 'format') continue;
    const [text, list] = [node.target, node.args[0]];
    if (text?.kind !== 'literal' || typeof text.value !== 'string' || list?.kind !== 'list') continue;
    const verbs = (text.value.match(VERB) ?? []).filter((verb) => verb !== '%%');
    for (const [index, verb] of verbs.entries()) {
      const kinds = KINDS_BY_VERB.get(verb.slice(-1));
      if (!kinds) return { at: text, problem: `format() has no verb ${verb}` };
      const value = list.parts[index];
      const inner = verb.endsWith('s') && value ? withItems(value) : [value];
      const at = inner.find((each) => !isOpen(typing.typeOf(each)) && !kinds.test(typing.typeOf(each).kind));
      if (at) return { at, problem: `${verb} cannot format a value of type ${nameOf(typing.typeOf(at))}` };
    }
    if (verbs.length !== list.parts.length)
      return {
        at: node,
        problem: `The numbers of verbs in the format (${verbs.length}) and of values in the list (${list.parts.length}) differ`,
      };
  }
  return undefined;
}

function withItems(value: Expression): Expression[] {
  return [value, ...(value.kind === 'list' || value.kind === 'map' ? value.parts.flatMap(withItems) : [])];
}
