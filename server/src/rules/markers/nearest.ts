import { distance } from 'fastest-levenshtein';

export interface Nearest {
  readonly word: string;
  /** In edits, with case aside. Two letters swapped count as one. */
  readonly distance: number;
  /** Whether every other word is further off. */
  readonly isAlone: boolean;
}

export function nearestTo(text: string, words: readonly string[]): Nearest | undefined {
  const written = text.toLowerCase();
  const letters = (word: string): string => [...word].sort().join('');
  const ranked = words.map((word) => {
    const edits = distance(written, word.toLowerCase());
    return { word, distance: edits === 2 && letters(written) === letters(word.toLowerCase()) ? 1 : edits };
  });
  const [best, second] = ranked.sort((a, b) => a.distance - b.distance);
  return best && { ...best, isAlone: best.distance !== second?.distance };
}

/** The one word of which the text is plainly a slip. */
export function slipOf(text: string, words: readonly string[]): string | undefined {
  const near = words.filter(({ length }) => Math.abs(length - text.length) <= 1);
  const nearest = nearestTo(text, near);
  return nearest?.isAlone && nearest.distance <= (text.length > 3 ? 1 : 0) ? nearest.word : undefined;
}
