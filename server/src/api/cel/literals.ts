// The API server compiles the patterns, and converts the constants, that a rule spells out when it compiles the rule.
import { nodesOf, type CelError, type Expression } from '../../syntax/cel/ast.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { compilePattern } from '../patterns.js';
import { evaluate } from './runtime/evaluate.js';
import { Stop } from './runtime/values.js';

const CONVERSIONS = new Map([
  ['duration', 'A duration is numbers with the units h, m, s, ms, us or ns, such as 24h.'],
  ['timestamp', 'A timestamp is written as 2006-01-02T15:04:05Z.'],
  ...['int', 'uint', 'double', 'bool'].map((type) => [type, `This text cannot be read by ${type}().`] as const),
]);

/** The first such literal that it cannot read. */
export const literalErrorIn = memoizeWeakly((root: Expression): CelError | undefined => {
  for (const node of nodesOf(root)) {
    if (node.kind !== 'call') continue;
    const name = node.name.text;
    // Of `matches(text, pattern)` it compiles the text as well.
    for (const literal of node.args) {
      if (literal.kind !== 'literal' || literal.type !== 'string') continue;
      const message = /^(matches|find|findAll)$/.test(name) ? patternProblem(literal.value as string) : conversionProblem(name, node);
      if (message) return { start: literal.start, end: literal.end, message };
    }
  }
  return undefined;
});

function patternProblem(pattern: string): string | undefined {
  const { error } = compilePattern(pattern);
  return error && `Go's regexp refuses the pattern (${error.replaceAll('`', '"')}). Write it in RE2 syntax.`;
}

function conversionProblem(name: string, call: Expression): string | undefined {
  const result = CONVERSIONS.has(name) && evaluate(call, new Map());
  return result instanceof Stop && result.cause === 'error' ? CONVERSIONS.get(name) : undefined;
}
