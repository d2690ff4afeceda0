// The one computation behind checking generated files and writing them: what it does not call stale is never touched.
import { withLineEndingsOf, withLineFeeds } from '../base/line-endings.js';
import { ChangeSet } from '../edit/change-set.js';
import { PlanRefusal } from '../edit/refusal.js';
import { applied, editsTo } from '../edit/text-edit.js';
import { groupBy } from '../base/group-by.js';
import type { Span } from '../base/span.js';
import { awaited, finishedLater, type Steps } from '../base/steps.js';
import { assertIntact, conflictIn } from '../workspace/intact.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { directoryOf, SourceFile } from '../workspace/source-file.js';
import { generatedTextOf, lostFinalNewline } from './generated-text.js';
import type { History, Outcome, Output, Past } from './generator.js';
import { pastInGit, sourcesIn } from './history.js';
import { reconcileLines, UNPLACEABLE } from './merge.js';

export interface Result extends Outcome {
  readonly output: Output;
  /** Where its part is in the file. */
  readonly span?: Span;
}

export interface FileState {
  readonly path: string;
  /** A stale file may have results with a cause too: then a part of the work is left. */
  readonly status: 'current' | 'stale' | 'left';
  /** The new text of a stale file, in its own line endings; null to delete it. */
  readonly text?: string | null;
  readonly results: readonly Result[];
}

export interface Run {
  readonly past?: Past;
  /** Is told which share of the files is done. */
  readonly progressed?: (done: number) => void;
}

/** By path. Refuses while a file that it reads has a merge conflict. */
export function statesOf(snapshot: Snapshot, outputs: readonly Output[], run?: Run): Promise<FileState[]> {
  return finishedLater(statesInSteps(snapshot, outputs, run));
}

export function* statesInSteps(
  snapshot: Snapshot,
  outputs: readonly Output[],
  { past = pastInGit(snapshot), progressed }: Run = {},
): Steps<FileState[]> {
  for (const output of outputs) yield output.inputs();
  const conflict = filesReadBy(snapshot, outputs).map(conflictIn).find(Boolean);
  if (conflict) throw new PlanRefusal(`${conflict}. Fix that first. No file was changed.`);
  const byPath = groupBy(outputs, (output) => output.path);
  const states: FileState[] = [];
  for (const [path, parts] of byPath) {
    const results: Result[] = [];
    for (const output of parts)
      results.push({ ...(yield* awaited(outcomeOf(snapshot, output, past.historyOf(output)))), output });
    states.push(stateOf(path, snapshot.anyFile(path), results));
    progressed?.(states.length / byPath.size);
  }
  return states.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** What brings the stale files up to date. Refuses if a file that they are derived from has a syntax error. */
export function* changesOf(snapshot: Snapshot, states: readonly FileState[]): Steps<ChangeSet> {
  const outputs = states.flatMap(({ status, results }) => (status === 'current' ? [] : results.map((r) => r.output)));
  // Generated Go is large, and a syntax error in it misleads no generator.
  const read = filesReadBy(snapshot, outputs).filter((file) => !file.isGenerated || file.problem);
  // YAML that could be updated has been understood, and is not parsed again.
  const updated = new Set(states.flatMap(({ status, path }) => (status === 'stale' ? path : [])));
  assertIntact(read.filter(({ isYaml, path }) => !isYaml || !updated.has(path)));
  const changes = new ChangeSet();
  for (const { path, text } of states) {
    if (text !== undefined) yield;
    const file = snapshot.anyFile(path);
    if (typeof text !== 'string') {
      if (text === null && file) changes.delete(file);
    } else if (file) changes.setText(file, text);
    else changes.create(path, text);
  }
  return changes;
}

/** Completes "The file …", for a result with a cause. */
export function whyLeft({ cause, text, output: { command } }: Result): string {
  const remedy = command ? `Run \`${command}\`` : 'Edit it by hand';
  return `was ${text === undefined ? 'left alone' : 'updated only in part'}: ${cause}. ${remedy}.`;
}

function filesReadBy(snapshot: Snapshot, outputs: readonly Output[]): SourceFile[] {
  const directories = new Set(outputs.flatMap((output) => output.inputs()));
  return [
    ...new Set([
      ...sourcesIn(snapshot, [...directories]),
      ...outputs.flatMap(({ path }) => snapshot.anyFile(path) ?? []),
    ]),
  ];
}

async function outcomeOf(snapshot: Snapshot, output: Output, history: History): Promise<Omit<Result, 'output'>> {
  const file = snapshot.anyFile(output.path);
  if (file?.problem) return { cause: `it ${file.problem}` };
  const span = output.partIn ? file && output.partIn(file.text) : { start: 0, end: file?.text.length ?? 0 };
  if (!span) return { cause: UNPLACEABLE };
  if (!file || span.start === span.end) {
    const product = await output.produce(snapshot);
    if (product === null) return {};
    const differences = [{ clause: file ? 'lacks a part' : 'is missing' }];
    if (typeof product !== 'string') return { ...product, differences };
    const neighbour = file ? undefined : snapshot.filesIn(directoryOf(output.path))[0];
    return { text: neighbour ? withLineEndingsOf(neighbour, product) : product, span, differences };
  }
  const current = generatedTextOf(file, span);
  const outcome = await (output.reconcile?.(current, history) ?? reconcileLines(output, snapshot, current, history));
  const text = outcome.text === current ? undefined : outcome.text;
  return { ...outcome, span, text: text && lostFinalNewline(file, span) ? text.replace(/\n$/, '') : text };
}

function stateOf(path: string, file: SourceFile | undefined, results: readonly Result[]): FileState {
  const changed = results.flatMap(({ text, span }) => (span && text !== undefined ? { text, span } : []));
  const [first] = changed;
  if (!first) return { path, results, status: results.some(({ cause }) => cause) ? 'left' : 'current' };
  if (!file || (first.text === null && !results[0]?.output.partIn))
    return { path, results, status: 'stale', text: first.text };
  const edits = changed
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end)
    .map(({ span, text }) => ({ file, span, newText: inLineEndingsOf(file, span, text ?? '') }));
  return { path, results, status: 'stale', text: applied(file.text, edits) };
}

/** A line that stays keeps its own ending, and a new one gets that of the file's first line. */
function inLineEndingsOf(file: SourceFile, span: Span, text: string): string {
  if (!file.includes('\r\n')) return text;
  const old = file.text.slice(span.start, span.end);
  const lines = old.split(/(?<=\n)/);
  const plain = SourceFile.withText(file.path, withLineFeeds(old));
  const ending = /\r?\n/.exec(file.text)?.[0] ?? '\n';
  const offsetOf = (offset: number): number =>
    offset === plain.text.length ? old.length : lines.slice(0, plain.lines.positionAt(offset).line).join('').length;
  const edits = editsTo(plain, text).map(({ span: { start, end }, newText }) => ({
    file,
    span: { start: offsetOf(start), end: offsetOf(end) },
    newText: newText.replaceAll('\n', ending),
  }));
  return applied(old, edits);
}
