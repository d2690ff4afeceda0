import { markerNamed } from '../../catalog/index.js';
import { lookUp } from '../../catalog/lookup.js';
import type { ArgumentDefinition, MarkerDefinition, ValueDefinition } from '../../catalog/types.js';
import { partOf, spanOf, trimmed } from '../../syntax/markers/source.js';
import type { Source } from '../../syntax/markers/types.js';
import { touches } from '../../base/span.js';

/** What a cursor is on. The generators' parsers stop at the first fault; this reading is for text being typed. */
export type Slot = NameSlot | ArgumentSlot | ValueSlot;

export interface NameSlot {
  readonly kind: 'name';
  readonly definition: MarkerDefinition | undefined;
  readonly word: Source;
  /** Whether arguments follow already. */
  readonly continues: boolean;
  /** Whether it is the value of another tag. */
  readonly nested: boolean;
}

export interface ArgumentSlot {
  readonly kind: 'argument';
  readonly definition: MarkerDefinition;
  readonly argument: ArgumentDefinition | undefined;
  readonly word: Source;
  readonly continues: boolean;
  readonly others: readonly Written[];
}

export interface ValueSlot {
  readonly kind: 'value';
  readonly definition: MarkerDefinition;
  /** Absent for the marker's single value. */
  readonly argument: ArgumentDefinition | undefined;
  readonly takes: ValueDefinition;
  /** The value, or one item of a list, inside any quotes. */
  readonly word: Source;
  readonly quote: string;
  readonly braced: boolean;
  /** The list's other items, without quotes. */
  readonly otherItems: readonly string[];
  readonly others: readonly Written[];
}

export interface Written {
  readonly name: Source;
  readonly value?: Source;
}

/** controller-gen takes `:=` for `=`. */
const NAME = /^\+([\w:.-]*?)(?::(?==)|(?![\w:.-]))/;
const PIECE = /"(?:[^"\\]|\\.)*"?|`[^`]*`?|[^]/g;

export function takesParentheses({ grammar, arguments: { named } }: MarkerDefinition): boolean {
  return grammar === 'gengo-typed' && named.length > 0;
}

export function slotAt(marker: Source, offset: number, nested = false): Slot | undefined {
  const [whole = '', head = ''] = NAME.exec(marker.text) ?? [];
  const rest = partOf(marker, whole.length);
  const leading = markerNamed(head.slice(0, Math.max(0, head.lastIndexOf(':'))));
  // The last segment of the head may be the name of the first argument.
  const withArgument = !markerNamed(head) && leading?.arguments.kind === 'named' && !takesParentheses(leading);
  const definition = withArgument ? leading : (markerNamed(head) ?? prefixOf(marker));
  const word = partOf(marker, 1, 1 + (withArgument ? leading.name : head).length);

  if (offset <= spanOf(word).end) {
    if (/^\+[^a-z]/i.test(marker.text)) return undefined;
    return { kind: 'name', definition, word, continues: withArgument || /^[=(]/.test(rest.text), nested };
  }
  if (!definition) return undefined;
  if (withArgument) return inArguments(definition, split(partOf(marker, word.text.length + 2), ','), '=', offset);
  if (!rest.text.startsWith('(')) return afterEquals(definition, rest, offset);

  const [inside = rest] = split(partOf(rest, 1), ')');
  return touches(spanOf(inside), offset)
    ? inArguments(definition, split(inside, ','), ':', offset)
    : afterEquals(definition, partOf(rest, inside.text.length + 2), offset);
}

/** The items of the list that is given to an argument. */
export function itemsGiven(written: readonly Written[], name: string): string[] {
  const value = written.findLast((each) => each.name.text === name)?.value;
  return value ? itemsOf(value).map((item) => unquoted(item).word.text) : [];
}

function prefixOf(marker: Source): MarkerDefinition | undefined {
  const definition = lookUp(marker.text);
  return definition?.isPrefix ? definition : undefined;
}

function afterEquals(definition: MarkerDefinition, rest: Source, offset: number): Slot | undefined {
  const { value, named } = definition.arguments;
  if (!value || !rest.text.startsWith('=') || offset <= rest.offset) return undefined;
  const text = partOf(rest, 1);
  if (value.type === 'tag' && text.text.startsWith('+')) return slotAt(text, offset, true);
  const [first = text, ...options] = named.length > 0 && !takesParentheses(definition) ? split(text, ',') : [text];
  return touches(spanOf(first), offset)
    ? inValue({ definition, argument: undefined, takes: value, others: [] }, first, offset)
    : inArguments(definition, options, '=', offset);
}

function inArguments(definition: MarkerDefinition, parts: Source[], assign: string, offset: number): Slot | undefined {
  const { named } = definition.arguments;
  const isPositional = named[0]?.name === '';
  const written = parts.map((part): Written => {
    if (isPositional) return { name: partOf(part, 0, 0), value: part };
    const [name = part, value] = split(part, assign);
    return { name: wordOf(name, offset), value: value && partOf(part, name.text.length + 1) };
  });
  const current = written[parts.findIndex((part) => touches(spanOf(part), offset))];
  if (!current) return undefined;
  const argument = named.find(({ name }) => name === current.name.text);
  const others = written.filter((each) => each !== current);
  if (current.value && offset >= current.value.offset)
    return argument && inValue({ definition, argument, takes: argument, others }, current.value, offset);
  return { kind: 'argument', definition, argument, word: current.name, continues: Boolean(current.value), others };
}

function inValue(
  known: Pick<ValueSlot, 'definition' | 'argument' | 'takes' | 'others'>,
  value: Source,
  offset: number,
): ValueSlot | undefined {
  const items = known.takes.type.endsWith('-list') ? itemsOf(value) : [value];
  const current = items.find((item) => touches(spanOf(item), offset));
  if (!current) return undefined;
  const otherItems = items.filter((item) => item !== current).map((item) => unquoted(item).word.text);
  return { kind: 'value', ...known, ...unquoted(current, offset), braced: value.text.startsWith('{'), otherItems };
}

function itemsOf(list: Source): Source[] {
  const braced = list.text.startsWith('{');
  return split(braced ? partOf(list, 1, list.text.endsWith('}') ? list.text.length - 1 : undefined) : list, ',;');
}

function unquoted(item: Source, offset = item.offset): { word: Source; quote: string } {
  const word = wordOf(item, offset);
  const quote = /^["`]/.exec(word.text)?.[0] ?? '';
  if (!quote) return { word, quote };
  const body = (quote === '"' ? /^"((?:[^"\\]|\\.?)*)/ : /^`([^`]*)/).exec(
    partOf(item, word.offset - item.offset).text,
  );
  return { word: { text: body?.[1] ?? '', offset: word.offset + 1 }, quote };
}

/** Where there are only spaces, the word is yet to be typed at the cursor. */
function wordOf(part: Source, offset: number): Source {
  return part.text.trim() ? trimmed(part) : { text: '', offset };
}

/** Cuts at the separators that are outside quotes and braces. */
function split(source: Source, separators: string): Source[] {
  const parts: Source[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: piece, index } of source.text.matchAll(PIECE)) {
    if (piece === '{') depth++;
    else if (piece === '}') depth = Math.max(0, depth - 1);
    else if (depth === 0 && separators.includes(piece)) {
      parts.push(partOf(source, start, index));
      start = index + 1;
    }
  }
  return [...parts, partOf(source, start)];
}
