import type { Span } from '../syntax/span.js';
import type { Location } from '../workspace/source-file.js';

/** Gives the target of a Markdown link. */
export type LinkTo = (location: Location) => string;

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

export interface Suggestion {
  readonly label: string;
  readonly kind: 'marker' | 'argument' | 'value' | 'field' | 'function';
  /** What is inserted, if that is not the label. */
  readonly text?: string;
  /** The same with tab stops, for an editor that has them. */
  readonly snippet?: string;
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
}

/** Suggestions for one span of text, best first. */
export interface Completion {
  readonly span: Span;
  readonly suggestions: readonly Suggestion[];
}

export function literalInSnippet(text: string): string {
  return text.replace(/[\\$}]/g, '\\$&');
}
