const DIGITS = String.raw`\d(?:_?\d)*`;
const HEX_DIGITS = String.raw`[\da-f](?:_?[\da-f])*`;
const DECIMAL = String.raw`(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?`;
const HEX_FLOAT = String.raw`0x(?:_?${HEX_DIGITS}(?:\.(?:${HEX_DIGITS})?)?|\.${HEX_DIGITS})p[+-]?${DIGITS}`;

const INTEGER_LITERAL = /^(?:[1-9](?:_?\d)*|0(?:_?[0-7])*|0o(?:_?[0-7])+|0b(?:_?[01])+|0x(?:_?[\da-f])+)$/i;
const FLOAT = new RegExp(`^[+-]?(?:${DECIMAL}|${HEX_FLOAT})$`, 'i');

/** Byte escapes match as a run, because several may spell one UTF-8 character. */
export const ESCAPES = /(?:\\x[\da-fA-F]{2}|\\[0-7]{3})+|\\u[\da-fA-F]{4}|\\U[\da-fA-F]{8}|\\[^]?/g;

/** Go replaces each byte of a broken sequence, where JavaScript would replace the sequence once. */
const UTF8_OR_STRAY_BYTE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  '\\a': '\x07',
  '\\b': '\b',
  '\\f': '\f',
  '\\n': '\n',
  '\\r': '\r',
  '\\t': '\t',
  '\\v': '\v',
  '\\\\': '\\',
  '\\"': '"',
};

/** Which kind of Go literal the unsigned text is, if it is one. */
export function numberKind(text: string): 'integer' | 'float' | undefined {
  if (INTEGER_LITERAL.test(text)) return 'integer';
  return FLOAT.test(text) && /[.ep]/i.test(text) ? 'float' : undefined;
}

/** A signed 64-bit decimal integer, as Go's `strconv.Atoi` takes it. */
export function decimalInteger(text: string): number | undefined {
  return /^[+-]?\d+$/.test(text) ? within64Bits(BigInt(text)) : undefined;
}

/** A signed 64-bit integer whose prefix gives its base. */
export function prefixedInteger(text: string): number | undefined {
  const digits = text.replace(/^[+-]/, '');
  if (!INTEGER_LITERAL.test(digits)) return undefined;
  const magnitude = BigInt(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  return within64Bits(text.startsWith('-') ? -magnitude : magnitude);
}

function within64Bits(value: bigint): number | undefined {
  return BigInt.asIntN(64, value) === value ? Number(value) : undefined;
}

/** A number as Go's `strconv.ParseFloat` takes it. */
export function floatingPoint(text: string): number | undefined {
  if (/^nan$/i.test(text)) return NaN;
  const sign = text.startsWith('-') ? -1 : 1;
  if (/^[+-]?inf(inity)?$/i.test(text)) return sign * Infinity;
  if (!FLOAT.test(text)) return undefined;
  const digits = text.replace(/^[+-]|_/g, '');
  const magnitude = /^0x/i.test(digits) ? hexFloat(digits) : Number(digits);
  return Number.isFinite(magnitude) ? sign * magnitude : undefined;
}

function hexFloat(text: string): number {
  const [mantissa = '', exponent] = text.slice(2).split(/p/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  return parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
}

/** Whether a match of `ESCAPES` has the form of a Go escape. Its value may still be out of range. */
export function isEscapeForm(escape: string): boolean {
  return escape.length > 2 || escape in SHORT_ESCAPES;
}

/** The characters that a match of `ESCAPES` stands for, unless Go refuses it. */
export function unescapeGo(escape: string): string | undefined {
  if (escape.length <= 2) return SHORT_ESCAPES[escape];
  if (/^\\u/i.test(escape)) {
    const code = parseInt(escape.slice(2), 16);
    return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? undefined : String.fromCodePoint(code);
  }
  const bytes = escape
    .split('\\')
    .slice(1)
    .map((byte) => (byte.startsWith('x') ? parseInt(byte.slice(1), 16) : parseInt(byte, 8)));
  if (bytes.some((byte) => byte > 0xff)) return undefined;
  return String.fromCharCode(...bytes).replace(UTF8_OR_STRAY_BYTE, (run) => Buffer.from(run, 'latin1').toString());
}
