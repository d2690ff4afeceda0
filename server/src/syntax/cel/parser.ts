import { memoizeRecent } from '../../base/memoize.js';
import { dottedName, type Aggregate, type CelError, type Expression, type Word } from './ast.js';
import { CONSTANTS, numberOf } from './literals.js';
import { expandMacro } from './macros.js';
import { tokenize, type Token } from './tokens.js';

export interface ParsedCel {
  /** After an error, what came before it, with every open bracket taken as closed. */
  readonly root: Expression;
  readonly error?: CelError;
  /** The limit for which it was not read. */
  readonly limit?: string;
}

/** Far beyond real rules, and far below what would exhaust the stack. A larger rule is not judged. */
const MAX_TOKENS = 2000;
const MAX_DEPTH = 100;

const PRECEDENCE = new Map(
  ['||', '&&', '< <= >= > == != in', '+ -', '* / %'].flatMap((level, index) =>
    level.split(' ').map((operator) => [operator, index] as const),
  ),
);
const KEYWORDS = new Set([...CONSTANTS.keys(), 'in']);

export const RESERVED_WORDS: ReadonlySet<string> = new Set([
  ...KEYWORDS,
  ...'as break const continue else for function if import let loop namespace package return var void while'.split(' '),
]);

/** Reads CEL as Kubernetes configures it, with optionals and two-variable comprehensions. */
export function parseCel(text: string): ParsedCel {
  const tokens = tokenize(text);
  if (tokens.length <= MAX_TOKENS && nestingOf(tokens) <= MAX_DEPTH) return new Parser(tokens, text.length).parse();
  const limit = `${MAX_TOKENS} tokens or ${MAX_DEPTH} levels`;
  return { root: { kind: 'missing', start: 0, end: text.length }, limit };
}

/** For rules, which are read again after each edit. */
export const parseRecentCel = memoizeRecent(parseCel);

function nestingOf(tokens: readonly Token[]): number {
  let [depth, deepest] = [0, 0];
  for (const { text } of tokens) {
    if ('([{'.includes(text)) deepest = Math.max(deepest, ++depth);
    else if (')]}'.includes(text)) depth--;
  }
  return deepest;
}

class Parser {
  private index = 0;
  /** The end of what has been read. */
  private end = 0;
  private error?: CelError;
  private readonly last: Token;

  constructor(
    private readonly tokens: readonly Token[],
    length: number,
  ) {
    this.last = { kind: 'end', text: '', start: length, end: length };
  }

  parse(): ParsedCel {
    const root = this.expression();
    if (this.next.kind !== 'end') this.expected('an operator such as && or ==');
    return { root, error: this.error };
  }

  private expression(): Expression {
    const { start } = this.next;
    const condition = this.binary(0);
    if (!this.accept('?')) return condition;
    const whenTrue = this.binary(0);
    this.expect(':');
    return this.operation(start, '?:', [condition, whenTrue, this.expression()]);
  }

  private binary(lowest: number): Expression {
    const { start } = this.next;
    for (let left = this.unary(); ;) {
      const level = PRECEDENCE.get(this.next.text);
      if (level === undefined || level < lowest) return left;
      left = this.operation(start, this.take().text, [left, this.binary(level + 1)]);
    }
  }

  private unary(): Expression {
    const { start, text } = this.next;
    if ((text !== '!' && text !== '-') || this.atSignedNumber) return this.member();
    let cancelled = true;
    while (this.accept(text)) cancelled = !cancelled;
    const operand = this.member();
    return cancelled ? operand : this.operation(start, text, [operand]);
  }

  private get atSignedNumber(): boolean {
    const after = this.tokens[this.index + 1];
    return this.next.text === '-' && after?.kind === 'number' && !/u$/i.test(after.text);
  }

