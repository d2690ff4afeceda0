import { join } from 'node:path';
import { finished, type Steps } from '../base/steps.js';
import type { BuildContext } from './build-context.js';
import { localPaths } from './paths.js';
import { isNamedAmong, pathsNamedBy } from './requested.js';
import { Snapshot, type AnalysisOptions } from './snapshot.js';
import { SourceFile } from './source-file.js';
import { FileTree } from './tree.js';

/** A root directory and the buffers open in it. Each change leads to a new snapshot. */
export class Workspace {
  private readonly tree: FileTree;
  private readonly buffers = new Map<string, SourceFile>();
  /** The files and directories that were named on the command line. */
  private readonly named: string[] = [];
  /** The files that count only because they were named. */
  private readonly admitted = new Map<string, SourceFile>();
  #snapshot?: Snapshot;
  #context?: BuildContext<Snapshot>;

  constructor(
    /** Absolute, with no symbolic link in it. */
    readonly root: string,
    readonly recursive = true,
    /** What is asked of each of its snapshots. */
    private readonly options: AnalysisOptions = {},
  ) {
    this.tree = finished(FileTree.listed(root, recursive));
  }

  get snapshot(): Snapshot {
    if (this.#snapshot) return this.#snapshot;
    const [open, named] = [new Set(this.buffers.keys()), [...this.named]];
    const isRequested = (path: string): boolean => open.has(path) || isNamedAmong(named, path);
    const files = new Map([...this.tree.files, ...this.admitted, ...this.buffers]);
    const others = new Map(this.tree.others);
    this.#snapshot = new Snapshot(files, this, { ...this.options, isRequested }, (path) => others.get(path));
    this.moveTo(this.#snapshot.context);
    return this.#snapshot;
  }

  /** A file that stayed in an earlier context would keep that alive, and with it all the files of its time. */
  private moveTo(context: BuildContext<Snapshot>): void {
    if (context === this.#context) return;
    this.#context = context;
    for (const files of [this.tree.files, this.admitted, this.buffers])
      for (const [path, file] of files) if (file.context) files.set(path, context.own(file));
  }

  /** Asks for a file or directory to be checked, wherever it is under the root. */
  name(path: string): void {
    this.named.push(path);
    for (const each of pathsNamedBy(this.root, path, this.tree)) {
      if (!this.tree.files.has(each)) this.admitted.set(each, SourceFile.onDisk(each, this.absolutePathOf(each)));
    }
    this.#snapshot = undefined;
  }

  get directories(): string[] {
    return [...this.tree.directories.keys()];
  }

  /** The absolute paths of the files outside the tree that say what git ignores in it. */
  get excludeFiles(): string[] {
    const checkouts = new Set([...this.tree.directories.values()].map(({ checkout }) => checkout));
    return [...checkouts].flatMap(({ excludeFiles }) => excludeFiles);
  }

  /** Whether a file was there, and not ignored, when its directory was last read. */
  lists(path: string): boolean {
    return this.tree.files.has(path) || this.tree.others.has(path);
  }

  /** The files that are not analysed, such as documents and those of hidden directories, as they are on disk now. */
  *otherFiles(): Steps<SourceFile[]> {
    const { files, others } = yield* FileTree.listed(this.root, this.recursive, true);
    const analysed = new Set(this.snapshot.files.map(({ path }) => path));
    return [...files.values(), ...others.values()].filter(({ path }) => !analysed.has(path));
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

  hasBuffer(path: string): boolean {
    return this.buffers.has(path);
  }

  /** Lays an editor's text over a file, or with no text takes it away again. */
  setBuffer(path: string, text: string | undefined): void {
    if (text === undefined) this.buffers.delete(path);
    else this.buffers.set(path, SourceFile.withText(path, text));
    this.#snapshot = undefined;
  }

  /** Frees what only saves time: results for other snapshots, and the text of manifests, which may be huge. */
  shrink(): void {
    const { queries, files } = this.snapshot;
    queries.forgetOthers();
    for (const file of files) if (file.isYaml) file.forgetText();
  }

  /** Takes in changes on disk. True if there were any. */
  refresh(paths: Iterable<string>): boolean {
    const changed = this.tree.refresh(paths);
    if (changed) this.#snapshot = undefined;
    return changed;
  }
}
