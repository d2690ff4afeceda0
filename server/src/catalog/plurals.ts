import { memoizeRecent } from '../base/memoize.js';
import { pluralWords, type Inflection } from './plural-words.js';

/** The plural that gengo's generators give a Kind, with its case kept. Only the last letters count. */
export function clientPlural(kind: string): string {
  if (kind.length < 2) return kind;
  if (/(?:[sxz]|[cs]h)$/.test(kind)) return `${kind}es`;
  if (/[b-df-hj-np-tv-z]y$/.test(kind)) return `${kind.slice(0, -1)}ies`;
  return /fe?$/.test(kind) ? kind.replace(/fe?$/, 'ves') : `${kind}s`;
}

/** The plural that controller-gen gives a Kind with no `path=`: the English plural of its last word, in lower case. */
export const crdPlural = memoizeRecent((kind: string): string => englishPlural(kind).toLowerCase());

function englishPlural(kind: string): string {
  const { words, plurals, endings } = pluralWords();
  const word = lastWord(kind);
  if (word === '') return '';
  if (plurals.has(word.toLowerCase()) || kind === 'IDs') return kind;
  const plural = words.get(word.toLowerCase()) ?? inflect(word, endings);
  if (plural === undefined) return `${kind}${/s$/i.test(word) ? '' : 's'}`;
  // An acronym is matched in capitals. Written otherwise it is not found in the Kind, and so comes out twice.
  return (kind.endsWith(word) ? kind.slice(0, -word.length) : kind) + plural;
}

function inflect(word: string, endings: readonly Inflection[]): string | undefined {
  for (const { singular, plural } of endings) {
    if (word.endsWith(plural)) return word;
    if (word.endsWith(singular)) return word.slice(0, -singular.length) + plural;
  }
  return undefined;
}

/** A word starts at an underscore, and at a capital that follows anything but a capital or completes an acronym. */
function lastWord(kind: string): string {
  const { acronyms } = pluralWords();
  const isAcronym = (text: string): boolean => acronyms.has(text.toUpperCase());
  if (isAcronym(kind)) return kind.toUpperCase();
  let word = '';
  for (const character of kind.replace(/_+$/, '')) {
    const startsWord = /\p{Lu}/u.test(character) && (!/\p{Lu}$/u.test(word) || isAcronym(word));
    word = startsWord || character === '_' ? character : word + character;
  }
  word = word.replace(/^_/, '');
  return isAcronym(word) ? word.toUpperCase() : word;
}
