import { withLineFeeds } from '../base/line-endings.js';
import type { Span } from '../base/span.js';
import type { SourceFile } from '../workspace/source-file.js';

/** Every generator of Go ends a file with a newline, which an editor may have taken off. */
export function lostFinalNewline({ isGo, text }: SourceFile, span?: Span): boolean {
  return isGo && !text.endsWith('\n') && (!span || (span.end === text.length && span.start < span.end));
}

/** A generated file, or a part of it, as its generator ends its lines. */
export function generatedTextOf(file: SourceFile, span?: Span): string {
  return withLineFeeds(file.text.slice(span?.start, span?.end)) + (lostFinalNewline(file, span) ? '\n' : '');
}
