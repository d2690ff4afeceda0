// An editor moves files at once, leaves edits in buffers, and undoes each file apart. So the server writes, and undoes.
import type { ChangeSet } from '../edit/change-set.js';
import { forSavedFiles, haveSameLines, savedFile } from '../edit/on-disk.js';
import { PlanRefusal } from '../edit/refusal.js';
import { removeEmptiedDirectories } from '../workspace/empty-directories.js';
import { pathAfter, pathBefore, type Move } from '../workspace/moves.js';
import { entryTypeOf } from '../workspace/roots.js';
import type { SourceFile } from '../workspace/source-file.js';
import { writeChanges } from '../workspace/write.js';
import type { Folder } from './folder.js';

/** Each holds the texts of its files. */
const MAX_PLANS = 4;
const MAX_UNDOS = 10;

export interface Plan {
  readonly folder: Folder;
  readonly title: string;
  readonly changes: ChangeSet;
  /** The files that it was planned on, with every file of a directory that moves. */
  readonly files: readonly SourceFile[];
  readonly undoes?: Written;
}

/** What a client needs to have a plan written, and to bring its buffers in step. See docs/editors.md. */
export interface Offer {
  readonly id: number;
  readonly title: string;
  readonly files: readonly { readonly uri: string; readonly newUri: string }[];
  readonly deleted: readonly string[];
}

interface Written {
  readonly folder: Folder;
  readonly title: string;
  readonly inverse: ChangeSet;
  /** Every file that it edited, moved or created, as it left them. */
  readonly results: readonly SourceFile[];
}

/** The plans that a client may still ask to have written, and those that can be undone. */
export class History {
  private readonly plans = new Map<number, Plan>();
  private written: Written[] = [];
  private lastId = 0;

  offer(plan: Plan): Offer {
    const { folder, title, changes } = plan;
    const id = ++this.lastId;
    readNow(changes.deleted);
    this.plans.set(id, plan).delete(id - MAX_PLANS);
    return {
      id,
      title,
      files: pathsOf(plan).map(({ from, to }) => ({ uri: folder.uriOf(from), newUri: folder.uriOf(to) })),
      deleted: [...changes.deleted].map(({ path }) => folder.uriOf(path)),
    };
  }

  /** Makes all of the plan's changes on disk, or none. */
  write(id: unknown): void {
    const plan = this.plans.get(Number(id));
    if (!plan) throw new PlanRefusal('This preview is out of date. No file was changed. Run the command again.');
    const { folder, title, undoes } = plan;
    const { workspace } = folder;
    const paths = pathsOf(plan);
    const deleted = [...plan.changes.deleted].map(({ path }) => path);
    const touched = [...new Set([...deleted, ...paths.flatMap(({ from, to }) => [from, to])])];
    if (undoes) refuseIfChanged(undoes);
    refuseIfUnsaved(folder, touched);
    const changes = undoes ? plan.changes : forSavedFiles(workspace, plan.changes);
    writeChanges(workspace, changes);
    removeEmptiedDirectories(workspace, deleted);
    this.plans.delete(Number(id));

    if (undoes) this.written = this.written.filter((each) => each !== undoes);
    else if (!changes.isEmpty) {
      const results = paths.map(({ to }) => savedFile(workspace, to));
      readNow(results);
      this.written = [...this.written, { folder, title, inverse: changes.inverse(), results }].slice(-MAX_UNDOS);
    }
    folder.noticeWrite([...touched, ...changes.moves.flatMap(({ from, to }) => [from, to])]);
  }

  planUndo(): Plan {
    const last = this.written.at(-1);
    if (!last) throw new PlanRefusal('There is no refactoring to undo.');
    const { folder, title, inverse, results } = last;
    refuseIfChanged(last);
    refuseIfUnsaved(
      folder,
      results.map(({ path }) => path),
    );
    return { folder, title, changes: inverse, files: results, undoes: last };
  }
}

/** A file is read on first use, which would be too late to tell that it has changed. */
function readNow(files: Iterable<SourceFile>): void {
  for (const file of files) void file.problem;
}

/** Each file that is edited, moved or created, by its path before and after. */
function pathsOf({ changes, files }: Plan): Move[] {
  const { moves } = changes;
  const kept = new Set([...changes.changedAmong(files), ...changes.byFile.keys()].map(({ path }) => path));
  for (const { path } of changes.deleted) kept.delete(path);
  return [
    ...[...kept].map((path) => ({ from: path, to: pathAfter(moves, path) })),
    ...[...changes.created.keys()].map((path) => ({ from: pathBefore(moves, path), to: path })),
  ];
}

function refuseIfUnsaved({ workspace, open }: Folder, paths: readonly string[]): void {
  for (const path of paths) {
    const buffer = open.has(path) && workspace.snapshot.file(path);
    if (buffer && !haveSameLines(buffer, savedFile(workspace, path)))
      throw new PlanRefusal(
        `${path} is open with other text than it has on disk. Save or reload it. No file was changed.`,
      );
  }
}

function refuseIfChanged({ folder: { workspace }, title, inverse, results }: Written): void {
  const known = new Set(results.map(({ path }) => path));
  const isChanged = (file: SourceFile): boolean =>
    !entryTypeOf(workspace.absolutePathOf(file.path)) || !file.isUnchangedIn(savedFile(workspace, file.path));
  // A file that was added to a moved directory would go back with it, with the new names in it.
  const added = inverse.moves
    .flatMap(({ from }) => workspace.snapshot.filesIn(from))
    .filter(({ path }) => !known.has(path));
  const changed = results.find(isChanged) ?? added[0];
  if (changed)
    throw new PlanRefusal(`"${title}" cannot be undone: ${changed.path} has changed since. No file was changed.`);
}
