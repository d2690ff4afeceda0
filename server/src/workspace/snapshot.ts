import { firstIndexWhere } from '../base/binary-search.js';
import { memoizeWeakly } from '../base/memoize.js';
import { dependOn } from '../base/trace.js';
import { BuildContext } from './build-context.js';
import { haveSameItems, QueryCache, QueryHistory } from './query.js';
import { noteSearch, VOLATILE } from './reads.js';
import { readSettings, SETTINGS_FILE, type Settings } from './settings.js';
import { SourceFile } from './source-file.js';

/** What is being asked about a snapshot's files. */
export interface AnalysisOptions {
  /** Whether a file is open in the editor or was named on the command line. */
  readonly isRequested?: (path: string) => boolean;
  /** The earlier revision that it is compared with. */
  readonly base?: Snapshot;
}

/** What the successive snapshots of one origin hand on. It saves work, and changes no answer. */
const seriesOf = memoizeWeakly<object, Series>(() => ({ histories: new WeakMap() }));

interface Series {
  context?: BuildContext<Snapshot>;
  /** By context. No result is of use in another, and one that was kept would keep all the files of its own alive. */
  readonly histories: WeakMap<object, QueryHistory>;
}

/** Undefined for a file that is in no snapshot, such as a dependency's. */
export function buildContextOf(file: SourceFile): BuildContext<Snapshot> | undefined {
  return file.context instanceof BuildContext ? (file.context as BuildContext<Snapshot>) : undefined;
}

/**
 * Every file of a workspace at one moment, with unsaved buffers laid over the disk. Each way of reading it tells the
 * running query what was read.
 */
export class Snapshot {
  readonly queries: QueryCache;
  readonly #files: readonly SourceFile[];
  readonly #settings: Settings;
  readonly #options: AnalysisOptions;
  readonly context: BuildContext<Snapshot>;
  private readonly byPath: ReadonlyMap<string, SourceFile>;

  constructor(
    byPath: ReadonlyMap<string, SourceFile>,
    /** Shared by the successive snapshots of one workspace, which may build on each other's results. */
    readonly origin: object = {},
    options: AnalysisOptions = {},
    /** Finds the files that are not analysed. To read one, use `anyFile`. */
    readonly otherFile: (path: string) => SourceFile | undefined = () => undefined,
    /** The snapshot that it is derived from, whose results it starts with. */
    parent?: Snapshot,
  ) {
    const files = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    const series = seriesOf(origin);
    const last = parent?.context ?? series.context ?? files.map(buildContextOf).find(Boolean);
    this.context = series.context = last?.suits(files, otherFile) ? last : new BuildContext<Snapshot>(this);
    this.#files = this.context.adopt(this, files);
    this.byPath = haveSameItems(files, this.#files) ? byPath : new Map(this.#files.map((file) => [file.path, file]));
    this.#settings = readSettings(this.byPath.get(SETTINGS_FILE));
    this.#options = options;
    const inherited = parent?.context === this.context ? parent.queries.history : undefined;
    const history = series.histories.get(this.context) ?? new QueryHistory(inherited);
    series.histories.set(this.context, history);
    this.queries = new QueryCache(this, this.#files, history);
  }

  /** Sorted by path, which keeps every result in a stable order. */
  get files(): readonly SourceFile[] {
    noteSearch('');
    return this.#files;
  }

  get settings(): Settings {
    noteSearch(SETTINGS_FILE);
    return this.#settings;
  }

  get options(): AnalysisOptions {
    dependOn(VOLATILE);
    return this.#options;
  }

  /** The same files, with more that is asked about them. */
  asking(options: AnalysisOptions): Snapshot {
    return new Snapshot(this.byPath, this.origin, { ...this.options, ...options }, this.otherFile, this);
  }

  isRequested(file: SourceFile): boolean {
    return this.options.isRequested?.(file.path) ?? false;
  }

  /** The same files, but with these texts at these paths. */
  with(texts: ReadonlyMap<string, string>, origin: object = {}): Snapshot {
    const written = [...texts].map(([path, text]) => [path, SourceFile.withText(path, text)] as const);
    return new Snapshot(new Map([...this.byPath, ...written]), origin, this.options, this.otherFile, this);
  }

  file(path: string): SourceFile | undefined {
    noteSearch(path);
    return this.byPath.get(path);
  }

  /** The file at a path, or every file below it. */
  filesIn(path: string): readonly SourceFile[] {
    noteSearch(path);
    return this.listing(path);
  }

  /** Those of `filesIn` that hold a needle. Only the `wanted` are read, and no query depends on a file without it. */
  search(path: string, needle: string, wanted: (file: SourceFile) => boolean = () => true): SourceFile[] {
    noteSearch(path, needle);
    return this.listing(path).filter((file) => wanted(file) && file.includes(needle));
  }

  private listing(path: string): readonly SourceFile[] {
    const file = this.byPath.get(path);
    if (file || path === '') return file ? [file] : this.#files;
    // "0" is the character after "/".
    const indexOf = (bound: string): number => firstIndexWhere(this.#files, (each) => each.path >= bound);
    return this.#files.slice(indexOf(`${path}/`), indexOf(`${path}0`));
  }

  /** Also finds a file that is not analysed, and so is not among `files`, such as a document. */
  anyFile(path: string): SourceFile | undefined {
    const file = this.file(path);
    if (file) return file;
    const other = this.otherFile(path);
    dependOn(VOLATILE);
    this.context.others.set(path, other);
    return other;
  }
}
