import type { Span } from '../base/span.js';
import { layoutsOf } from '../layers/layout.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

/** Derives files from the API types. Staleness, previews and writes all go through `engine.ts`. */
export interface Generator {
  /** Only lists them: nothing is derived until `produce` is called, so a caller can pick those that it needs. */
  outputsOf(snapshot: Snapshot, past?: Past): readonly Output[];
}

/** How things were before the change: at the last commit or, for a refactoring, before it. */
export interface Past {
  /** Undefined if it was not there, or if that is unknown. An unchanged file may be today's very object. */
  file(path: string): SourceFile | undefined;
  /** The hand-written Go files of a directory. Undefined if they are unknown. */
  sourcesIn(directory: string): readonly SourceFile[] | undefined;
  /** The last few texts that a file was committed with. Slow. */
  versionsOf(path: string): readonly string[];
  historyOf(output: Output): History;
}

/** One generated file, or one part of a file. The parts of a file must not overlap. */
export interface Output {
  readonly path: string;
  /** The Go declaration that it stems from, on which a finding is reported. */
  readonly source: Location;
  /** The narrowest command of the repository that makes it. Undefined for a file that is written by hand. */
  readonly command: string | undefined;
  /** The directories whose Go files it is derived from. Only these are guarded, and looked up in git. */
  inputs(): readonly string[];
  /** Finds the part in any version of the file. An empty span is where it is to be inserted. */
  partIn?(text: string): Span | undefined;
  /** What the real generator writes for the types of a snapshot, which may be those of an earlier commit. */
  produce(snapshot: Snapshot): Product | Promise<Product>;
  /** Replaces the line-by-line merge of `merge.ts`, for a format in which a change is better placed by its structure. */
  reconcile?(current: string, history: History): Promise<Outcome>;
}

/** A text with line feeds; null if there is to be no such file; or why it cannot be produced. */
export type Product = string | null | { readonly cause: string };

/** An output's past. Both are undefined where git has no version of its file. */
export interface History {
  atHead(): Baseline | undefined;
  /** At the commit that last changed the file, which is earlier if the types were committed without it. Slower. */
  atLastChange(): Baseline | undefined;
  /** Whether there is a past, and the file is not in it. */
  isNew(): boolean;
}

export interface Baseline {
  /** Today's snapshot with the inputs of that commit. It is today's very snapshot if they have not changed. */
  readonly snapshot: Snapshot;
  /** The file or part at that commit, with line feeds. */
  readonly text: string | undefined;
  /** The commit has no parent, as in a shallow clone, so it does not show that the file was made from its types. */
  readonly isFirst: boolean;
}

/** What becomes of one output. With neither a text nor a cause, it is current. */
export interface Outcome {
  /** Its new text; null to delete it. */
  readonly text?: string | null;
  /** Why it is left to the command. With a text, why that text may not be all that is needed. */
  readonly cause?: string;
  /** The types gave the same at the baseline, so the cause is older than the change. */
  readonly isUnaffected?: boolean;
  /** How it differs from the types. */
  readonly differences?: readonly Discrepancy[];
  /** What could not be compared. It is no fault, but must not pass in silence. */
  readonly unchecked?: string;
}

export interface Discrepancy {
  /** Completes "The file …". */
  readonly clause: string;
  readonly at?: Location;
}

declare module '../layers/layout.js' {
  interface Layout {
    /** For the files that only this layout's repositories have. */
    readonly generators?: readonly Generator[];
  }
}

export function layoutGeneratorsOf(snapshot: Snapshot): Generator[] {
  return layoutsOf(snapshot).flatMap(({ generators = [] }) => generators);
}
