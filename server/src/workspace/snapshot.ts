import { readSettings, SETTINGS_FILE, type Settings } from './settings.js';
import type { SourceFile } from './source-file.js';

const holders = new WeakMap<SourceFile, Snapshot>();

/** The latest snapshot with this version of the file in it, for the few facts about a file that its surroundings decide. */
export function snapshotHolding(file: SourceFile): Snapshot | undefined {
  return holders.get(file);
}

/** Every file of a workspace at one moment, with unsaved buffers laid over the disk. */
export class Snapshot {
  /** Sorted by path, which keeps every result in a stable order. */
  readonly files: readonly SourceFile[];
  readonly settings: Settings;

  constructor(private readonly byPath: ReadonlyMap<string, SourceFile>) {
    this.files = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    this.settings = readSettings(byPath.get(SETTINGS_FILE));
    for (const file of this.files) holders.set(file, this);
  }

  file(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }
}
