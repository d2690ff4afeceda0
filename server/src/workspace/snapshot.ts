import { readSettings, SETTINGS_FILE, type Settings } from './settings.js';
import type { SourceFile } from './source-file.js';

/** Every file of a workspace at one moment, with unsaved buffers laid over the disk. */
export class Snapshot {
  /** Sorted by path, which keeps every result in a stable order. */
  readonly files: readonly SourceFile[];
  readonly settings: Settings;

  constructor(private readonly byPath: ReadonlyMap<string, SourceFile>) {
    this.files = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    this.settings = readSettings(byPath.get(SETTINGS_FILE));
  }

  file(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }
}
