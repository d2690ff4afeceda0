import { withLineEndingsOf, withLineFeeds } from '../base/line-endings.js';
import { lineBreaksBetween } from '../syntax/go/comments.js';
import { parses, type Gofmt } from '../syntax/go/gofmt.js';
import { blocksIn, LONG_DECLARATION } from '../syntax/go/outline.js';
import { contains, lineAround, outermost, type Span } from '../base/span.js';
import type { Steps } from '../base/steps.js';
import { MAX_CHECKED_LENGTH } from '../workspace/intact.js';
import type { SourceFile } from '../workspace/source-file.js';
import { PlanRefusal } from './refusal.js';
import { applied, type TextEdit } from './text-edit.js';

/** A generator writes such a function on one line, which gofmt breaks only if the names in it are long. */
const BROKEN_LITERAL = /^(\t+func\(.*\{)\n\t+(.*)\n\t+\},$/gm;

export interface Reformatted {
  readonly edits: readonly TextEdit[];
  /** Lines that gofmt had to break, and would not join again. */
  readonly broken: readonly Span[];
}

/** Adds what gofmt would do to edits in source order. Code that was not formatted before is left as it is. */
export function* reformatted(file: SourceFile, edits: readonly TextEdit[], gofmt: Gofmt): Steps<Reformatted> {
  const { text } = file;
  const format = (source: string, start = 0, linesAdded = 0): string => {
    try {
      return gofmt(source);
    } catch (error) {
      const [, line = '1', message = String(error)] = /^(\d+):\d+: (.*)/.exec((error as Error).message) ?? [];
      const place = `${file.path}:${file.lines.positionAt(start).line + Number(line) - linesAdded}`;
      throw new PlanRefusal(`${place} must change, but cannot be parsed: ${message}.`);
    }
  };
  const isSuspect = file.go.unclosed ?? (text.length <= MAX_CHECKED_LENGTH && !file.isGenerated);
  if (isSuspect) yield parses(text, gofmt) || format(text);

  const broken: Span[] = [];
  let result = edits;
  for (const run of runsOf(file)) {
    const moving = edits.filter((edit) => contains(run, edit.span) && mayChangeLayout(file, edit));
    for (const part of partsOf(text, run, moving)) {
      const inside = edits.filter((edit) => contains(part, edit.span));
      const before = text.slice(part.start, part.end);
      const edited = applied(text, inside, part);
      const { head, tail } = frameOf(before, part.depth);
      const formatLines = (source: string): string => {
        const unix = withLineFeeds(source);
        const joined = file.isGenerated ? unix.replace(BROKEN_LITERAL, '$1 $2 },') : unix;
        const framed = format(head + joined + tail, part.start, head.split('\n').length - 1);
        const whole = framed.slice(head.length, framed.length - tail.length);
        const formatted = source.endsWith('\n') ? whole : whole.trimEnd();
        return withLineEndingsOf({ text: before }, formatted);
      };
      const after = formatLines(edited);
      yield;
      if (after === edited || formatLines(before) !== before) continue;
      if (!file.isGenerated && after.split('\n').length > edited.split('\n').length) broken.push(run);
      result = [...result.filter((edit) => !contains(part, edit.span)), ...editsBetween(file, part, after)];
    }
  }
  return { edits: result.toSorted((a, b) => a.span.start - b.span.start), broken };
}

/** Whole lines of declarations with no blank line between them: gofmt aligns nothing across two such runs. */
function runsOf({ text, go }: SourceFile): Span[] {
  const runs: { start: number; end: number }[] = [];
  for (const section of go.sections) {
    const end = Math.min(lineAround(text, section.end).end + 1, text.length);
    const last = runs.at(-1);
    if (last && (section.start < last.end || lineBreaksBetween(text, last.end, section.start) === 0)) last.end = end;
    else runs.push({ start: section.start, end });
  }
  return runs;
}

/** Whole lines that can be formatted alone: declarations, or statements that are indented by `depth` tabs. */
interface Part extends Span {
  readonly depth: number;
}

/** What must be formatted for these edits. In a long test, that is the closure around each. */
function partsOf(text: string, run: Span, edits: readonly TextEdit[]): Part[] {
  const blocks = edits.length > 0 && run.end - run.start > LONG_DECLARATION ? blocksIn(text, run) : [];
  const closures = blocks.flatMap(({ start, end }): Part | [] => {
    const [first, last] = [lineAround(text, start), lineAround(text, end)];
    const isClosure = first.end - start <= 1 && /\bfunc\([^(){}]*\) \{\r?$/.test(text.slice(first.start, first.end));
    return isClosure && /^\t*$/.test(text.slice(last.start, end))
      ? { start: first.end + 1, end: last.start, depth: end - last.start + 1 }
      : [];
  });
  return outermost(edits.map(({ span }) => closures.find((each) => contains(each, span)) ?? { ...run, depth: 0 }));
}

/** What makes a whole file of a part. gofmt sorts the imports of whole files only. */
function frameOf(source: string, depth: number): { head: string; tail: string } {
  const indents = Array.from({ length: depth }, (_, level) => '\t'.repeat(level));
  const opened = indents.map((indent) => (indent ? `${indent}{\n` : 'func _() {\n')).join('');
  const tail = indents.reduceRight((closed, indent) => `${closed}${indent}}\n`, '');
  return { head: source.startsWith('package') ? '' : `package p\n\n${opened}`, tail };
}

/** A name's length matters to gofmt in front of an aligned column and in a function on one line; its spelling, in imports. */
function mayChangeLayout(file: SourceFile, { span }: TextEdit): boolean {
  const line = lineAround(file.text, span.start);
  const [before, after] = [file.text.slice(line.start, span.start), file.text.slice(span.end, line.end)];
  if (/^\s*\/\//.test(before)) return false;
  if (
    file.go.sectionAt(span.start)?.keyword === 'import' ||
    /\/[/*]/.test(after) ||
    /\bfunc\b.*\{ .* \}/.test(before + after) ||
    (file.isGenerated && /^\t+func\(/.test(before))
  )
    return true;
  // A field, a constant or a variable in a group, with its type or its value after it. None has a dot in its name.
  const isDeclared = /^\s*[\w.*, ]*$/.test(before) && !/^\s*[\w.]+\.$/.test(before) && /^[\w, ]* +[^ {:]/.test(after);
  return (isDeclared || after.includes('`') || endsKey(after)) && !standsAlone(file.text, line);
}

/** A blank line or a comment ends gofmt's columns. */
function standsAlone(text: string, { start, end }: Span): boolean {
  const neighbours = start > 0 && end < text.length ? [lineAround(text, start - 1), lineAround(text, end + 1)] : [];
  return neighbours.filter((line) => /^\s*(\/\/|$)/.test(text.slice(line.start, line.end))).length === 2;
}

/** Whether the rest of a line has the colon of a key that has begun already, and not only those of literals inside it. */
function endsKey(rest: string): boolean {
  const outside = rest.replace(/\{[^{}]*(\}|$)/g, '()');
  return /^[^,]*[^ ]:\s|[)}\]]:\s/.test(`x${outside}`);
}

/** Line by line where no line was broken or joined, so that the edits stay small. */
function editsBetween(file: SourceFile, run: Span, after: string): TextEdit[] {
  const before = file.text.slice(run.start, run.end);
  const [oldLines, newLines] = [before.split('\n'), after.split('\n')];
  const pairs =
    oldLines.length === newLines.length ? oldLines.map((line, index) => [line, newLines[index]]) : [[before, after]];
  let next = run.start;
  return pairs.flatMap(([old = '', fresh = '']) => {
    const start = next;
    next += old.length + 1;
    if (old === fresh) return [];
    // Cut at spaces, so never inside a surrogate pair or a line ending.
    let [head, tail] = [0, 0];
    const limit = Math.min(old.length, fresh.length);
    for (let at = 0; at < limit && old[at] === fresh[at]; at++) if (/[ \t]/.test(old.charAt(at))) head = at + 1;
    for (let at = 1; at <= limit - head && old.at(-at) === fresh.at(-at); at++)
      if (/[ \r]/.test(old.at(-at) ?? '')) tail = at;
    const span = { start: start + head, end: start + old.length - tail };
    return [{ file, span, newText: fresh.slice(head, fresh.length - tail) }];
  });
}
