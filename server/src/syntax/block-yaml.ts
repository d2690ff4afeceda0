// Generators and Prettier write a small part of YAML, which can be read line by line far faster than by a full parser.
import { parseDocument } from 'yaml';
import type { Json } from '../base/json.js';

/** Told of each key: the keys and indexes that lead to it, itself included, and where it starts. */
export type KeyListener = (path: readonly (string | number)[], offset: number) => void;

const KEY = /([\w$][\w$./-]*|"[\w$./-]*"):(?: +|$)/y;
const WORD = /^(?!(?:true|false|null|y|n|yes|no|on|off)$)[a-z^/_(]/i;
const MAX_DEPTH = 400;

class Irregular extends Error {}

/** The one document of a text as Kubernetes reads it, or undefined if it has errors. */
export function readYamlDocument(text: string): Json | undefined {
  return readBlockYaml(text) ?? parsed(text);
}

/** Undefined for anything but one document of block maps and lists. */
export function readBlockYaml(text: string, onKey?: KeyListener): Json | undefined {
  try {
    return new Reader(text, onKey).document();
  } catch (error) {
    if (error instanceof Irregular) return undefined;
    throw error;
  }
}

function parsed(text: string): Json | undefined {
  const document = parseDocument(text, { version: '1.1', prettyErrors: false, logLevel: 'error' });
  try {
    return document.errors.length > 0 ? undefined : (JSON.parse(JSON.stringify(document.toJS())) as Json);
  } catch {
    // An alias may be undefined, circular, or expand without bounds.
    return undefined;
  }
}

class Reader {
  private readonly lines: string[];
  private readonly indents: number[];
  private readonly path: (string | number)[] = [];
  private readonly offsets: number[] = [];
  private at = 0;

  constructor(
    text: string,
    private readonly onKey: KeyListener | undefined,
  ) {
    this.lines = text.includes('\r') ? text.split(/\r?\n/) : text.split('\n');
    this.indents = this.lines.map((line) => line.search(/[^ ]/));
    if (onKey) this.offsets = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  document(): Json {
    if (this.nextIndent() === 0 && this.line === '---') this.at++;
    const value = this.nextIndent() === 0 ? this.map(0) : undefined;
    if (!value || this.nextIndent() >= 0) throw new Irregular();
    return value;
  }

  private get line(): string {
    return this.lines[this.at] ?? '';
  }

  /** Moves past blank lines and comments. Negative at the end. */
  private nextIndent(): number {
    for (; this.at < this.lines.length; this.at++) {
      const indent = this.indents[this.at] ?? -1;
      if (indent >= 0 && this.line[indent] !== '#') return indent;
    }
    return -1;
  }

  private keyAt(column: number): RegExpExecArray | null {
    KEY.lastIndex = column;
    return KEY.exec(this.line);
  }

  private map(column: number): Json {
    const map: Record<string, Json> = {};
    if (this.path.length > MAX_DEPTH) throw new Irregular();
    do {
      const match = this.keyAt(column);
      const written = match?.[1] ?? '';
      const key = written[0] === '"' ? written.slice(1, -1) : written;
      if (!match || key === '__proto__' || Object.hasOwn(map, key)) throw new Irregular();
      this.path.push(key);
      this.onKey?.(this.path, (this.offsets[this.at] ?? 0) + column + (key === written ? 0 : 1));
      const start = column + match[0].length;
      map[key] = start < this.line.length ? this.scalar(start, column) : this.below(column);
      this.path.pop();
    } while (this.nextIndent() === column);
    return map;
  }

  private below(parent: number): Json {
    this.at++;
    const indent = this.nextIndent();
    if (indent >= parent && this.line.startsWith('- ', indent)) return this.list(indent);
    if (indent <= parent) return null;
    return this.keyAt(indent) ? this.map(indent) : this.scalar(indent, parent);
  }

  private list(column: number): Json {
    const list: Json[] = [];
    do {
      this.path.push(list.length);
      list.push(this.keyAt(column + 2) ? this.map(column + 2) : this.scalar(column + 2, column));
      this.path.pop();
    } while (this.nextIndent() === column && this.line.startsWith('- ', column));
    return list;
  }

  /** From a column of this line, through the lines that are indented more than its parent. */
  private scalar(column: number, parent: number): Json {
    const [first, start] = [this.line.slice(column), this.at + 1];
    let end = start;
    for (this.at = start; this.at < this.lines.length; this.at++) {
      const indent = this.indents[this.at] ?? -1;
      if (indent > parent) end = this.at + 1;
      else if (indent >= 0) break;
    }
    const rest = this.lines.slice(start, end);
    const margin = this.indents[start] ?? -1;
    if (first === '|-' && margin > 0 && this.indents.slice(start, end).every((each) => each < 0 || each >= margin))
      return rest.map((line) => line.slice(margin)).join('\n');

    const text = rest.length > 0 ? [first, ...rest.map((line) => line.trim())].join(' ') : first;
    const simple = rest.includes('') ? undefined : simpleValue(text);
    if (simple !== undefined) return simple;
    const source = [`- ${first}`, ...rest.map((line) => line.slice(parent)), ''].join('\n');
    const [value] = (/^[&*+|>]\S*\+|^[&*]/.test(first) ? [] : (parsed(source) ?? [])) as Json[];
    if (value === undefined || (first[0] !== '{' && first[0] !== '[' && value !== null && typeof value === 'object'))
      throw new Irregular();
    return value;
  }
}

function simpleValue(text: string): Json | undefined {
  if (WORD.test(text) || /^\.[a-z]+[.[]/.test(text)) return /: | #|[:\s]$/.test(text) ? undefined : text;
  if (/^(true|false|\{\}|\[\]|-?[1-9]\d*|0|"[^"\\\t]*")$/.test(text)) return JSON.parse(text) as Json;
  return /^'[^']*(?:''[^']*)*'$/.test(text) ? text.slice(1, -1).replaceAll("''", "'") : undefined;
}
