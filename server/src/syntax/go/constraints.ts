/** Whether a file is part of a build, given which tags that build has. */
export type Constraint = (has: (tag: string) => boolean) => boolean;

/** No real line comes near it, and it bounds the parser's recursion. */
const MAX_TOKENS = 1000;

/** The comments and blank lines before the package clause, or before whatever else comes first. */
export function headerOf(text: string): string {
  const comment = /[\s\ufeff]*(?:\/\/.*|\/\*[^]*?\*\/|)/y;
  while (comment.exec(text)?.[0]);
  return text.slice(0, comment.lastIndex);
}

/** The `//go:build` line of a file's header or, without one, its `// +build` lines. */
export function constraintIn(header: string): Constraint | undefined {
  if (!header.includes('build')) return undefined;
  const expression = /^[ \t\ufeff]*\/\/go:build[ \t](.*)/m.exec(header.replace(/\/\/.*|\/\*[^]*?\*\//g, lineComment));
  if (expression) return (has) => evaluate(expression[1] ?? '', has);
  // The older form counts only among the leading line comments, and above a blank line.
  const leading = header.split(/^[ \t]*\/\*/m)[0]?.split('\n') ?? [];
  const blank = leading.slice(0, -1).findLastIndex((line) => !line.trim());
  const lines = leading
    .slice(0, Math.max(0, blank))
    .flatMap((line) => /^\s*\/\/\s*\+build\s(.*)/.exec(line)?.[1] ?? []);
  if (lines.length === 0) return undefined;
  return (has) =>
    lines.every((line) =>
      (line.match(/\S+/g) ?? []).some((option) =>
        option.split(',').every((tag) => (tag.startsWith('!') ? !has(tag.slice(1)) : has(tag))),
      ),
    );
}

function lineComment(comment: string): string {
  return comment.startsWith('//') ? comment : '';
}

/** A half-typed expression gives some answer, and no failure. */
function evaluate(expression: string, has: (tag: string) => boolean): boolean {
  const tokens = (expression.match(/&&|\|\||[!()]|[\p{L}\d_.]+/gu) ?? []).slice(0, MAX_TOKENS);
  let at = 0;
  const skip = (token: string): boolean => tokens[at] === token && ++at > 0;
  const operandsOf = (operator: string, operand: () => boolean): boolean[] => {
    const values = [operand()];
    while (skip(operator)) values.push(operand());
    return values;
  };
  const either = (): boolean => operandsOf('||', () => operandsOf('&&', term).every(Boolean)).some(Boolean);
  const term = (): boolean => {
    if (skip('!')) return !term();
    if (!skip('(')) return has(tokens[at++] ?? '');
    const value = either();
    skip(')');
    return value;
  };
  return either();
}
