// internal/internal.go, which holds the schema of every type that the Kinds reach.
import type { SourceFile } from '../../workspace/source-file.js';
import { generatedTextOf } from '../generated-text.js';
import { dependenciesOf, fullName, partsOf, schemasIn, type Definition, type Property } from '../openapi/definition.js';
import type { Models } from './models.js';
import { EntryWriter } from './schema-entry.js';
import type { Selection } from './selection.js';
import { Uncertain } from './tree.js';

const OPENING = 'typed.YAMLObject(`types:\n';
const CLOSING = '- name: __untyped_atomic_\n';

export class SchemaFile {
  readonly start: string;
  readonly end: string;
  /** By name. */
  readonly entries: ReadonlyMap<string, string>;

  constructor(file: SourceFile) {
    const text = generatedTextOf(file);
    const [from, to] = [text.indexOf(OPENING) + OPENING.length, text.indexOf(CLOSING)];
    const isRegular = from >= OPENING.length && to >= from;
    this.start = text.slice(0, from);
    this.end = text.slice(to);
    const entries = isRegular && to > from ? text.slice(from, to).split(/^(?=- name: )/m) : [];
    this.entries = new Map(entries.map((entry) => [entry.slice('- name: '.length, entry.indexOf('\n')), entry]));
  }
}

export interface Derived {
  readonly text: string;
  /** What was kept as it is committed since it cannot be derived: the cause, by all that the part depends on. */
  readonly kept: ReadonlyMap<string, string>;
}

function namesUsedIn(entry: string): string[] {
  return Array.from(entry.matchAll(/namedType: (.*)/g), ([, name = '']) => name);
}

export function deriveSchema(selection: Selection, committed: SchemaFile, models: Models): Derived {
  const writer = new EntryWriter(models.nameOf);
  const kept = new Map<string, string>();
  const keep = (text: string | undefined, type: string, part: Definition, unknown: string): string => {
    const cause = `in ${partsOf(type).name}, ${unknown} is not derived`;
    if (text === undefined) throw new Uncertain(cause);
    kept.set(type + JSON.stringify(part, (key, value: unknown) => (key === 'description' ? undefined : value)), cause);
    return text;
  };
  const fieldOf = (type: string, property: Property): string => {
    const constant = property.default === undefined ? property.defaultConstant : undefined;
    const unknown = schemasIn(property).find((each) => each.unknown)?.unknown ?? constant;
    if (!unknown) return writer.field(property);
    const fields = committed.entries.get(models.nameOf(type))?.match(/^ {4}- name: .*\n(?: {6}.*\n)*/gm);
    return keep(
      fields?.find((each) => each.startsWith(`    - name: ${property.name}\n`)),
      type,
      property,
      unknown,
    );
  };

  const entries = new Map<string, string>();
  const pending = new Set(selection.roots().map(({ target, type }) => fullName(target.apiPath, type.name)));
  for (const type of pending) {
    const name = models.nameOf(type);
    const old = committed.entries.get(name);
    if (old && !models.isInWorkspace(type)) {
      entries.set(name, old);
      continue;
    }
    const definition = models.definitionOf(type);
    const { unknown } = definition;
    entries.set(
      name,
      unknown ? keep(old, type, definition, unknown) : writer.entry(type, definition, (each) => fieldOf(type, each)),
    );
    for (const used of dependenciesOf(definition)) pending.add(used);
  }
  // What the kept entries refer to is kept too.
  for (const entry of entries.values())
    for (const name of namesUsedIn(entry)) {
      const old = committed.entries.get(name);
      if (old && !entries.has(name)) entries.set(name, old);
    }
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
  return { text: committed.start + sorted.join('') + committed.end, kept };
}
