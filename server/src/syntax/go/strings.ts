const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The value of a Go string literal, given with its quotes. */
export function unquote(literal: string): string {
  const body = literal.slice(1, -1);
  if (literal.startsWith('`')) return body.replaceAll('\r', '');
  if (!body.includes('\\')) return body;
  return body.replace(
    /\\(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4}|[0-7]{3}|.)/gu,
    (_, escape: string) => {
      if (escape.length < 3) return ESCAPES[escape] ?? escape;
      return String.fromCodePoint(/^\d/.test(escape) ? parseInt(escape, 8) : parseInt(escape.slice(1), 16));
    },
  );
}
