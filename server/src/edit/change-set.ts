import { memoize } from '../base/memoize.js';
import type { Span } from '../base/span.js';
import { movesBack, pathAfter, pathBefore, type Move } from '../workspace/moves.js';
import { Snapshot } from '../workspace/snapshot.js';
import { isWithin, SourceFile } from '../workspace/source-file.js';
import { PlanRefusal } from './refusal.js';
import { applied, editsTo, type TextEdit } from './text-edit.js';

const BYTE_ORDER_MARK = '\ufeff';

/** Two changes claim the same text or the same path. */
export class OverlapError extends PlanRefusal {}

/**
 * Changes to the files of one snapshot. Deletions and edits come first, then the moves in their order, and then the new
 * files. A change that is given twice counts once, insertions at one place keep their order, and any overlap is an error.
 */
export class ChangeSet {
  readonly #byFile = new Map<SourceFile, TextEdit[]>();
  readonly #deleted = new Set<SourceFile>();
  readonly #moves: Move[] = [];
  readonly #created = new Map<string, string>();
  /** The files afterwards, by path, as far as they are made. The snapshots that share one share all work on it. */
  readonly #results = new Map<string, SourceFile>();

  /** Gives the files at these paths these texts, and creates those that the snapshot lacks. */
  static ofTexts(snapshot: Snapshot, texts: Iterable<readonly [path: string, text: string | SourceFile]>): ChangeSet {
    const changes = new ChangeSet();
    for (const [path, result] of texts) {
      const [file, text] = [snapshot.file(path), typeof result === 'string' ? result : result.text];
      if (file) changes.setText(file, text);
      else changes.create(path, text);
      if (typeof result !== 'string') changes.#results.set(path, result);
    }
    return changes;
  }

  /** The edits, in source order. */
  get byFile(): ReadonlyMap<SourceFile, readonly TextEdit[]> {
    return this.#byFile;
  }

  get deleted(): ReadonlySet<SourceFile> {
    return this.#deleted;
  }

  get moves(): readonly Move[] {
    return this.#moves;
  }

  /** The texts of new files, by the paths that they have in the end. */
  get created(): ReadonlyMap<string, string> {
    return this.#created;
  }

