import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { GoFile } from '../syntax/go/file.js';
import { includesText } from '../base/byte-search.js';
import type { Span } from '../base/span.js';

const MAX_MEGABYTES = 16;
const LARGE_BYTES = 2 ** 15;
const [PLUS = 0, SPACE, TAB, SLASH, STAR] = Buffer.from('+ \t/*');
const decoder = new TextDecoder();

export interface Location {
  readonly file: SourceFile;
  readonly span: Span;
}

interface Content {
  readonly data: Buffer | string;
  readonly problem?: string;
  /** The bytes, where they were read but are not text. */
  readonly undecoded?: Buffer;
}

/** What has been read and computed so far. */
interface Version {
  content?: Content;
  size?: number;
  text?: string;
  go?: GoFile;
  lines?: TextDocument;
  isGenerated?: boolean;
  searches?: Map<string, boolean>;
}

/** One version of one file. Everything is computed on first use and kept, so an edit makes a new SourceFile. */
export class SourceFile {
  readonly directory: string;
  readonly isGo: boolean;
  readonly isTest: boolean;
  #context?: object;

  private constructor(
    /** Relative to the root, with `/`; absolute for a file of a dependency. */
    readonly path: string,
    private readonly load: () => Content,
    private readonly measure?: () => number,
    /** Shared with its copies in other contexts. */
    readonly version: Version = {},
  ) {
    this.directory = directoryOf(path);
    this.isGo = path.endsWith('.go');
    this.isTest = path.endsWith('_test.go');
  }

  static onDisk(path: string, absolutePath: string): SourceFile {
    return new SourceFile(
      path,
      () => read(absolutePath),
      () => sizeOf(absolutePath),
    );
  }

  static withBytes(path: string, bytes: Buffer): SourceFile {
    return new SourceFile(path, () => (bytes.length > MAX_MEGABYTES * 2 ** 20 ? tooLarge() : contentOf(bytes)));
  }

  static withText(path: string, text: string): SourceFile {
    return new SourceFile(path, () => (text.length > MAX_MEGABYTES * 2 ** 20 ? tooLarge() : { data: text }));
  }

  static unreadable(path: string, problem: string): SourceFile {
    return new SourceFile(path, () => ({ data: '', problem }));
  }

  /** What decides how the generators read it: a snapshot's `BuildContext`, or for a dependency its importer's profile. */
  get context(): object | undefined {
    return this.#context;
  }

