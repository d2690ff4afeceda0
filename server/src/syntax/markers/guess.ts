import type { Tokens } from './tokens.js';

export type ValueKind = 'string' | 'integer' | 'number' | 'boolean' | 'map' | 'any' | { readonly listOf: ValueKind };

/** Deeper braces are read as text, so that no input can exhaust the stack. */
const MAX_DEPTH = 32;

/** The kind that controller-gen gives an untyped value. Outside a list, a `;` before the next comma makes it a list. */
export function guessKind(tokens: Tokens, inList: boolean): ValueKind {
  const kind = guessFromStart(tokens.lookahead(), 0);
  return !inList && semicolonComesFirst(tokens.lookahead()) ? { listOf: kind } : kind;
}

function semicolonComesFirst(ahead: Tokens): boolean {
  for (;;) {
    const { text } = ahead.token();
    if (text === ';') return true;
    if (text === ',' || text === '') return false;
  }
}

function guessFromStart(ahead: Tokens, depth: number): ValueKind {
  const first = ahead.peek();
  if (first === '"' || first === '`' || depth > MAX_DEPTH) return 'string';
  return ahead.skip('{') ? guessInBraces(ahead, depth) : guessScalar(ahead);
}

/** A list takes the kind of its first item. */
function guessInBraces(ahead: Tokens, depth: number): ValueKind {
  const isEmptyMap = ahead.peek() === '}' && ahead.dialect.emptyMaps;
  const item = guessFromStart(ahead.lookahead(), depth + 1);
  if (item !== 'string') return { listOf: item };
  ahead.string(true);
  return ahead.token().text === ':' || isEmptyMap ? 'map' : { listOf: item };
}

function guessScalar(ahead: Tokens): ValueKind {
  let token = ahead.token();
  if (token.text === 'true' || token.text === 'false') return 'boolean';
  if (token.text === '-' && ahead.dialect.negativeNumbers) token = ahead.token();
  if (token.kind !== 'integer' && token.kind !== 'float') return 'string';
  const standsAlone = ahead.errors.length === 0 && ['', ',', ';', '}'].includes(ahead.peek());
  if (ahead.dialect.lenientStrings && !standsAlone) return 'string';
  return token.kind === 'integer' ? 'integer' : 'number';
}
