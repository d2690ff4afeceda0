import { lineAround, type Span } from '../base/span.js';
import { pathAfter } from '../workspace/moves.js';
import type { SourceFile } from '../workspace/source-file.js';
import { savedText, type ChangeSet } from './change-set.js';
import { applied, type TextEdit } from './text-edit.js';

const CONTEXT_LINES = 3;

/** Whole lines that change, and the edits in them. */
interface Change {
  readonly start: number;
  end: number;
  readonly edits: TextEdit[];
}

/** A change set as a diff that `git apply` accepts. `files` must take in every file of a directory that moves. */
export function diffOf(plan: ChangeSet, files: readonly SourceFile[]): string {
  const changes = plan
    .changedAmong([...new Set([...files, ...plan.byFile.keys(), ...plan.deleted])])
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map((file) => {
      const [from, to] = [file.path, pathAfter(plan.moves, file.path)];
      if (plan.deleted.has(file)) return wholeFile(from, savedText(file), '-');
      const [a, b] = [quoted(`a/${from}`), quoted(`b/${to}`)];
      const edits = plan.byFile.get(file);
      const move = from === to ? '' : `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`;
      return `diff --git ${a} ${b}\n${move}${edits ? `--- ${a}\n+++ ${b}\n${hunksOf(file, edits)}` : ''}`;
    });
  return [...changes, ...[...plan.created].map(([path, text]) => wholeFile(path, text, '+'))].join('');
}

function wholeFile(path: string, text: string, sign: '+' | '-'): string {
  const lines = marked(sign, linesIn(text));
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const [mode, head] =
    sign === '+'
      ? ['new', `--- /dev/null\n+++ ${b}\n@@ -0,0 +1,${lines.length} @@`]
      : ['deleted', `--- ${a}\n+++ /dev/null\n@@ -1,${lines.length} +0,0 @@`];
  return `diff --git ${a} ${b}\n${mode} file mode 100644\n${text && `${head}\n${lines.join('')}`}`;
}

function linesIn(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function marked(sign: string, lines: readonly string[]): string[] {
  return lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`));
}

function quoted(path: string): string {
  const octal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const escaped = path.replace(/["\\\p{Cc}\p{Cf}]/gu, octal);
  return escaped !== path || /\s/.test(path) ? `"${escaped}"` : path;
}

/** The edits say where the texts differ, so nothing has to be compared. */
function hunksOf(file: SourceFile, edits: readonly TextEdit[]): string {
  const { text } = file;
  const linesOf = (part: string, start: number): string[] =>
    linesIn(start === 0 && part ? savedText(file, part) : part);
  const unchanged = (start: number, end: number): string[] => linesOf(text.slice(start, end), start);

  let [result, line, counted, growth] = ['', 1, 0, 0];
  for (const changes of grouped(text, changesOf(text, edits))) {
    const { start, end } = withContext(text, { start: changes[0]?.start ?? 0, end: changes.at(-1)?.end ?? 0 });
    const body = changes
      .flatMap((change, index) => [
        marked(' ', unchanged(changes[index - 1]?.end ?? start, change.start)),
        marked('-', unchanged(change.start, change.end)),
        marked('+', linesOf(applied(text, change.edits, change), change.start)),
      ])
      .concat([marked(' ', unchanged(changes.at(-1)?.end ?? end, end))])
      .flat();
    for (; counted < start; line++) counted = lineAround(text, counted).end + 1;
    const [before = 0, after = 0] = ['+', '-'].map((sign) => body.filter((each) => each[0] !== sign).length);
    result += `@@ -${line},${before} +${line + growth},${after} @@\n${body.join('')}`;
    growth += after - before;
  }
  return result;
}

function changesOf(text: string, edits: readonly TextEdit[]): Change[] {
  const changes: Change[] = [];
  for (const edit of edits) {
    const { start } = lineAround(text, edit.span.start);
    const isWholeLines = start === edit.span.start && text[edit.span.end - 1] === '\n' && /(^|\n)$/.test(edit.newText);
    const end = isWholeLines ? edit.span.end : Math.min(lineAround(text, edit.span.end).end + 1, text.length);
    const last = changes.at(-1);
    if (last && start <= last.end) {
      last.end = end;
      last.edits.push(edit);
    } else {
      changes.push({ start, end, edits: [edit] });
    }
  }
  return changes;
}

/** Changes whose context would meet share a hunk. */
function grouped(text: string, changes: readonly Change[]): Change[][] {
  const groups: Change[][] = [];
  for (const [index, change] of changes.entries()) {
    const previous = changes[index - 1];
    if (previous && withContext(text, previous).end >= withContext(text, change).start) groups.at(-1)?.push(change);
    else groups.push([change]);
  }
  return groups;
}

function withContext(text: string, { start, end }: Span): Span {
  for (let lines = 0; lines < CONTEXT_LINES; lines++) {
    if (start > 0) start = lineAround(text, start - 1).start;
    end = Math.min(lineAround(text, end).end + 1, text.length);
  }
  return { start, end };
}
