import { posix } from 'node:path';
import { spanOf } from '../syntax/markers/source.js';
import type { Source } from '../syntax/markers/types.js';
import { touches, type Span } from '../base/span.js';
import type { Location } from '../workspace/source-file.js';
import { code, escaped, link, paragraphs } from './markdown.js';
import { matching } from './matching.js';

/** Gives the target of a Markdown link. */
export type LinkTo = (location: Location) => string | undefined;

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

export interface Suggestion {
  readonly label: string;
  readonly kind: 'marker' | 'argument' | 'value' | 'field' | 'variable' | 'function';
  /** What is inserted, if that is not the label. */
  readonly text?: string;
  /** The same with tab stops, for an editor that has them. */
  readonly snippet?: string;
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
  readonly declaredAt?: Location;
  /** Other words that find it, in lower case. */
  readonly keywords?: readonly string[];
}

/** Suggestions for one span of text, best first. */
export interface Completion {
  readonly span: Span;
  readonly suggestions: readonly Suggestion[];
}

/** All that could stand in place of a word. Completion narrows it down, and hover looks the word up in it. */
export interface Choices {
  readonly word: Source;
  readonly suggestions: readonly Suggestion[];
}

export function completionFrom(choices: Choices | undefined, offset: number): Completion | undefined {
  if (!choices || !touches(spanOf(choices.word), offset)) return undefined;
  const { word, suggestions } = choices;
  const distinct = new Map(suggestions.toReversed().map((suggestion) => [suggestion.label, suggestion]));
  const firsts = suggestions.filter((suggestion) => distinct.get(suggestion.label) === suggestion);
  return { span: spanOf(word), suggestions: matching(firsts, word.text.slice(0, offset - word.offset)) };
}

/** What the word stands for, if it is one of the choices and there is more to say than that. */
export function meaningOf({ word, suggestions }: Choices, linkTo: LinkTo): string | undefined {
  const found = suggestions.find(({ label }) => label === word.text);
  if (!found?.detail && !found?.documentation) return undefined;
  const { label, detail, documentation, declaredAt } = found;
  const heading = [
    code(label),
    detail && escaped(detail),
    declaredAt && link(posix.basename(declaredAt.file.path), linkTo(declaredAt)),
  ];
  return paragraphs(heading.filter(Boolean).join(' · '), documentation);
}
