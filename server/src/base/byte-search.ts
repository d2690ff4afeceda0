import { memoizeRecent } from './memoize.js';

/** The commoner characters of Go and YAML, commonest first. Any other counts as rarer than these. */
const BY_FREQUENCY = ' et\toirnascl\npduh.mf"g,:/yb()vPS}{kIwAxNTCOE-DR=M1FL[]jV_B0G32WK';
/** Node.js finds a needle of up to this length by its first byte, with `memchr`. A longer one costs a table for each call. */
const ANCHOR_LENGTH = 7;
/** A shorter anchor would be found too often. */
const SHORTEST_ANCHOR = 3;

const partsOf = memoizeRecent((needle: string) => {
  const whole = Buffer.from(needle);
  const rarityAt = (at: number): number => BY_FREQUENCY.indexOf(whole.toString('latin1', at, at + 1)) >>> 0;
  let offset = 0;
  for (let at = 1; at <= whole.length - SHORTEST_ANCHOR; at++) if (rarityAt(at) > rarityAt(offset)) offset = at;
  return { whole, offset, anchor: whole.subarray(offset, offset + ANCHOR_LENGTH) };
});

/** `bytes.includes(needle)`, but several times as fast where the answer is no: it looks for the needle's rarest part first. */
export function includesText(bytes: Buffer, needle: string): boolean {
  const { whole, offset, anchor } = partsOf(needle);
  const at = bytes.indexOf(anchor, offset);
  return at >= 0 && (anchor.length === whole.length || bytes.indexOf(whole, at - offset) >= 0);
}
