import { dirname } from 'node:path';
import { localPaths } from '../workspace/paths.js';
import { recoverWrites } from '../workspace/recovery.js';
import { checkoutOf, realPathOf, repositoryOf } from '../workspace/roots.js';
import type { SourceFile } from '../workspace/source-file.js';
import { Folder } from './folder.js';

export interface Located {
  readonly folder: Folder;
  readonly file: SourceFile;
}

interface Listener {
  changed(folder: Folder, editedPath?: string): void;
  removed(folder: Folder): void;
  warn(message: string): void;
}

/** Decides which roots are indexed, and which of them each document belongs to. */
export class Folders {
  /** By the URI of the editor's workspace folder. Several may share one repository. */
  private readonly declared = new Map<string, Folder>();
  private readonly documents = new Map<string, { folder: Folder; path: string; version: number; text: string }>();

  constructor(private readonly listener: Listener) {}

  get all(): Folder[] {
    return [...new Set([...this.declared.values(), ...[...this.documents.values()].map(({ folder }) => folder)])];
  }

  /** A subdirectory stands for its whole repository, since a Kind's layers are all over it. */
  addFolder(uri: string): void {
    const directory = localPaths.fromUri(uri);
    if (directory === undefined) return;
    const repository = this.folderAt(repositoryOf(directory) ?? directory, true);
    const isCovered = repository.workspace.directories.includes(
      repository.workspace.pathOf(realPathOf(directory)) ?? '..',
    );
    const folder = isCovered ? repository : this.folderAt(directory, true);
    this.declared.set(uri, folder);
    this.listener.changed(folder);
  }

  removeFolder(uri: string): void {
    const folder = this.declared.get(uri);
    this.declared.delete(uri);
    if (folder) this.releaseIfUnused(folder);
  }

  setText(uri: string, version: number, text: string): void {
    const document = this.documents.get(uri) ?? this.place(uri);
    if (!document) return;
    this.documents.set(uri, { ...document, version, text });
    document.folder.open.set(document.path, { uri, version });
    document.folder.workspace.setBuffer(document.path, text);
    this.listener.changed(document.folder, document.path);
  }

  close(uri: string): void {
    const document = this.documents.get(uri);
    if (!document) return;
    const { folder, path } = document;
    this.documents.delete(uri);
    // The file may be open through a symbolic link as well.
    const twin = [...this.documents].find(([, each]) => each.folder === folder && each.path === path);
    if (twin) return this.setText(twin[0], twin[1].version, twin[1].text);
    folder.open.delete(path);
    folder.workspace.setBuffer(path, undefined);
    folder.workspace.refresh([path]);
    this.listener.changed(folder);
    this.releaseIfUnused(folder);
  }

  /** For the file events that an editor does send. */
  noticeOnDisk(uri: string): void {
    const absolutePath = localPaths.fromUri(uri);
    if (absolutePath === undefined) return;
    for (const folder of this.all) {
      const path = folder.workspace.pathOf(realPathOf(absolutePath));
      if (path !== undefined) folder.watcher?.notice(path);
    }
  }

  /** A document, open or not. */
  locate(uri: string): Located | undefined {
    const found = this.documents.get(uri) ?? this.acceptedBy(this.all, localPaths.fromUri(uri));
    const file = found?.folder.workspace.snapshot.file(found.path);
    return found && file && { folder: found.folder, file };
  }

  /** A file that no repository indexes, such as an ignored one or one in the module cache, is read with its directory. */
  private place(uri: string): { folder: Folder; path: string } | undefined {
    const absolutePath = localPaths.fromUri(uri);
    if (absolutePath === undefined || !/\.(go|ya?ml|patch|mod)$/.test(absolutePath)) return undefined;
    const directory = dirname(absolutePath);
    const inRepository = (): Folder[] => {
      const root = this.declared.size > 0 ? checkoutOf(directory) : repositoryOf(directory);
      return root === undefined ? [] : [this.folderAt(root, true)];
    };
    return (
      this.acceptedBy(this.all, absolutePath) ??
      this.acceptedBy(inRepository(), absolutePath) ??
      this.acceptedBy([this.folderAt(directory, false)], absolutePath)
    );
  }

  private acceptedBy(
    folders: Folder[],
    absolutePath: string | undefined,
  ): { folder: Folder; path: string } | undefined {
    const real = absolutePath && realPathOf(absolutePath);
    return folders
      .sort((a, b) => b.workspace.root.length - a.workspace.root.length)
      .flatMap((folder) => {
        const path = real && folder.workspace.pathOf(real);
        return path && folder.workspace.accepts(path) ? [{ folder, path }] : [];
      })[0];
  }

  private folderAt(root: string, recursive: boolean): Folder {
    const real = realPathOf(root);
    const known = this.all.find(({ workspace }) => workspace.root === real && workspace.recursive === recursive);
    if (known) return known;
    for (const message of recoverWrites(real)) this.listener.warn(message);
    return new Folder(root, recursive);
  }

  private releaseIfUnused(folder: Folder): void {
    if (this.all.includes(folder)) return;
    folder.unwatch();
    this.listener.removed(folder);
  }
}
