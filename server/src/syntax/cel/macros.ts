import type { Call, CelError, Expression } from './ast.js';

const ONE_OR_TWO = { 2: 1, 3: 2 };
const TWO = { 3: 2, 4: 2 };

/** For each number of arguments that a macro takes, how many of them are variables. */
const VARIABLE_COUNTS = new Map<string, Readonly<Record<number, number>>>([
  ['all', ONE_OR_TWO],
  ['exists', ONE_OR_TWO],
  ['exists_one', ONE_OR_TWO],
  ['existsOne', ONE_OR_TWO],
  ['filter', { 2: 1 }],
  ['map', { 2: 1, 3: 1 }],
  ['optMap', { 2: 1 }],
  ['optFlatMap', { 2: 1 }],
  ['sortBy', { 2: 1 }],
  ['transformList', TWO],
  ['transformMap', TWO],
  ['transformMapEntry', TWO],
]);

/** The comprehension that a call stands for, or else the call. */
export function expandMacro(call: Call, fail: (error: CelError) => void): Expression {
  const { start, end, target, name, args } = call;
  if (!target) {
    const [tested] = args;
    if (name.text === 'has' && (args.length !== 1 || tested?.kind !== 'selection' || tested.optional)) {
      const message = "has() takes one field, as in has(self.name). For a key of a map, write 'key' in self.labels.";
      fail({ start, end, message });
    }
    return call;
  }
  const counts = VARIABLE_COUNTS.get(name.text);
  if (!counts) return call;
  const count = counts[args.length];
  const variables = args.slice(0, count).filter((argument) => argument.kind === 'variable');
  if (variables.length !== count) {
    const example = `${name.text}(${counts === TWO ? 'key, value' : 'item'}, …)`;
    fail({ start: name.start, end, message: `This macro names its variables first. Write ${example}.` });
    return call;
  }
  const [first, second] = variables;
  if (second && second.text === first?.text)
    fail({ start: second.start, end: second.end, message: 'Give the two variables different names.' });
  return { kind: 'comprehension', start, end, range: target, name, variables, args: args.slice(count) };
}
