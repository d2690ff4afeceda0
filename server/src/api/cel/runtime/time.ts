import { fail, integer, unsupported, type Boxed, type Value } from './values.js';

export const SECOND = 10n ** 9n;
const MILLISECOND = 10n ** 6n;
const UNITS: Readonly<Record<string, bigint>> = {
  h: 3600n * SECOND,
  m: 60n * SECOND,
  s: SECOND,
  ms: MILLISECOND,
  ns: 1n,
};
const DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[uµμm]?s|m|h))+)$/;
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)T(\d\d?:[0-5]\d:[0-5]\d)(?:[.,](\d+))?(?:Z|([-+])(\d\d):(\d\d))$/;
const DAY_MILLISECONDS = 86_400_000;

/** A decimal number times a whole unit, rounded down. */
export function scaled(decimal: string, unit: bigint): bigint {
  const [whole = '', fraction = ''] = decimal.split('.');
  return (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
}

export function durationIn(text: string): Value {
  if (!DURATION.test(text)) fail(`${JSON.stringify(text)} is not a duration`);
  const parts = [...text.matchAll(/([\d.]+)([^\d.]+)/g)].map(([, count = '', unit = '']) =>
    scaled(count, UNITS[unit] ?? 1000n),
  );
  return integer('duration', parts.reduce((a, b) => a + b, 0n) * (text.startsWith('-') ? -1n : 1n));
}

export function timestampIn(text: string): Value {
  const [, day = '', time = '', fraction = '', sign, hours = '0', minutes = '0'] = TIMESTAMP.exec(text) ?? [];
  const date = new Date(`${day}T${time.padStart(8, '0')}Z`);
  // JavaScript takes 30 February for a day in March.
  if (!date.toJSON()?.startsWith(day)) fail(`${JSON.stringify(text)} is not a timestamp`);
  const offset = (BigInt(hours) * 60n + BigInt(minutes)) * 60n * SECOND * (sign === '-' ? -1n : 1n);
  return integer('timestamp', BigInt(date.getTime()) * MILLISECOND + scaled(`0.${fraction}`, SECOND) - offset);
}

const PARTS: Readonly<Record<string, (date: Date) => number>> = {
  FullYear: (date) => date.getUTCFullYear(),
  Month: (date) => date.getUTCMonth(),
  Date: (date) => date.getUTCDate(),
  DayOfMonth: (date) => date.getUTCDate() - 1,
  DayOfWeek: (date) => date.getUTCDay(),
  DayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_MILLISECONDS,
  Hours: (date) => date.getUTCHours(),
  Minutes: (date) => date.getUTCMinutes(),
  Seconds: (date) => date.getUTCSeconds(),
  Milliseconds: (date) => date.getUTCMilliseconds(),
};
const UNITS_BY_PART: Readonly<Record<string, string>> = { Hours: 'h', Minutes: 'm', Seconds: 's', Milliseconds: 'ms' };

export const TIME_FUNCTIONS = Object.fromEntries(
  Object.entries(PARTS).map(([part, partOf]) => [
    `.get${part}`,
    ({ kind, content }: Boxed<bigint>, zone = 'UTC'): Value => {
      if (kind === 'duration') return content / (UNITS[UNITS_BY_PART[part] ?? ''] ?? 1n);
      if (zone !== 'UTC') unsupported('time zones');
      return BigInt(partOf(new Date(Number(content / MILLISECOND))));
    },
  ]),
);
