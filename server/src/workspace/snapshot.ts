import { firstIndexWhere } from '../syntax/binary-search.js';
import { readSettings, SETTINGS_FILE, type Settings } from './settings.js';
import { SourceFile } from './source-file.js';

const holders = new WeakMap<SourceFile, Snapshot>();

/** The latest snapshot with this version of the file in it, for the few facts about a file that its surroundings decide. */
export function snapshotHolding(file: SourceFile): Snapshot | undefined {
  return holders.get(file);
}

/** What is being asked about a snapshot's files. */
export interface Inquiry {
  /** Whether a file is open in the editor or was named on the command line. */
  readonly isRequested?: (path: string) => boolean;
  /** The earlier revision that it is compared with. */
  readonly base?: Snapshot;
}

/** Every file of a workspace at one moment, with unsaved buffers laid over the disk. */
export class Snapshot {
  /** Sorted by path, which keeps every result in a stable order. */
  readonly files: readonly SourceFile[];
  readonly settings: Settings;

  constructor(
    private readonly byPath: ReadonlyMap<string, SourceFile>,
    /** Shared by the successive snapshots of one workspace, which may build on each other's results. */
    readonly origin: object = {},
    readonly inquiry: Inquiry = {},
    private readonly otherFile: (path: string) => SourceFile | undefined = () => undefined,
  ) {
    this.files = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    this.settings = readSettings(byPath.get(SETTINGS_FILE));
    for (const file of this.files) holders.set(file, this);
  }

  /** The same files, with more that is asked about them. */
  asking(inquiry: Inquiry): Snapshot {
    return new Snapshot(this.byPath, this.origin, { ...this.inquiry, ...inquiry }, this.otherFile);
  }

  isRequested(file: SourceFile): boolean {
    return this.inquiry.isRequested?.(file.path) ?? false;
  }

  /** The same files, but with these texts at these paths. */
  with(texts: ReadonlyMap<string, string>, origin: object = {}): Snapshot {
    const written = [...texts].map(([path, text]) => [path, SourceFile.withText(path, text)] as const);
    return new Snapshot(new Map([...this.byPath, ...written]), origin, this.inquiry, this.otherFile);
  }

  /** The file at a path, or every file below it. */
  filesIn(path: string): readonly SourceFile[] {
    const file = this.file(path);
    if (file || path === '') return file ? [file] : this.files;
    // "0" is the character after "/".
    const indexOf = (bound: string): number => firstIndexWhere(this.files, (each) => each.path >= bound);
    return this.files.slice(indexOf(`${path}/`), indexOf(`${path}0`));
  }

  file(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }

  /** Also finds a file that is not analysed, and so is not among `files`, such as a document. */
  anyFile(path: string): SourceFile | undefined {
    return this.file(path) ?? this.otherFile(path);
  }
}
