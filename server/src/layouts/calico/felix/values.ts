// How Felix reads the text of a value.
import type { Parameter } from './parameter.js';

export interface Range {
  readonly min: number;
  readonly max: number;
}

/** What the types of a parameter and of its default are judged by. */
export type Parser = Pick<Parameter, 'type' | 'options'>;

const NANOSECONDS = { ns: 1, us: 1e3, µs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 } as const;
const DURATION_PART = /(\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h)/g;

/** In nanoseconds, for each type of parameter that is a duration. */
export const UNITS: ReadonlyMap<string, number> = new Map([
  ['seconds', NANOSECONDS.s],
  ['millis', NANOSECONDS.ms],
]);

export function booleanIn(text: string): boolean | undefined {
  return /^(true|1|yes|y|t)$/i.test(text) ? true : /^(false|0|no|n|f)$/i.test(text) ? false : undefined;
}

/** In any of Go's bases. */
export function integerIn(text: string): bigint | undefined {
  const [, sign, digits] = /^([-+]?)(0x\p{AHex}+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)$/iu.exec(text.replaceAll('_', '')) ?? [];
  return digits === undefined ? undefined : BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
}

export function floatIn(text: string): number | undefined {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

/** The nanoseconds of a text such as `1m30s`. */
export function durationIn(text: string): number | undefined {
  if (text === '' || text.replace(DURATION_PART, '') !== '') return undefined;
  const parts = [...text.matchAll(DURATION_PART)];
  return Math.round(parts.reduce((sum, [, count, unit]) => sum + Number(count) * NANOSECONDS[unit as 's'], 0));
}

/** As Go prints a `time.Duration`. */
export function durationText(nanoseconds: number): string {
  if (nanoseconds < 0) return `-${durationText(-nanoseconds)}`;
  const { h, m, s } = NANOSECONDS;
  const small = (['ms', 'µs', 'ns'] as const).find((unit) => nanoseconds < s && nanoseconds >= NANOSECONDS[unit]);
  if (small) return `${nanoseconds / NANOSECONDS[small]}${small}`;
  const hours = nanoseconds >= h ? `${Math.floor(nanoseconds / h)}h` : '';
  const minutes = nanoseconds >= m ? `${Math.floor((nanoseconds % h) / m)}m` : '';
  return `${hours}${minutes}${((nanoseconds % m) / s).toFixed(9).replace(/\.?0+$/, '') || 0}s`;
}

/** What an `int` or `seconds` parameter admits. A bound that is no number is NaN. */
export function rangesOf({ type, options }: Parser): Range[] {
  const bound = (text: string, absent: number): number =>
    text.trim() === '' ? absent : /^\s*[-+]?\d+\s*$/.test(text) ? Number(text) : NaN;
  const ranges = (type === 'int' || type === 'seconds' ? options : []).map((option) => {
    const [min = '', max = ''] = option.split(':');
    return { min: bound(min, -Infinity), max: bound(max, Infinity) };
  });
  return ranges.length > 0 ? ranges : [{ min: -Infinity, max: Infinity }];
}

export function optionFor({ options }: Parser, text: string): string | undefined {
  return options.findLast((option) => option.toLowerCase() === text.toLowerCase());
}

/** Completes "It is not …" for a text that Felix certainly refuses. */
export function whyRefused(parser: Parser, text: string): string | undefined {
  const { type } = parser;
  if (type === 'oneof') return optionFor(parser, text) === undefined ? 'one of the options' : undefined;
  if (type === 'bool' || type === '*bool') return booleanIn(text) === undefined ? 'a boolean' : undefined;
  const isInteger = ['int', 'int32', 'mark-bitmask'].includes(type);
  if (!isInteger && type !== 'float' && !UNITS.has(type)) return undefined;
  const value = isInteger ? integerIn(text) : floatIn(text);
  if (value === undefined) return isInteger ? 'an integer' : 'a number without a unit';
  const whole = Math.trunc(Number(value));
  return rangesOf(parser).every(({ min, max }) => whole < min || whole > max) ? 'within the range' : undefined;
}
