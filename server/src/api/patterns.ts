import { RE2JS } from 're2js';
import { memoizeRecent } from '../base/memoize.js';

/** A pattern as Go's regexp package takes it: `test` if it compiles, `error` if Go refuses it, neither if too large to try. */
export interface CompiledPattern {
  /** Whether it matches anywhere in the text, which is how the API server applies a pattern. Takes linear time. */
  readonly test?: (text: string) => boolean;
  /** The first matches, as many as the limit allows. */
  readonly findAll?: (text: string, limit: number) => string[];
  readonly error?: string;
}

export const MAX_PATTERN_LENGTH = 10_000;

export const compilePattern = memoizeRecent((pattern: string): CompiledPattern => {
  if (pattern.length > MAX_PATTERN_LENGTH) return {};
  try {
    const compiled = RE2JS.compile(pattern);
    const findAll = (text: string, limit: number): string[] => {
      const found: string[] = [];
      for (const matcher = compiled.matcher(text); found.length < limit && matcher.find();)
        found.push(matcher.group() ?? '');
      return found;
    };
    return { test: (text) => compiled.matcher(text).find(), findAll };
  } catch (error) {
    const reason = /^error parsing regexp: ([^]*)/.exec((error as Error).message)?.[1];
    return reason ? { error: reason } : {};
  }
});
