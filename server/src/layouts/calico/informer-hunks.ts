import { withLineEndingsOf } from '../../base/line-endings.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Adjustment } from '../../layers/layer.js';

type Edits = Adjustment['edits'];

const STAT_LINE = /^ \S+\.go +\| 2 \+-\r?\n/gm;
const STAT_TOTAL = /^ \d+ files? changed.*(?=\r?$)/m;

/** The part of a patch for each file that it changes. */
export function fileDiffsIn({ text }: SourceFile): (Span & { readonly path: string })[] {
  const heads = [...text.matchAll(/^diff --git a\/(\S+)/gm)];
  const last = /^-- \r?$/m.exec(text)?.index ?? text.length;
  return heads.map(({ index, 1: path = '' }, at) => ({ path, start: index, end: heads[at + 1]?.index ?? last }));
}

export function withoutFileDiff(patch: SourceFile, diff: Span & { readonly path: string }): Edits {
  const name = diff.path.slice(diff.path.lastIndexOf('/'));
  const stat = [...patch.text.matchAll(STAT_LINE)].find(([line]) => line.includes(`${name} `));
  const spans = stat ? [{ start: stat.index, end: stat.index + stat[0].length }, diff] : [diff];
  return [...spans.map((span) => ({ file: patch, span, newText: '' })), ...(stat ? totalChangedBy(patch, -1) : [])];
}

/** Adds a diff of one line, in the order of the paths. Each line of the hunk starts with its sign. */
export function withFileDiff(patch: SourceFile, path: string, firstLine: number, hunk: readonly string[]): Edits {
  const diffs = fileDiffsIn(patch);
  const following = diffs.findIndex((diff) => diff.path > path);
  const start = diffs[following]?.start ?? diffs.at(-1)?.end ?? patch.text.length;
  const range = `${firstLine},${hunk.length - 1}`;
  const lines = [
    `diff --git a/${path} b/${path}`,
    `--- a/${path}`,
    `+++ b/${path}`,
    `@@ -${range} +${range} @@`,
    ...hunk,
  ];
  const inserted = (at: number, added: readonly string[]): Edits[number] => {
    const newText = added.map((line) => withLineEndingsOf(patch, `${line}\n`)).join('');
    return { file: patch, span: { start: at, end: at }, newText };
  };

  const stats = [...patch.text.matchAll(STAT_LINE)];
  const statAt = stats[following]?.index ?? STAT_TOTAL.exec(patch.text)?.index;
  if (!stats[0] || statAt === undefined) return [inserted(start, lines)];
  const stat = `${` .../${path.split('/').slice(-4).join('/')}`.padEnd(stats[0][0].indexOf('|') - 1)} | 2 +-`;
  return [inserted(statAt, [stat]), ...totalChangedBy(patch, 1), inserted(start, lines)];
}

function totalChangedBy(patch: SourceFile, change: number): Edits {
  const total = STAT_TOTAL.exec(patch.text);
  if (!total) return [];
  const newText = total[0].slice(1).replace(/\d+/g, (count) => String(Number(count) + change));
  return [{ file: patch, span: { start: total.index + 1, end: total.index + total[0].length }, newText }];
}
