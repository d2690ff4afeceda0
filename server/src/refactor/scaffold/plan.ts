import { diffLines } from 'diff';
import { Unwritable } from '../../layouts/scribe.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { EditPlan, PlanRefusal, type TextEdit } from '../edit-plan.js';
import { withLineEndingsOf } from './draft.js';

/** The texts that differ in a later snapshot, by path, with gofmt applied. Code that was not formatted stays so. */
export function formattedChanges(first: Snapshot, last: Snapshot, gofmt: Gofmt): Map<string, string> {
  const formatted = (file: SourceFile): string => {
    try {
      const text = withLineEndingsOf(file, gofmt(file.text.replaceAll('\r\n', '\n')));
      return file.text.endsWith('\n') ? text : text.trimEnd();
    } catch (error) {
      throw new PlanRefusal(`${file.path} must change, but cannot be parsed: ${(error as Error).message}.`);
    }
  };
  return new Map(
    last.files
      .filter((file) => file !== first.file(file.path))
      .map((file) => {
        const before = first.file(file.path);
        const after = file.isGo ? formatted(file) : file.text;
        return [file.path, after === file.text || !before || formatted(before) === before.text ? after : file.text];
      }),
  );
}

/** For what a new Kind cannot do without. */
export function refusingWith<T>(problem: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw error instanceof Unwritable ? new PlanRefusal(`${problem}: ${error.message}.`) : error;
  }
}

/** The plan that gives files of a snapshot these texts, and creates the others. */
export function planFor(snapshot: Snapshot, texts: ReadonlyMap<string, string>): EditPlan {
  const plan = new EditPlan();
  for (const [path, text] of texts) {
    const file = snapshot.file(path);
    if (file) plan.add(editsTo(file, text));
    else plan.created.set(path, text);
  }
  return plan;
}

function editsTo(file: SourceFile, text: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(file.text, text)) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const open = edits.at(-1)?.span.end === offset ? edits.pop() : undefined;
      edits.push({
        file,
        span: { start: open?.span.start ?? offset, end },
        newText: (open?.newText ?? '') + (added ? value : ''),
      });
    }
    offset = end;
  }
  return edits;
}
