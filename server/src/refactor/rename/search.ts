import { clientPlural } from '../../catalog/plurals.js';
import { wordAround } from '../../syntax/go/words.js';
import { memoize } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { wordsOf, type KindNames } from '../spelling.js';
import { matchesIn } from './regions.js';

const GAP = '[-_ ]?';

/** Scans each file once for the old name, so that no pass has to go through a large manifest again. */
export class Search {
  /** What every form of the name starts with, even with its last word cut short. */
  readonly stem: RegExp;
  /** The whole name, singular or plural, in any case and with or without separators between its words. */
  readonly whole: RegExp;

  constructor({ name, plural }: KindNames) {
    const words = wordsOf(name);
    const last = words.pop() ?? '';
    const start = words.length > 0 && last.length > 4 ? last.slice(0, 4) : last.replace(/(?<=.)(y|fe?)$/, '');
    const stem = [...words, start].join(GAP);
    this.stem = new RegExp(new RegExp(`^${stem}`, 'i').test(plural) ? stem : `${stem}|${plural}`, 'gi');
    this.whole = new RegExp(
      [plural, ...[clientPlural(name), name].map((form) => wordsOf(form).join(GAP))].join('|'),
      'gi',
    );
  }

  readonly stemsIn = memoize((file: SourceFile) => matchesIn(file, this.stem));

  /** The identifiers that hold the stem and are wanted. */
  wordsIn(file: SourceFile, wanted: { has(word: string): boolean }): Span[] {
    return this.allWordsIn(file).filter(({ start, end }) => wanted.has(file.text.slice(start, end)));
  }

  /** The matches of a pattern that start with the stem. */
  matchesIn(file: SourceFile, pattern: RegExp): Span[] {
    const sticky = new RegExp(pattern, pattern.flags.replace('g', 'y'));
    return this.stemsIn(file).flatMap(({ start }) => {
      sticky.lastIndex = start;
      return sticky.test(file.text) ? [{ start, end: sticky.lastIndex }] : [];
    });
  }

  private readonly allWordsIn = memoize((file: SourceFile) =>
    this.stemsIn(file)
      .map((stem) => wordAround(file.text, stem))
      .filter((word, index, words) => word.start !== words[index - 1]?.start),
  );
}
