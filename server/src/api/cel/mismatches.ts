// The API server type-checks each rule. This finds the faults for which the types of both sides are certain.
import { partsOf, type Expression, type Operation } from '../../syntax/cel/ast.js';
import type { CelType } from './types.js';
import type { Typing } from './typing.js';

/** An operation that CEL does not have, with its operands' types by their names in CEL. */
export interface Mismatch {
  readonly operation: Operation;
  readonly types: readonly string[];
}

const SCALARS: Readonly<Record<string, string>> = { boolean: 'bool', integer: 'int', number: 'double' };
const TESTS = /^(==|!=|<=?|>=?|in|&&|\|\||!)$/;
const QUANTIFIERS = /^(all|exists|exists_one|existsOne)$/;
const CONVERSIONS = /^(bool|int|uint|double|duration|timestamp)$/;
const NUMBER = /^(u?int|double)$/;
const TIME = /^(duration|timestamp)$/;

export class TypeCheck {
  readonly mismatches: Mismatch[] = [];
  /** That of the whole expression, where it is certain. */
  readonly type: string | undefined;

  constructor(
    private readonly typing: Typing,
    private readonly text: string,
  ) {
    this.type = this.visit(typing.root);
  }

  private visit(expression: Expression): string | undefined {
    const known = nameOf(this.typing.typeOf(expression));
    const parts = partsOf(expression).map((part) => this.visit(part));
    switch (expression.kind) {
      case 'literal':
        if (expression.type === 'number') return numberType(this.text.slice(expression.start, expression.end));
        return expression.type === 'bool' ? 'bool' : known;
      case 'operation':
        return this.operation(expression, parts) ?? known;
      case 'comprehension':
        return QUANTIFIERS.test(expression.name.text) ? 'bool' : known;
      case 'call': {
        const name = this.typing.functionOf(expression)?.name ?? '';
        return name === 'size' ? 'int' : name === 'has' ? 'bool' : CONVERSIONS.test(name) ? name : known;
      }
      default:
        return known;
    }
  }

  private operation(operation: Operation, operands: readonly (string | undefined)[]): string | undefined {
    const { operator } = operation;
    const [left, right] = operands;
    const conditions = operator === '?:' ? [left] : /^(&&|\|\||!)$/.test(operator) ? operands : [];
    const wrong = conditions.find((type) => type && type !== 'bool');
    if (wrong) this.mismatches.push({ operation, types: [wrong] });
    else if (left && right && !takes(operator, left, right)) this.mismatches.push({ operation, types: [left, right] });
    if (TESTS.test(operator)) return 'bool';
    return /^[-+*/%]$/.test(operator) && left === right && NUMBER.test(left ?? '') ? left : undefined;
  }
}

function takes(operator: string, left: string, right: string): boolean {
  if (operator === 'in') return right === 'list' || right === 'map';
  if (/^[<>]/.test(operator)) return left === right || (NUMBER.test(left) && NUMBER.test(right));
  if (operator === '+' || operator === '-') return left === right || (TIME.test(left) && TIME.test(right));
  return left === right || !/^(==|!=|[*/%])$/.test(operator);
}

function nameOf({ kind, schema }: CelType): string | undefined {
  if (kind !== 'scalar') return ['dyn', 'hidden', 'unknown'].includes(kind) ? undefined : kind;
  if (schema?.type !== 'string') return SCALARS[schema?.type ?? ''];
  return schema.get('format') === 'duration' ? 'duration' : 'timestamp';
}

function numberType(literal: string): string {
  return /u$/i.test(literal) ? 'uint' : /^[^x]*[.e]/i.test(literal) ? 'double' : 'int';
}
