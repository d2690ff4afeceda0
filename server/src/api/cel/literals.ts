// The API server compiles the patterns, and converts the constants, that a rule spells out when it compiles the rule.
import { nodesOf, type Call, type CelError, type Expression } from '../../syntax/cel/ast.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { compilePattern } from '../patterns.js';
import { evaluate } from './runtime/evaluate.js';
import { Stop } from './runtime/values.js';
import { Typing } from './typing.js';

const CONVERSIONS = new Map([
  ['duration', 'A duration is numbers with the units h, m, s, ms, us or ns, such as 24h.'],
  ['timestamp', 'A timestamp is written as 2006-01-02T15:04:05Z.'],
  ...['int', 'uint', 'double', 'bool'].map((type) => [type, `This value cannot be converted by ${type}().`] as const),
]);

/** The first such literal that it cannot read. */
export const literalErrorIn = memoizeWeakly((root: Expression): CelError | undefined => {
  for (const node of nodesOf(root)) {
    if (node.kind !== 'call') continue;
    // Of `matches(text, pattern)` it compiles the text as well.
    for (const argument of node.args) {
      const isPattern = /^(matches|find|findAll)$/.test(node.name.text) && argument.kind === 'literal';
      const message = isPattern ? patternProblem(String(argument.value)) : conversionProblem(node);
      if (message) return { start: argument.start, end: argument.end, message };
    }
  }
  return undefined;
});

/** A literal, or a conversion of one. */
function isConstant(node: Expression): boolean {
  if (node.kind !== 'call') return node.kind === 'literal';
  return (
    !node.target &&
    (CONVERSIONS.has(node.name.text) || /^(string|bytes|dyn)$/.test(node.name.text)) &&
    node.args.every(isConstant)
  );
}

function patternProblem(pattern: string): string | undefined {
  const { error } = compilePattern(pattern);
  return error && `Go's regexp refuses the pattern (${error.replaceAll('`', '"')}). Write it in RE2 syntax.`;
}

/** A literal of the wrong type is for the type checker to report. */
function conversionProblem(call: Call): string | undefined {
  const advice = CONVERSIONS.get(call.name.text);
  if (!advice || !isConstant(call) || !new Typing(call, new Map()).isSound) return undefined;
  const result = evaluate(call, new Map());
  return result instanceof Stop && result.cause === 'error' ? advice : undefined;
}
