// Parsers read what they can of a broken file, which suits an editor. A write must not build on such a reading.
import { placeAt } from './place.js';
import type { SourceFile } from './source-file.js';
import { WriteError } from './write.js';

const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |\r?$)/m;

/** Why nothing may be derived from a file, as a sentence without its full stop. Parses all of a Go file. */
export function whyBroken(file: SourceFile): string | undefined {
  if (file.problem) return `${file.path} ${file.problem}`;
  const conflict = conflictIn(file);
  if (conflict || !file.isGo) return conflict;
  const error = file.go.unclosed ?? file.go.sections.find(({ parsed }) => parsed.error)?.parsed.error;
  return error && `${placeIn(file, error.start)} has a syntax error`;
}

/** The part of `whyBroken` that needs no parsing. */
export function conflictIn(file: SourceFile): string | undefined {
  const offset = file.includes('<<<<<<<') || file.includes('>>>>>>>') ? file.text.search(CONFLICT_MARKER) : -1;
  return offset < 0 ? undefined : `${placeIn(file, offset)} has a merge conflict marker`;
}

/** Every write calls this with the files that it reads or changes, before it changes any. */
export function assertIntact(files: Iterable<SourceFile>): void {
  for (const file of files) {
    const cause = whyBroken(file);
    if (cause) throw new WriteError(`${cause}. Fix that first. No file was changed.`);
  }
}

function placeIn(file: SourceFile, offset: number): string {
  return placeAt({ file, span: { start: offset, end: offset } });
}
