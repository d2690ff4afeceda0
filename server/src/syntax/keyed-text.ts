import { lineAround, type Span } from '../base/span.js';

/** A line that starts with `key:`, perhaps as the first of a list item. */
export interface KeyLine extends Span {
  readonly key: string;
  readonly column: number;
  readonly opensItem: boolean;
  readonly valueStart: number;
}

const KEY = /^([ \t]*(?:- +)*|.{0,200}\{(?=["']))["']?([\w./-]+)["']? *:(?=\s|$|["'[{])/;
const IGNORED = /^\s*(#|\{\{|$)/;

/**
 * Tells by indentation and braces what is around one word in YAML, JSON or a Python dictionary. Unlike a parser, it
 * works on a fragment inside a script or a Go string, and costs nothing for the rest of a large manifest.
 */
export class KeyedText {
  constructor(
    private readonly text: string,
    private readonly bounds: Span = { start: 0, end: text.length },
  ) {}

  /** The key that the word at an offset is the value of, or an item of. */
  keyOf(offset: number): string | undefined {
    const before = this.text.slice(Math.max(this.lineAt(offset).start, offset - 2000), offset);
    const inline = /(\w+)\\?["']? *[:=] *(?:\[[^\][:]*|\\?["']?)$/.exec(before)?.[1];
    return (
      inline ??
      (/^\s*(?:- +|\[)?(?:["']?[\w./*-]+["']?, *)*["']?$/.test(before) ? this.keysAbove(offset, 1)[0]?.key : undefined)
    );
  }

  /** The keys under which an offset lies, innermost first. */
  keysAbove(offset: number, count = Infinity): KeyLine[] {
    const keys: KeyLine[] = [];
    for (const key of this.keysOutwards(offset)) if (keys.push(key) === count) break;
    return keys;
  }

  isUnder(offset: number, wanted: string): boolean {
    for (const { key } of this.keysOutwards(offset)) if (key === wanted) return true;
    return false;
  }

  /** One at a time, since the outermost may lie beyond a whole schema. */
  private *keysOutwards(offset: number): Generator<KeyLine> {
    const line = this.lineAt(offset);
    const own = this.keyLine(line);
    if (own) yield own;
    const source = this.source(line);
    // The items of a list may be indented no more than its key.
    let column = own?.column ?? source.search(/\S/) + Number(/^\s*- /.test(source));
    for (const above of this.linesFrom(line, -1)) {
      if (column === 0) break;
      const key = this.keyLine(above);
      if (!key || key.column >= column) continue;
      yield key;
      column = key.column;
    }
  }

  /** The text of the value of a key that is beside the offset, or at most `levels` further out. */
  valueBeside(offset: number, wanted: RegExp, levels = 0): string | undefined {
    const line = this.lineAt(offset);
    const inBraces = /\{[^{}]*$/.exec(this.text.slice(Math.max(line.start, offset - 2000), offset))?.[0];
    if (inBraces !== undefined) {
      const rest = /^[^{}]*/.exec(this.text.slice(offset, Math.min(line.end, offset + 2000)))?.[0] ?? '';
      const entries = (inBraces + rest).matchAll(/(\w+)\\?["']? *: *(\[[^\]]*|[^,]*)/g);
      const found = [...entries].find(([, key = '']) => wanted.test(key));
      if (found) return found[2];
    }
    for (const key of this.keysAbove(offset, levels + 1)) {
      for (const sibling of this.siblingsOf(key)) if (wanted.test(sibling.key)) return this.valueOf(sibling);
    }
    return undefined;
  }

  /** One at a time, since the last may lie beyond a whole schema. */
  private *siblingsOf(key: KeyLine): Generator<KeyLine> {
    for (const step of key.opensItem ? ([1] as const) : ([-1, 1] as const)) {
      for (const line of this.linesFrom(key, step)) {
        const other = this.keyLine(line);
        const source = this.source(line);
        if ((other?.column ?? source.search(/\S/)) < key.column) break;
        if (other?.column !== key.column) continue;
        if (other.opensItem && step > 0) break;
        yield other;
        if (other.opensItem) break;
      }
    }
  }

  private valueOf(key: KeyLine): string {
    let value = this.text.slice(key.valueStart, key.end);
    for (const line of this.linesFrom(key, 1)) {
      const source = this.source(line);
      if (this.keyLine(line) || source.search(/\S/) < key.column + Number(!/^\s*- /.test(source))) break;
      value += `\n${source}`;
    }
    return value.replace(/\s#.*/g, '').trim();
  }

  /** As far as the edge of the document, without comments and template directives. */
  private *linesFrom(from: Span, step: -1 | 1): Generator<Span> {
    for (let line = from; step < 0 ? line.start > this.bounds.start : line.end < this.bounds.end;) {
      line = this.lineAt(step < 0 ? line.start - 1 : line.end + 1);
      const source = this.source(line);
      if (/^\s*---(\s|$)/.test(source)) return;
      if (!IGNORED.test(source)) yield line;
    }
  }

  private keyLine(line: Span): KeyLine | undefined {
    const [head, lead = '', key = ''] = KEY.exec(this.source(line)) ?? [];
    if (head === undefined) return undefined;
    return { ...line, key, column: lead.length, opensItem: /[-{]/.test(lead), valueStart: line.start + head.length };
  }

  private lineAt(offset: number): Span {
    const { start, end } = lineAround(this.text, offset);
    return { start: Math.max(start, this.bounds.start), end: Math.min(end, this.bounds.end) };
  }

  private source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}