  private member(): Expression {
    const { start } = this.next;
    for (let operand = this.primary(); ;) {
      if (this.accept('.')) {
        const optional = this.accept('?');
        const field = this.word('the name of a field', KEYWORDS);
        operand =
          !optional && this.accept('(')
            ? this.call(start, field, operand)
            : { kind: 'selection', start, end: this.end, operand, field, optional };
      } else if (this.accept('[')) {
        const operator = this.accept('?') ? '[?]' : '[]';
        const index = this.expression();
        this.expect(']');
        operand = this.operation(start, operator, [operand, index]);
      } else if (this.next.text === '{' && dottedName(operand) && this.take()) {
        const typeName = { text: dottedName(operand) ?? '', start, end: operand.end };
        const parts = this.elements('}', () => this.entry(() => void this.word('the name of a field', KEYWORDS)));
        operand = { kind: 'message', typeName, ...parts, start, end: this.end };
      } else return operand;
    }
  }

  private primary(): Expression {
    const { start } = this.next;
    const sign = this.atSignedNumber ? this.take().text : '';
    const { kind, text, end, value = '' } = this.next;
    const isText = kind === 'string' || kind === 'bytes';
    const literal = isText ? { type: kind, value } : kind === 'number' ? numberOf(sign, text) : CONSTANTS.get(text);
    if (literal && this.take()) return { kind: 'literal', ...literal, start, end };
    if (kind === 'number') this.error ??= { start, end, message: 'This number does not fit in 64 bits.' };
    if (this.accept('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    if (this.accept('['))
      return { kind: 'list', ...this.elements(']', () => [this.expression()]), start, end: this.end };
    if (this.accept('{')) {
      const parts = this.elements('}', () => this.entry(() => this.expression()));
      return { kind: 'map', ...parts, start, end: this.end };
    }
    this.accept('.');
    const name = this.word('a value', RESERVED_WORDS);
    if (name.text === '') return { kind: 'missing', start: name.start, end: name.end };
    return this.accept('(') ? this.call(start, name) : { kind: 'variable', ...name };
  }

  private call(start: number, name: Word, target?: Expression): Expression {
    const args: Expression[] = [];
    if (this.next.text !== ')') {
      do args.push(this.expression());
      while (this.accept(','));
    }
    this.expect(')');
    return expandMacro({ kind: 'call', start, end: this.end, target, name, args }, (error) => (this.error ??= error));
  }

  /** Each may be marked optional, and a comma may end them, even when there are none. */
  private elements(closing: string, read: () => Expression[]): Pick<Aggregate, 'parts' | 'optionals'> {
    const parts: Expression[] = [];
    const optionals = new Set<Expression>();
    if (!this.accept(',')) {
      while (this.next.text !== closing) {
        const isOptional = this.accept('?');
        parts.push(...read());
        if (isOptional) optionals.add(parts.at(-1)!);
        if (!this.accept(',')) break;
      }
    }
    this.expect(closing);
    return { parts, optionals };
  }

  private entry(readKey: () => Expression | undefined): Expression[] {
    const key = readKey();
    this.expect(':');
    return [...(key ? [key] : []), this.expression()];
  }

  private operation(start: number, operator: string, operands: Expression[]): Expression {
    return { kind: 'operation', start, end: this.end, operator, operands };
  }

  private word(description: string, forbidden: ReadonlySet<string>): Word {
    const { kind, text, start, end } = this.next;
    if (kind === 'word' && !forbidden.has(text) && this.take()) return { text: text.replaceAll('`', ''), start, end };
    if (kind !== 'word') this.expected(description);
    else this.error ??= { start, end, message: `CEL reserves ${text}. A field of that name is self.__${text}__.` };
    return { text: '', start, end: start };
  }

  /** After an error there is nothing more to read, so that every loop ends. */
  private get next(): Token {
    return (!this.error && this.tokens[this.index]) || this.last;
  }

  private take(): Token {
    const token = this.next;
    this.index++;
    this.end = token.end;
    return token;
  }

  private accept(text: string): boolean {
    return this.next.text === text && Boolean(this.take());
  }

  private expect(text: string): void {
    if (!this.accept(text)) this.expected(text);
  }

  private expected(description: string): void {
    const found = this.next;
    const { start, end } = found.kind === 'end' ? (this.tokens.at(-1) ?? found) : found;
    const instead = found.kind === 'end' ? 'but the expression ends here' : `not ${found.text}`;
    this.error ??= found.error ?? { start, end, message: `Expected ${description}, ${instead}.` };
  }
}
