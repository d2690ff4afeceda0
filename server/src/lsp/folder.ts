import type { Location as LspLocation, Range } from 'vscode-languageserver';
import { workspaceAt } from '../service/index.js';
import { localPaths } from '../workspace/paths.js';
import { realPathOf } from '../workspace/roots.js';
import type { Location } from '../workspace/source-file.js';
import { Watcher } from '../workspace/watcher.js';
import type { Workspace } from '../workspace/workspace.js';

export function rangeOf({ file, span }: Location): Range {
  return { start: file.lines.positionAt(span.start), end: file.lines.positionAt(span.end) };
}

export function sharesLineWith(range: Range, location: Location): boolean {
  const { start, end } = rangeOf(location);
  return end.line >= range.start.line && start.line <= range.end.line;
}

/** A workspace as one editor sees it: watched, and with its files under the URIs that the editor uses. */
export class Folder {
  readonly workspace: Workspace;
  /** The documents that the editor has open, by path. */
  readonly open = new Map<string, { readonly uri: string; readonly version: number }>();
  #watcher?: Watcher;
  private onChange?: () => void;

  constructor(
    /** The root as the editor spells it, which may be through a symbolic link. */
    private readonly shownRoot: string,
    recursive: boolean,
  ) {
    this.workspace = workspaceAt(realPathOf(shownRoot), recursive);
  }

  get watcher(): Watcher | undefined {
    return this.#watcher;
  }

  watch(onChange: () => void): void {
    this.#watcher ??= new Watcher(this.workspace, onChange);
    this.onChange = onChange;
  }

  /**
   * Takes in the server's own write. Buffers of those files are out of date until the editor sends them again, and
   * VS Code may keep that of a moved file open for minutes.
   */
  noticeWrite(paths: readonly string[]): void {
    for (const path of paths) {
      this.workspace.setBuffer(path, undefined);
      this.#watcher?.notice(path);
    }
    if (!this.#watcher) return void this.workspace.refresh(paths);
    this.#watcher.flush();
    this.onChange?.();
  }

  /** A request that is still running must not find the watcher, since using it would start it again. */
  unwatch(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  uriOf(path: string): string {
    return this.open.get(path)?.uri ?? localPaths.toUri(this.shownRoot, path);
  }

  locationOf(location: Location): LspLocation {
    return { uri: this.uriOf(location.file.path), range: rangeOf(location) };
  }

  /** A URI that opens at the line, for Markdown. */
  linkTo(location: Location): string {
    return `${this.uriOf(location.file.path)}#L${rangeOf(location).start.line + 1}`;
  }
}
