// What can be read off the two shapes of pattern that APIs mostly use. Of any other, only its text is known.

/** Such as `^(?i)(On|Off)?$`. */
const WORDS = /^(?:\(\?i\))?\^(?:\(\?i\))?\((?:\?:)?([\w|/ -]*)\)(\?)?\$$/;
/** Such as `^[a-z]{1,15}$`. */
const RUN = /^\^\[[^\]]+\]\{(\d+),(\d+)\}\$$/;

export interface PatternFacts {
  readonly pattern: string;
  readonly values?: readonly string[];
  readonly ignoresCase?: boolean;
  readonly minLength?: number;
  readonly maxLength?: number;
}

export function spelledOutBy(pattern: string): PatternFacts {
  const [, words, optional] = WORDS.exec(pattern) ?? [];
  if (words !== undefined)
    return { pattern, values: [...words.split('|'), ...(optional ? [''] : [])], ignoresCase: pattern.includes('(?i)') };
  const run = RUN.exec(pattern);
  return run ? { pattern, minLength: Number(run[1]), maxLength: Number(run[2]) } : { pattern };
}
