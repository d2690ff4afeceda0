import { memoizeRecent } from '../../base/memoize.js';

/** Compares release numbers such as `v0.18.0`. A pre-release or pseudo-version counts as the release that it names. */
export function isAtLeast(version: string, minimum: string): boolean {
  return rank(version) >= rank(minimum);
}

/** A version that is not a release number, such as a branch name, ranks above all that are. */
const rank = memoizeRecent((version: string): number => {
  const parts = /^v?(\d+)\.(\d+)(?:\.(\d+))?/.exec(version);
  return parts ? Number(parts[1]) * 1e6 + Number(parts[2]) * 1e3 + Number(parts[3] ?? 0) : Infinity;
});

/** How controller-gen's grammar differs between its releases. */
export interface Dialect {
  readonly negativeNumbers: boolean;
  readonly fractions: boolean;
  /** Before this, a malformed number such as `08` is an error even inside a bare string. */
  readonly digitsAreText: boolean;
  /** Before this, `{}` is an empty list. */
  readonly emptyMaps: boolean;
  /** A bare string may hold a colon, and `10s` is a string instead of a broken number. */
  readonly lenientStrings: boolean;
}

export function dialectOf(version: string): Dialect {
  return {
    negativeNumbers: isAtLeast(version, 'v0.4.1'),
    fractions: isAtLeast(version, 'v0.9.0'),
    digitsAreText: isAtLeast(version, 'v0.12.0'),
    emptyMaps: isAtLeast(version, 'v0.14.0'),
    lenientStrings: isAtLeast(version, 'v0.22.0'),
  };
}
