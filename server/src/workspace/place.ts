import type { Location } from './source-file.js';

/** `path:line`, for a message. */
export function placeAt({ file, span }: Location): string {
  return `${file.path}:${file.lines.positionAt(span.start).line + 1}`;
}
