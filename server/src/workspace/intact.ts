// Parsers read what they can of a broken file, which suits an editor. A write must not build on such a reading.
import type { Span } from '../base/span.js';
import { parseYaml } from '../syntax/yaml.js';
import { placeAt } from './place.js';
import type { SourceFile } from './source-file.js';
import { WriteError } from './write.js';

const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |\r?$)/m;

/** A larger file is checked for syntax errors only in the parts that have to be understood. */
export const MAX_CHECKED_LENGTH = 32_000;

/** Why nothing may be derived from a file, as a sentence without its full stop. Parses all of a Go file. */
export function whyBroken(file: SourceFile): string | undefined {
  if (file.problem) return `${file.path} ${file.problem}`;
  const conflict = conflictIn(file);
  const error = conflict ? undefined : syntaxErrorIn(file);
  return error ? `${placeIn(file, error.start)} has a syntax error` : conflict;
}

function syntaxErrorIn(file: SourceFile): Span | undefined {
  if (file.isGo) return file.go.unclosed ?? file.go.sections.find(({ parsed }) => parsed.error)?.parsed.error;
  const isPlainYaml = file.isYaml && file.text.length <= MAX_CHECKED_LENGTH && !mayBeTemplate(file);
  return isPlainYaml ? parseYaml(file.text).error : undefined;
}

/** A template can render well and still be no YAML with every branch left in. */
export function mayBeTemplate(file: SourceFile): boolean {
  return file.includes('{{') || file.includes('{%');
}

export function conflictMarkerIn(file: SourceFile): Span | undefined {
  const start = file.includes('<<<<<<<') || file.includes('>>>>>>>') ? file.text.search(CONFLICT_MARKER) : -1;
  return start < 0 ? undefined : { start, end: start + '<<<<<<<'.length };
}

/** The part of `whyBroken` that needs no parsing. */
export function conflictIn(file: SourceFile): string | undefined {
  const marker = conflictMarkerIn(file);
  return marker && `${placeIn(file, marker.start)} has a merge conflict marker`;
}

/** For a rename, which edits too many files to parse each whole. A document may quote such a marker. */
export function assertNoConflict(files: Iterable<SourceFile>): void {
  assertIntact([...files].filter((file) => (file.isGo || file.isYaml) && conflictIn(file)));
}

/** For the files that a write edits. Generated Go is large, and a syntax error in it misleads no edit. */
export function assertEditable(files: Iterable<SourceFile>): void {
  assertIntact([...files].filter((file) => !(file.isGo && file.isGenerated) || conflictIn(file)));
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
