import type { Literal } from './ast.js';

type Constant = Pick<Literal, 'type' | 'value'>;

export const CONSTANTS: ReadonlyMap<string, Constant> = new Map<string, Constant>([
  ['true', { type: 'bool', value: true }],
  ['false', { type: 'bool', value: false }],
  ['null', { type: 'null', value: null }],
]);

/** Undefined for one that is too large for its type. */
export function numberOf(sign: string, digits: string): Constant | undefined {
  if (/^[^x]*[.e]/i.test(digits)) {
    const value = Number(sign + digits);
    return Number.isFinite(value) ? { type: 'double', value } : undefined;
  }
  const isUnsigned = /u$/i.test(digits);
  const value = BigInt(isUnsigned ? digits.slice(0, -1) : digits) * (sign ? -1n : 1n);
  const fitted = isUnsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
  return fitted === value ? { type: isUnsigned ? 'uint' : 'int', value } : undefined;
}
