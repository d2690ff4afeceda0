import { withLineFeeds } from '../base/line-endings.js';
import { SourceFile } from '../workspace/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { ChangeSet } from './change-set.js';
import { PlanRefusal } from './refusal.js';

export function savedFile(workspace: Workspace, path: string): SourceFile {
  return SourceFile.onDisk(path, workspace.absolutePathOf(path));
}

/** Editors send a buffer with line ends of their own choosing. */
export function haveSameLines(a: SourceFile, b: SourceFile): boolean {
  return a.text === b.text || withLineFeeds(a.text) === withLineFeeds(b.text);
}

/** Changes that were planned on buffers, for those files as they are saved. Refuses if one has other text by now. */
export function forSavedFiles(workspace: Workspace, planned: ChangeSet): ChangeSet {
  const savedOf = (file: SourceFile): SourceFile => {
    const saved = savedFile(workspace, file.path);
    if (haveSameLines(file, saved)) return saved;
    throw new PlanRefusal(`${file.path} has changed since this was planned. No file was changed. Try again.`);
  };
  const changes = new ChangeSet();
  for (const file of planned.deleted) changes.delete(savedOf(file));
  for (const [file, edits] of planned.byFile) {
    const saved = savedOf(file);
    const offsetOf = (offset: number): number => saved.lines.offsetAt(file.lines.positionAt(offset));
    const lineEnd = /\r?\n/.exec(saved.text)?.[0] ?? '\n';
    const converted = ({ span, newText }: (typeof edits)[number]): (typeof edits)[number] => ({
      file: saved,
      span: { start: offsetOf(span.start), end: offsetOf(span.end) },
      newText: newText.replace(/\r?\n/g, lineEnd),
    });
    changes.edit(edits.map(saved.text === file.text ? (edit) => ({ ...edit, file: saved }) : converted));
  }
  for (const move of planned.moves) changes.move(move);
  for (const [path, text] of planned.created) changes.create(path, text);
  return changes;
}