  /** Of the files that are edited, deleted or created. */
  get paths(): string[] {
    return [...[...this.#byFile.keys(), ...this.#deleted].map(({ path }) => path), ...this.#created.keys()];
  }

  get isEmpty(): boolean {
    return this.paths.length + this.#moves.length === 0;
  }

  edit(edits: Iterable<TextEdit>): this {
    for (const edit of edits) {
      const { file, span } = edit;
      if (this.#deleted.has(file)) throw new OverlapError(`${file.path} cannot be both edited and deleted.`);
      const planned = this.#byFile.get(file) ?? [];
      const index = planned.findLastIndex(({ span: other }) => (other.start - span.start || other.end - span.end) <= 0);
      if (planned[index]?.span.start === span.start && planned.some((other) => isSame(edit, other))) continue;
      if ([planned[index], planned[index + 1]].some((other) => other && overlap(span, other.span)))
        throw new OverlapError(`Two edits overlap at ${file.path}:${file.lines.positionAt(span.start).line + 1}.`);
      planned.splice(index + 1, 0, edit);
      this.#byFile.set(file, planned);
      this.#results.delete(pathAfter(this.#moves, file.path));
    }
    return this;
  }

  /** Edits only the lines that differ. */
  setText(file: SourceFile, text: string): this {
    const isOnlyChange = !this.#byFile.has(file) && this.#moves.length === 0;
    this.edit(editsTo(file, text));
    if (isOnlyChange) this.#results.set(file.path, fileOf(file.path, savedText(file, text)));
    return this;
  }

  create(path: string, text: string): this {
    if ((this.#created.get(path) ?? text) !== text || this.#moves.some(({ to }) => to === path))
      throw new OverlapError(`Two files cannot both be written to ${path}.`);
    this.#created.set(path, text);
    this.#results.delete(path);
    return this;
  }

  move({ from, to }: Move): this {
    if (this.#moves.some((move) => move.from === from && move.to === to)) return this;
    if (this.#moves.some((move) => move.to === to) || this.#created.has(to))
      throw new OverlapError(`${from} cannot be moved to ${to}, which exists already.`);
    if (this.#moves.some((move) => isWithin(move.from, from)) || [...this.#deleted].some(({ path }) => path === from))
      throw new OverlapError(`${from} cannot be moved to ${to}, since it is moved or deleted already.`);
    this.#moves.push({ from, to });
    this.#results.clear();
    return this;
  }

  delete(file: SourceFile): this {
    if (this.#byFile.has(file) || this.#moves.some(({ from }) => from === file.path))
      throw new OverlapError(`${file.path} cannot be both changed and deleted.`);
    this.#deleted.add(file);
    return this;
  }

  /** Takes in another change set of the same snapshot. */
  include(other: ChangeSet): this {
    for (const file of other.deleted) this.delete(file);
    for (const edits of other.byFile.values()) this.edit(edits);
    for (const move of other.moves) this.move(move);
    for (const [path, text] of other.created) this.create(path, text);
    return this;
  }

  /** Whether `include` would throw. */
  overlaps(other: ChangeSet): boolean {
    // Edits matter only in the files that the other has a hand in.
    const own = new ChangeSet();
    for (const file of [...other.byFile.keys(), ...other.deleted]) {
      const edits = this.#byFile.get(file);
      if (edits) own.#byFile.set(file, [...edits]);
    }
    for (const file of this.#deleted) own.#deleted.add(file);
    for (const [path, text] of this.#created) own.#created.set(path, text);
    own.#moves.push(...this.#moves);
    try {
      own.include(other);
      return false;
    } catch (error) {
      if (error instanceof OverlapError) return true;
      throw error;
    }
  }

  /** Whether an edit overlaps or borders on one of these. Fixes that know nothing of each other must not even border. */
  touches(edits: readonly TextEdit[]): boolean {
    return edits.some(({ file, span }) =>
      this.#byFile.get(file)?.some(({ span: other }) => span.start <= other.end && other.start <= span.end),
    );
  }

  /** Those of the files that are edited, moved or deleted. */
  changedAmong(files: readonly SourceFile[]): SourceFile[] {
    return files.filter(
      (file) => this.#byFile.has(file) || this.#deleted.has(file) || pathAfter(this.#moves, file.path) !== file.path,
    );
  }

  /** The text of each edited file afterwards. */
  results(): Map<SourceFile, string> {
    return new Map([...this.#byFile].map(([file, edits]) => [file, applied(file.text, edits)]));
  }

  /** The snapshot afterwards. A file that is not analysed, such as a document, is still found only by `anyFile`. */
  appliedTo(snapshot: Snapshot, origin: object = {}): Snapshot {
    const changed = new Set(this.changedAmong(snapshot.files));
    const files = [
      ...snapshot.files.filter((file) => !changed.has(file)),
      ...[...changed].flatMap((file) => (this.#deleted.has(file) ? [] : this.resultOf(file))),
      ...[...this.#created].map(([path, text]) => this.resultAt(path, () => text)),
    ];
    const otherFile = memoize((path: string): SourceFile | undefined => {
      const source = pathBefore(this.#moves, path);
      const isListed = snapshot.file(source) !== undefined || pathAfter(this.#moves, source) !== path;
      const file = isListed ? undefined : snapshot.anyFile(source);
      if (!file || [...this.#deleted].some((each) => each.path === source)) return undefined;
      const edited = [...this.#byFile.keys()].find((each) => each.path === source);
      return edited || source !== path ? this.resultOf(edited ?? file) : file;
    });
    const keepsOthers = this.#moves.length + this.#deleted.size === 0 && changed.size === this.#byFile.size;
    const byPath = new Map(files.map((file) => [file.path, file]));
    // The function above holds `snapshot`, so that a long series of changes would keep every snapshot alive.
    return new Snapshot(byPath, origin, snapshot.options, keepsOthers ? snapshot.otherFile : otherFile, snapshot);
  }

  /** One change set of `snapshot` that does the work of this one and of a later one, made on `appliedTo(snapshot)`. */
  followedBy(later: ChangeSet, snapshot: Snapshot): ChangeSet {
    const both = new ChangeSet();
    const edited = new Map([...this.#byFile.keys()].map((file) => [file.path, file]));
    const originalOf = (file: SourceFile): SourceFile => {
      const path = pathBefore(this.#moves, file.path);
      return edited.get(path) ?? snapshot.file(path) ?? fileOf(path, savedText(file));
    };
    const created = new Map(this.#created);
    for (const file of this.#deleted) both.delete(file);
    for (const file of later.deleted) if (!created.delete(file.path)) both.delete(originalOf(file));
    for (const file of later.byFile.keys()) {
      const { text } = later.resultOf(file);
      if (created.has(file.path)) created.set(file.path, savedText(file, text));
      else both.setText(originalOf(file), text);
    }
    const rewritten = new Set([...later.byFile.keys()].map(originalOf));
    for (const [file, edits] of this.#byFile)
      if (!both.#deleted.has(file) && !rewritten.has(file)) both.#byFile.set(file, [...edits]);

    // What is deleted need not be moved, and what is created can be created in its last place.
    const isOnlyCreated = (path: string): boolean =>
      this.#created.has(path) ||
      ([...this.#created.keys()].some((each) => isWithin(path, each)) &&
        snapshot.filesIn(pathBefore(this.#moves, path)).length === 0);
    const moves = [...this.#moves, ...later.moves.filter(({ from }) => !isOnlyCreated(from))];
    const gone = new Set([...both.#deleted].map(({ path }) => path));
    both.#moves.push(...moves.filter(({ from }, index) => !gone.has(pathBefore(moves.slice(0, index), from))));
    const moved = [...created].map(([path, text]) => [pathAfter(later.moves, path), text] as const);
    for (const [path, text] of [...moved, ...later.created]) {
      const replaced = [...both.#deleted].find((file) => pathAfter(both.#moves, file.path) === path);
      if (replaced && both.#deleted.delete(replaced)) both.setText(replaced, fileOf(path, text).text);
      else both.#created.set(path, text);
    }
    both.#results.clear();
    if ([this, later].every((each) => each.moves.length + each.deleted.size === 0))
      for (const [path, file] of [...this.#results, ...later.#results]) both.#results.set(path, file);
    return both;
  }

  /** The change set of `appliedTo(snapshot)` that leads back. Give it that result to get edits of its very files. */
  inverse(result?: Snapshot): ChangeSet {
    const back = new ChangeSet();
    const inResult = (file: SourceFile): SourceFile => {
      const known = result?.file(file.path);
      return known?.text === file.text ? known : file;
    };
    for (const [path, text] of this.#created) back.delete(inResult(fileOf(path, text)));
    for (const [before, edits] of this.#byFile) {
      const file = inResult(this.resultOf(before));
      let growth = 0;
      const undone = edits.map(({ span: { start, end }, newText }) => {
        const span = { start: start + growth, end: start + growth + newText.length };
        growth += newText.length - (end - start);
        return { file, span, newText: before.text.slice(start, end) };
      });
      // Two deletions of equal text, side by side, are undone by equal insertions, which must both count.
      back.#byFile.set(file, undone);
    }
    back.#moves.push(...movesBack(this.#moves));
    for (const file of this.#deleted) back.#created.set(file.path, savedText(file));
    return back;
  }

  private resultOf(file: SourceFile): SourceFile {
    const edits = this.#byFile.get(file) ?? [];
    return this.resultAt(pathAfter(this.#moves, file.path), () => savedText(file, applied(file.text, edits)));
  }

  private resultAt(path: string, saved: () => string): SourceFile {
    const file = this.#results.get(path) ?? fileOf(path, saved());
    this.#results.set(path, file);
    return file;
  }
}

function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

function isSame(a: TextEdit, b: TextEdit): boolean {
  return a.span.start === b.span.start && a.span.end === b.span.end && a.newText === b.newText;
}

/** With the file's byte order mark. */
export function savedText(file: SourceFile, text = file.text): string {
  return file.hasByteOrderMark ? BYTE_ORDER_MARK + text : text;
}

function fileOf(path: string, saved: string): SourceFile {
  return saved.startsWith(BYTE_ORDER_MARK)
    ? SourceFile.withBytes(path, Buffer.from(saved))
    : SourceFile.withText(path, saved);
}
