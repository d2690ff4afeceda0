import ignore, { type Ignore } from 'ignore';

interface IgnoreFile {
  /** Its directory and a slash, or nothing at the root. */
  readonly prefix: string;
  readonly patterns: () => Ignore;
  /** Passes every name that the last part of some pattern may match. Few do, and the full test is slow. */
  readonly candidates: RegExp;
}

/** The ignore files above a directory, innermost first. */
export type IgnoreRules = readonly IgnoreFile[];

/** No path is longer, and a regular expression cannot be much longer. */
const MAX_PATTERN_LENGTH = 4096;

export function ignoreFile(prefix: string, text: string): IgnoreFile {
  const lines = text.split(/\r?\n/).filter((line) => /^[^#]/.test(line) && line.length <= MAX_PATTERN_LENGTH);
  const names = lines.map((line) => {
    const name = /[^/]*(?=\/?$)/.exec(line.trim().replace(/^!/, ''))?.[0] ?? '';
    // Each further wildcard would multiply the backtracking.
    const parts = name.split(/[*?]+|\[.*\]|\\.?/);
    const literals = parts.length > 3 ? [...parts.slice(0, 2), ...parts.slice(-1)] : parts;
    return literals.map((literal) => literal.replace(/\W/g, '\\$&')).join('.*');
  });
  let patterns: Ignore | undefined;
  return {
    prefix,
    patterns: () => (patterns ??= ignore({ ignorecase: false }).add(lines)),
    candidates: new RegExp(`^(?:${names.join('|')})/?$`),
  };
}

/** For a path whose directory is not ignored. That of a directory ends in a slash. */
export function isIgnored(rules: IgnoreRules, path: string): boolean {
  const name = path.slice(path.lastIndexOf('/', path.length - 2) + 1);
  for (const { prefix, patterns, candidates } of rules) {
    if (!candidates.test(name)) continue;
    const { ignored, unignored } = patterns().test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