  /** This file, if it has no other context yet, or else a copy. */
  in(context: object): SourceFile {
    const isFree = (this.#context ?? context) === context;
    const file = isFree ? this : this.copy();
    file.#context = context;
    return file;
  }

  /** It has no context yet, and shares what is read and parsed. */
  copy(): SourceFile {
    return new SourceFile(this.path, this.load, this.measure, this.version);
  }

  get isYaml(): boolean {
    return /\.ya?ml$/i.test(this.path);
  }

  /** In bytes, found without reading the file. */
  get size(): number {
    return this.version.content || !this.measure
      ? Buffer.byteLength(this.content.data)
      : (this.version.size ??= this.measure());
  }

  /** The start of the file, for matching ASCII without decoding it all. */
  get head(): string {
    const { data } = this.content;
    return typeof data === 'string' ? data.slice(0, 2048) : data.toString('latin1', 0, 2048);
  }

  get isGenerated(): boolean {
    return (this.version.isGenerated ??= /\/\/ Code generated .* DO NOT EDIT\./.test(this.head));
  }

  /** Whether a `+` starts a comment, or follows the spaces that do. Plus signs are rare, so the bytes are quick to search. */
  get mayHaveMarkers(): boolean {
    const { data } = this.content;
    if (typeof data === 'string') return /\/[/*](?: ?\+|[ \t]+\+(?=[a-z]))(?!build\b)/.test(data);
    for (let at = data.indexOf(PLUS); at >= 0; at = data.indexOf(PLUS, at + 1)) {
      let start = at;
      while (data[start - 1] === SPACE || data[start - 1] === TAB) start--;
      if (data[start - 1] !== SLASH && data[start - 1] !== STAR) continue;
      const text = data.toString('latin1', at, at + 7);
      // Further in, a plus sign is more often part of a list or a drawing.
      if (text !== '+build ' && (at - start <= 1 || /^\+[a-z]/.test(text))) return true;
    }
    return false;
  }

  /** Why the file is taken as empty, as a predicate: "is not UTF-8". */
  get problem(): string | undefined {
    return this.content.problem;
  }

  /** Searches the bytes for an ASCII pattern, without decoding them. A file that could not be read may hold anything. */
  mayMatch(pattern: RegExp): boolean {
    const { problem, undecoded } = this.content;
    return (!!problem && !undecoded) || this.rawText.search(pattern) >= 0;
  }

  /** For matching ASCII only, with offsets that mean nothing. It is quicker to make than `text`, and is not kept. */
  get rawText(): string {
    const { data, undecoded } = this.content;
    const raw = undecoded ?? data;
    return typeof raw === 'string' ? raw : raw.toString('latin1', this.hasByteOrderMark ? 3 : 0);
  }

  /** As they were read. Empty for a file that could not be. */
  get bytes(): Buffer {
    const { data, undecoded } = this.content;
    return undecoded ?? (typeof data === 'string' ? Buffer.from(data) : data);
  }

  /** `text` leaves the mark out. */
  get hasByteOrderMark(): boolean {
    const { data } = this.content;
    return typeof data !== 'string' && data[0] === 0xef && data[1] === 0xbb && data[2] === 0xbf;
  }

  get text(): string {
    const { data } = this.content;
    return (this.version.text ??= typeof data === 'string' ? data : decoder.decode(data));
  }

  /** Frees what can be made again from the bytes. */
  forgetText(): void {
    this.version.text = this.version.lines = undefined;
  }

  get go(): GoFile {
    return (this.version.go ??= new GoFile(this.text, typeof this.content.data === 'string'));
  }

  /** From then on, asking `go` about a name is quicker than searching for it. */
  get isOutlined(): boolean {
    return this.version.go !== undefined;
  }

  /** Converts between offsets and positions. */
  get lines(): TextDocument {
    return (this.version.lines ??= TextDocument.create(this.path, '', 0, this.text));
  }

  /** Searches the bytes, so a file without the needle is never decoded. */
  includes(needle: string): boolean {
    const searches = (this.version.searches ??= new Map<string, boolean>());
    let isFound = searches.get(needle);
    if (isFound === undefined) {
      const { data } = this.content;
      searches.set(needle, (isFound = typeof data === 'string' ? data.includes(needle) : includesText(data, needle)));
    }
    return isFound;
  }

  /** Whether what was read, if anything, is still what the other version holds. */
  isUnchangedIn(other: SourceFile): boolean {
    if (!this.version.content) return this.version.size === undefined || this.version.size === other.size;
    const [mine, theirs] = [this.version.content, other.content];
    return mine.problem === theirs.problem && this.bytes.equals(other.bytes);
  }

  private get content(): Content {
    return (this.version.content ??= this.load());
  }
}

/** The root's own directory is the empty string. */
export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Whether a path is a directory or lies below it. */
export function isWithin(directory: string, path: string): boolean {
  return directory === '' || path === directory || (path[directory.length] === '/' && path.startsWith(directory));
}

function tooLarge(): Content {
  return { data: '', problem: `is larger than the limit of ${MAX_MEGABYTES} MB` };
}

function sizeOf(absolutePath: string): number {
  try {
    return statSync(absolutePath).size;
  } catch {
    return 0;
  }
}

function contentOf(data: Buffer): Content {
  return isUtf8(data) ? { data } : { data: '', problem: 'is not UTF-8', undecoded: data };
}

/**
 * The pages of a resizable buffer go back to the system when it is collected. Those from `malloc` stay with the process,
 * which came to 200 MB after a few branch switches.
 */
function readIntoOwnPages(absolutePath: string, size: number): Buffer {
  const bytes = Buffer.from(new ArrayBuffer(size, { maxByteLength: size }), 0, size);
  const descriptor = openSync(absolutePath, 'r');
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < size; length += count)
      count = readSync(descriptor, bytes, length, size - length, null);
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

function read(absolutePath: string): Content {
  try {
    const stats = statSync(absolutePath);
    // Reading a pipe would wait for ever.
    if (!stats.isFile()) return { data: '' };
    if (stats.size > MAX_MEGABYTES * 2 ** 20) return tooLarge();
    return contentOf(
      stats.size > LARGE_BYTES ? readIntoOwnPages(absolutePath, stats.size) : readFileSync(absolutePath),
    );
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A file that has just been deleted is no fault.
    return { data: '', problem: code === 'ENOENT' ? undefined : `cannot be read (${code})` };
  }
}
