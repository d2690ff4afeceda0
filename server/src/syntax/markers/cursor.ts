import type { Span } from '../../base/span.js';
import { errorAt, partOf, spanOf, trimmed } from './source.js';
import type { MarkerError, MarkerErrorReason, Source } from './types.js';

/** A position in a marker's text, and the errors met on the way there. */
export class Cursor {
  constructor(
    readonly source: Source,
    /** A file offset. */
    public position = source.offset,
    readonly errors: MarkerError[] = [],
  ) {}

  /** The next UTF-16 unit, or nothing at the end. */
  get next(): string {
    return this.source.text.charAt(this.position - this.source.offset);
  }

  get rest(): Source {
    return partOf(this.source, this.position - this.source.offset);
  }

  /** Steps over a match of a sticky pattern and returns it. The text is empty when there is none. */
  take(pattern: RegExp): Source {
    pattern.lastIndex = this.position - this.source.offset;
    const taken = { text: pattern.exec(this.source.text)?.[0] ?? '', offset: this.position };
    this.position += taken.text.length;
    return taken;
  }

  skip(character: string): boolean {
    if (this.next !== character) return false;
    this.position++;
    return true;
  }

  fail(span: Span, reason: MarkerErrorReason, message: string): undefined {
    this.errors.push(errorAt(span, reason, message));
    return undefined;
  }

  /** Reports all the remaining text: as a comment if it is one, or else with the message. */
  failOnRest(message?: string): undefined {
    const rest = trimmed(this.rest);
    return /^(\/\/|\/\*|#)/.test(rest.text)
      ? this.fail(spanOf(rest), 'trailing-comment', 'This marker cannot be followed by such a comment on its line.')
      : this.fail(spanOf(rest), 'unexpected-text', message ?? `Unexpected text: ${rest.text}`);
  }
}
