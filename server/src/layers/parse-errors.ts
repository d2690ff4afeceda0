import type { Section } from '../syntax/go/file.js';
import { groupBy } from '../base/group-by.js';
import { accumulate, replay, traced } from '../base/trace.js';
import type { Yaml } from '../syntax/yaml.js';
import { conflictMarkerIn, mayBeTemplate } from '../workspace/intact.js';
import { isTestData } from '../workspace/requested.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Remark } from './layer.js';

export interface ParseError extends Remark {
  /** False where only our grammar objects, which may just be older than the code. */
  readonly certain: boolean;
}

/** What keeps a file, or the given declarations of it, from being understood. */
export function parseErrorOf(file: SourceFile, sections: readonly Section[]): ParseError | undefined {
  if (file.problem) return { file, span: { start: 0, end: 0 }, message: `This file ${file.problem}`, certain: true };
  const conflict = conflictMarkerIn(file);
  if (conflict) return { file, span: conflict, message: 'This is a merge conflict marker', certain: true };
  if (!file.isGo) return undefined;
  if (file.go.unclosed)
    return { file, span: file.go.unclosed, message: 'This bracket, quote or comment is unmatched', certain: true };
  const broken = sections.find((section) => section.parsed.error);
  const error = broken?.parsed.error;
  // What Go adds to its grammar is hardly ever in a type, and an unread type must not let `check` pass.
  const certain = broken?.keyword === 'type' && !isTestData(file.path);
  return error && { file, span: error, message: `This declaration ${error.problem}`, certain };
}

export function yamlParseError(file: SourceFile, error: Yaml['error']): ParseError | undefined {
  return error && !conflictMarkerIn(file)
    ? { file, span: error, message: `This cannot be read as YAML (${error.message})`, certain: !mayBeTemplate(file) }
    : parseErrorOf(file, []);
}

/** Whatever the running computation goes into was read from a broken file. */
export function noteParseError(error: ParseError | undefined): void {
  if (error) accumulate(error);
}

/** A result, and the parse errors that it was read from, however much of it was remembered. */
export function withParseErrors<T>(compute: () => T): { value: T; parseErrors: ParseError[] } {
  const { value, trace } = traced(compute, undefined);
  replay(trace);
  return { value, parseErrors: [...(trace?.accumulated ?? [])] as ParseError[] };
}

/** The first in each file. */
export function firstParseErrors(errors: readonly ParseError[]): ParseError[] {
  const byFile = groupBy(errors, ({ file }) => file);
  return [...byFile.values()].map((own) => own.reduce((a, b) => (b.span.start < a.span.start ? b : a)));
}
