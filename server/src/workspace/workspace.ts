import { join } from 'node:path';
import { finished, type Steps } from '../syntax/steps.js';
import { localPaths } from './paths.js';
import { isNamedAmong } from './requested.js';
import { Snapshot } from './snapshot.js';
import { SourceFile } from './source-file.js';
import { FileTree } from './tree.js';

/** A root directory and the buffers open in it. Each change leads to a new snapshot. */
export class Workspace {
  private readonly tree: FileTree;
  private readonly buffers = new Map<string, SourceFile>();
  /** The files and directories that were named on the command line. */
  readonly named: string[] = [];
  #snapshot?: Snapshot;

  constructor(
    /** Absolute, with no symbolic link in it. */
    readonly root: string,
    readonly recursive = true,
  ) {
    this.tree = finished(FileTree.listed(root, recursive));
  }

  get snapshot(): Snapshot {
    const isRequested = (path: string): boolean => this.buffers.has(path) || isNamedAmong(this.named, path);
    return (this.#snapshot ??= new Snapshot(new Map([...this.tree.files, ...this.buffers]), this, { isRequested }));
  }

  get directories(): string[] {
    return [...this.tree.directories.keys()];
  }

  /** The files that the snapshot leaves out, such as scripts and documents, as they are on disk now. */
  *otherFiles(): Steps<SourceFile[]> {
    const { files } = yield* FileTree.listed(this.root, this.recursive, true);
    return [...files.values()].filter(({ path }) => !this.snapshot.file(path));
  }

  /** Whether the disk has a change that `refresh` has not been told of. */
  *isBehindDisk(): Steps<boolean> {
    const { files } = yield* FileTree.listed(this.root, this.recursive);
    if (files.size !== this.tree.files.size) return true;
    for (const [path, fresh] of files) {
      if (!this.tree.files.get(path)?.isUnchangedIn(fresh)) return true;
      files.delete(path);
      yield;
    }
    return false;
  }

  /** The path relative to the root, or undefined for one outside it. */
  pathOf(absolutePath: string): string | undefined {
    return localPaths.under(this.root, absolutePath);
  }

  absolutePathOf(path: string): string {
    return join(this.root, path);
  }

  accepts(path: string): boolean {
    return this.tree.accepts(path);
  }

  /** Lays an editor's text over a file, or with no text takes it away again. */
  setBuffer(path: string, text: string | undefined): void {
    if (text === undefined) this.buffers.delete(path);
    else this.buffers.set(path, SourceFile.withText(path, text));
    this.#snapshot = undefined;
  }

  /** Takes in changes on disk. True if there were any. */
  refresh(paths: Iterable<string>): boolean {
    const changed = [...paths].filter((path) => this.tree.refresh(path)).length > 0;
    if (changed) this.#snapshot = undefined;
    return changed;
  }
}
