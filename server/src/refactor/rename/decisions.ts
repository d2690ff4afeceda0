import { ChangeSet } from '../../edit/change-set.js';
import type { TextEdit } from '../../edit/text-edit.js';
import type { Span } from '../../base/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';

/**
 * Whose a word is. `likely` is the Kind's unless another group has a Kind of the same name; `unsure` is left for a
 * person.
 */
export type Verdict = 'ours' | 'likely' | 'unsure' | 'foreign';

/** What the passes of a rename have decided so far. */
export class Decisions {
  /** Another API group, such as one of Kubernetes' own, has a Kind of the same name. */
  hasNamesake = false;
  readonly foreign: Location[] = [];
  /** What renaming back would not restore. */
  readonly oneWay = new Set<string>();
  private readonly sure: TextEdit[] = [];
  private readonly likely: TextEdit[] = [];
  private readonly unsure: Location[] = [];

  edit(file: SourceFile, { start, end }: Span, newText: string): void {
    this.sure.push({ file, span: { start, end }, newText });
  }

  decide(file: SourceFile, span: Span, newText: string, verdict: Verdict | undefined): void {
    if (verdict === 'ours') this.edit(file, span, newText);
    else if (verdict) this[verdict].push({ file, span, newText });
  }

  get doubts(): Location[] {
    return this.hasNamesake ? [...this.unsure, ...this.likely] : this.unsure;
  }

  /** By file and in source order. An edit gives way to a wider one around it, and any other overlap is an error. */
  edits(): Map<SourceFile, TextEdit[]> {
    const all = this.hasNamesake ? this.sure : [...this.sure, ...this.likely];
    const changes = new ChangeSet();
    for (const edit of all.toSorted(({ span: a }, { span: b }) => a.start - b.start || b.end - a.end)) {
      const { file, span, newText } = edit;
      const last = changes.byFile.get(file)?.at(-1)?.span;
      const isInside =
        last && span.start < last.end && span.end <= last.end && span.end - span.start < last.end - last.start;
      if (!isInside && newText !== file.text.slice(span.start, span.end)) changes.edit([edit]);
    }
    return new Map([...changes.byFile].map(([file, edits]) => [file, [...edits]]));
  }
}
