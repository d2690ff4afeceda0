// The API server reads the patterns and durations that a rule spells out when it compiles the rule.
import { partsOf, type CelError, type Expression } from '../../syntax/cel/ast.js';
import { compilePattern } from '../patterns.js';

const DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[uµμm]?s|m|h))+)$/;

/** The first such literal that it cannot read. */
export function literalErrorIn(expression: Expression, text: string): CelError | undefined {
  const last = expression.kind === 'call' ? expression.args.at(-1) : undefined;
  const value = last?.kind === 'literal' ? valueOf(text.slice(last.start, last.end)) : undefined;
  const message = expression.kind === 'call' && value !== undefined && problemWith(expression.name.text, value);
  if (last && message) return { start: last.start, end: last.end, message };
  return partsOf(expression).reduce<CelError | undefined>(
    (found, part) => found ?? literalErrorIn(part, text),
    undefined,
  );
}

/** Only of a string whose escapes are all doubled backslashes. */
function valueOf(literal: string): string | undefined {
  const [, raw, , body] = /^([rR]?)(['"])(?!\2\2)(.*)\2$/.exec(literal) ?? [];
  if (raw || body === undefined) return body;
  return body.replaceAll('\\\\', '').includes('\\') ? undefined : body.replaceAll('\\\\', '\\');
}

function problemWith(functionName: string, value: string): string | undefined {
  if (functionName === 'duration' && !DURATION.test(value))
    return 'A duration is numbers with the units h, m, s, ms, us or ns, such as 24h.';
  const error = functionName === 'matches' ? compilePattern(value).error : undefined;
  return error && `Go's regexp refuses the pattern (${error.replaceAll('`', '"')}). Write it in RE2 syntax.`;
}
