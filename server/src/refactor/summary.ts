import type { Location } from '../workspace/source-file.js';

/** A sentence, or a heading over a list. */
export interface Note {
  readonly text: string;
  readonly items?: readonly string[];
}

/** A place that a person has to change or to look at. */
export interface PlaceToReview extends Location {
  /** A code for programs. */
  readonly reason: string;
  readonly title: string;
}

/** What a refactoring tells its user, whichever it is. */
export interface Summary {
  readonly headline: string;
  /** What to do next. */
  readonly next: readonly string[];
  /** What nobody should miss. */
  readonly notes: readonly Note[];
  readonly changed: readonly { readonly layer: string; readonly details: readonly string[] }[];
  /** What only the full text has. */
  readonly details: readonly Note[];
  readonly review: readonly PlaceToReview[];
  /** `review` as lines for a terminal or a log, unless the notes and details name those places. */
  readonly listing?: readonly string[];
  /** Whether part of the work is left undone. */
  readonly isPartial: boolean;
}

/** A heading over a list, or nothing if the list is empty. */
export function listed(text: string, items: readonly string[]): Note[] {
  return items.length > 0 ? [{ text, items }] : [];
}

/** The part of a summary that nobody should miss. */
export function briefLines({ headline, next, notes }: Summary): string[] {
  return [headline, ...next, ...notes.flatMap(linesOf)];
}

export function summaryLines(summary: Summary): string[] {
  const width = Math.max(...summary.changed.map(({ layer }) => layer.length));
  const rows = summary.changed.flatMap(({ layer, details }) =>
    details.map((detail, index) => `${(index > 0 ? '' : layer).padEnd(width)}  ${detail}`),
  );
  const sections = [...listed('Changes by layer:', rows), ...summary.details];
  return [...briefLines(summary), ...sections.flatMap((section) => ['', ...linesOf(section)])];
}

function linesOf({ text, items = [] }: Note): string[] {
  return [text, ...items.map((item) => `  ${item}`)];
}
