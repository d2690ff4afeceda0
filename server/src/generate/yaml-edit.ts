// Changes a YAML document entry by entry, so that its comments, directives, order and layout stay as they are.
import { isDeepStrictEqual } from 'node:util';
import { readBlockYaml } from '../syntax/block-yaml.js';
import { compareKeys } from '../syntax/go-yaml.js';
import { isList, isRecord, type Json, type JsonRecord } from '../base/json.js';
import type { Span } from '../base/span.js';

type Path = readonly (string | number)[];

/** Writes a whole document in the style of the one that is being edited. */
export type YamlWriter = (value: Json) => Promise<string>;

interface Edit extends Span {
  readonly newText: string;
}

class Unplaceable extends Error {}

/** Keeps every offset: a line of Helm directives turns blank, and a directive in a value turns into letters. */
export function withoutDirectives(text: string): string {
  return text
    .replace(/^(?:[ \t]*\{\{(?:[^}]|\}(?!\})){0,4000}\}\})+[ \t]*$/gm, (line) => line.replace(/./g, ' '))
    .replace(/(?<=^ *(?:- |[\w./-]+: +)["']?)\{\{.*\}\}/gm, (directive) => 'x'.repeat(directive.length));
}

/** Where the entries of a document of block maps and lists are. */
class Layout {
  private readonly starts = new Map<string, number>();
  readonly value: Json | undefined;

  constructor(readonly text: string) {
    this.value = readBlockYaml(text, (path, offset) => {
      const start = text[offset - 1] === '"' ? offset - 1 : offset;
      this.starts.set(path.join('\0'), start);
      const item = path.slice(0, -1).join('\0');
      if (typeof path.at(-2) === 'number' && !this.starts.has(item)) this.starts.set(item, start - 2);
    });
  }

  has(path: Path): boolean {
    return this.starts.has(path.join('\0'));
  }

  /** From its key, or from the dash of a list's item, to the end of its last line. */
  entry(path: Path): Span & { readonly column: number } {
    const { text } = this;
    const start = this.starts.get(path.join('\0'));
    if (start === undefined) throw new Unplaceable();
    const column = start - (text.lastIndexOf('\n', start) + 1);
    const lines = /^( *)(.*)$/gm;
    let end = (lines.lastIndex = start + text.slice(start).search(/$/m));
    for (let line; (lines.lastIndex += 1) < text.length && (line = lines.exec(text));) {
      const [, { length: indent } = '', content = ''] = line;
      const isOwnItem = indent === column && text[start] !== '-' && content.startsWith('- ');
      if (content && (indent > column || isOwnItem)) end = lines.lastIndex;
      else if (content && content[0] !== '#') break;
    }
    return { start, end, column };
  }
}

/**
 * The text that reads as `wanted`, or undefined if the change cannot be placed. `readable` is the text with whatever
 * is no YAML blanked out.
 */
export async function editYaml(
  text: string,
  readable: string,
  wanted: Json,
  write: YamlWriter,
): Promise<string | undefined> {
  const layout = new Layout(readable);
  if (!isRecord(layout.value) || !isRecord(wanted)) return undefined;
  const editor = new Editor(layout, write);
  try {
    await editor.record([], layout.value, wanted);
  } catch (error) {
    if (error instanceof Unplaceable) return undefined;
    throw error;
  }
  const edits = editor.edits.sort((a, b) => a.start - b.start || a.end - b.end);
  if (edits.some(({ start, end }) => text.slice(start, end) !== readable.slice(start, end))) return undefined;
  const parts = edits.map(({ start, newText }, index) => text.slice(edits[index - 1]?.end ?? 0, start) + newText);
  return parts.join('') + text.slice(edits.at(-1)?.end ?? 0);
}

class Editor {
  readonly edits: Edit[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly write: YamlWriter,
  ) {}

  async record(path: Path, old: JsonRecord, wanted: JsonRecord): Promise<void> {
    const keys = Object.keys(old).sort((a, b) => this.startOf([...path, a]) - this.startOf([...path, b]));
    const kept = keys.filter((key) => Object.hasOwn(wanted, key));
    for (const key of kept) await this.change([...path, key], old[key] ?? null, wanted[key] ?? null);
    for (const key of Object.keys(wanted).sort(compareKeys)) {
      if (Object.hasOwn(old, key)) continue;
      const previous = kept.findLast((each) => compareKeys(each, key) < 0);
      await this.insert([...path, key], wanted[key] ?? null, previous, kept[0]);
    }
    for (const [index, key] of keys.entries()) {
      if (kept.includes(key)) continue;
      // The first entry that stays may have to move up beside the dash of a list's item.
      const isLeading = typeof path.at(-1) === 'number' && index < keys.indexOf(kept[0] ?? '');
      const start = this.startOf([...path, key]);
      if (isLeading) this.edits.push({ start, end: this.startOf([...path, keys[index + 1] ?? '']), newText: '' });
      else this.remove([...path, key]);
    }
  }

  private async change(path: Path, old: Json, wanted: Json): Promise<void> {
    if (isDeepStrictEqual(old, wanted)) return;
    const isBlock = (key: string | number): boolean => this.layout.has([...path, key]);
    if (isRecord(old) && isRecord(wanted) && Object.keys(wanted).some(isBlock)) return this.record(path, old, wanted);
    if (isList(old) && isList(wanted) && old.length > 0 && [...old.keys()].every(isBlock)) {
      const pairs = paired(old, wanted);
      if (pairs.some((index) => index >= 0) && wanted.every(isRecord)) return this.list(path, old, wanted, pairs);
    }
    const { start, end, column } = this.layout.entry(path);
    this.edits.push({ start, end, newText: await this.entryText(path, wanted, column) });
  }

  private async list(path: Path, old: readonly Json[], wanted: readonly Json[], pairs: number[]): Promise<void> {
    const kept = pairs.filter((index) => index >= 0);
    for (const [position, item] of wanted.entries()) {
      const index = pairs[position] ?? -1;
      const previous = pairs.slice(0, position).findLast((each) => each >= 0);
      if (index >= 0) await this.change([...path, index], old[index] ?? null, item);
      else await this.insert([...path, position], item, previous, kept[0]);
    }
    for (const index of old.keys()) if (!kept.includes(index)) this.remove([...path, index]);
  }

  /** After the sibling `previous`, or else before `first`. */
  private async insert(path: Path, value: Json, previous?: string | number, first?: string | number): Promise<void> {
    const { start, end, column } = this.layout.entry([...path.slice(0, -1), previous ?? first ?? '']);
    const [text, margin] = [await this.entryText(path, value, column), `\n${' '.repeat(column)}`];
    this.edits.push(
      previous === undefined
        ? { start, end: start, newText: text + margin }
        : { start: end, end, newText: margin + text },
    );
  }

  private remove(path: Path): void {
    const { start, end, column } = this.layout.entry(path);
    this.edits.push({ start: start - column - 1, end, newText: '' });
  }

  private startOf(path: Path): number {
    return this.layout.entry(path).start;
  }

  /** Where lines are folded depends on the depth, so the entry is written below all of its parents. */
  private async entryText(path: Path, value: Json, column: number): Promise<string> {
    const document = path.reduceRight<Json>(
      (inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }),
      value,
    );
    const layout = new Layout(await this.write(document));
    const entry = layout.entry(path.map((key) => (typeof key === 'number' ? 0 : key)));
    const text = layout.text.slice(entry.start, entry.end);
    return text.replace(new RegExp(`\n {${entry.column}}`, 'g'), `\n${' '.repeat(column)}`);
  }
}

/** For each wanted item, the index of the old one that is equal to it or has its name, in rising order; or -1. */
function paired(old: readonly Json[], wanted: readonly Json[]): number[] {
  const identityOf = (item: Json): Json => (isRecord(item) && item['name']) || item;
  let last = -1;
  return wanted.map((item) => {
    const found = old.findIndex((each, index) => index > last && isDeepStrictEqual(identityOf(each), identityOf(item)));
    last = Math.max(last, found);
    return found;
  });
}
