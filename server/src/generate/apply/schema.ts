// internal/internal.go, which holds the schema of every type that the Kinds reach.
import { memoize } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { withLineFeeds } from '../history.js';
import { packageCommentsOf } from '../openapi/comments.js';
import { dependenciesOf, fullName, partsOf, schemasIn, type Definition, type Property } from '../openapi/definition.js';
import { definitionFilesOf, definitionsOf, type Definitions } from '../openapi/definitions.js';
import { EntryWriter } from './schema-entry.js';
import type { Selection } from './selection.js';
import { META, Uncertain } from './tree.js';

const OPENING = 'typed.YAMLObject(`types:\n';
const CLOSING = '- name: __untyped_atomic_\n';

/** What the methods of apimachinery's own types return, as an entry. */
const WELL_KNOWN = new Map([
  [`${META}.Time`, '  scalar: untyped\n'],
  [`${META}.MicroTime`, '  scalar: untyped\n'],
  [`${META}.Duration`, '  scalar: string\n'],
]);

export class SchemaFile {
  readonly start: string;
  readonly end: string;
  /** By name. */
  readonly entries: ReadonlyMap<string, string>;

  constructor(readonly file: SourceFile) {
    const text = withLineFeeds(file.text);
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

function reversed(name: string): string {
  return name.split('.').reverse().join('.');
}

/** `k8s.io/api/core/v1` gives `io.k8s.api.core.v1`. */
function friendlyName(importPath: string): string {
  const [host = '', ...rest] = importPath.split('/');
  return [reversed(host), ...rest].join('.');
}

/** The OpenAPI file that has the definitions of the Kinds. */
export function definitionsFileFor({ project: { snapshot }, tree }: Selection): SourceFile | undefined {
  return definitionFilesOf(snapshot).find((file) => {
    const { packages } = definitionsOf(snapshot, file);
    return tree.targets.every(({ apiPath }) => packages.has(apiPath));
  });
}

/** A repository's own program names the entries, so the committed ones show how. Some reverse a model's name. */
function namerOf(definitions: Definitions, { entries }: SchemaFile): (type: string) => string {
  const known = [...entries.keys()];
  const hasModelNames = (path: string): boolean => definitions.committed.packages.get(path)?.hasModelNames ?? false;
  const reversesModelNames = entries.has(reversed(`${friendlyName(META)}.ObjectMeta`));
  const styleOf = memoize((importPath: string): ((name: string) => string) => {
    const goPackage = definitions.packages.get(importPath);
    const stated = goPackage ? packageCommentsOf(goPackage).values('k8s:openapi-model-package') : [];
    const styles = [...stated, friendlyName(importPath)].flatMap((prefix) => [
      (name: string) => `${prefix}.${name}`,
      (name: string) => reversed(`${prefix}.${name}`),
    ]);
    const shown = styles.find((style) => {
      const [before = '', after = ''] = style('\0').split('\0');
      return known.some((name) => name.startsWith(before) && name.endsWith(after));
    });
    const isUsual = importPath.startsWith('k8s.io/') || goPackage || !hasModelNames(importPath);
    const style = shown ?? (isUsual && styles[Number(reversesModelNames && hasModelNames(importPath))]);
    if (!style) throw new Uncertain(`no entry shows how those of ${importPath} are named`);
    return style;
  });
  return (type) => {
    const { importPath, name } = partsOf(type);
    return styleOf(importPath)(name);
  };
}

export function deriveSchema(selection: Selection, committed: SchemaFile, definitions: Definitions): Derived {
  const nameOf = namerOf(definitions, committed);
  const writer = new EntryWriter(nameOf);
  const entries = new Map<string, string>();
  const kept = new Map<string, string>();

  const keepEntry = (name: string): void => {
    const entry = committed.entries.get(name);
    if (!entry || entries.has(name)) return;
    entries.set(name, entry);
    for (const [, used = ''] of entry.matchAll(/namedType: (.*)/g)) keepEntry(used);
  };
  const keep = (text: string | undefined, type: string, part: Definition, cause: string): string => {
    if (text === undefined) throw new Uncertain(cause);
    kept.set(type + JSON.stringify(part, (key, value: unknown) => (key === 'description' ? undefined : value)), cause);
    return text;
  };
  const fieldOf = (type: string, property: Property): string => {
    const unknown =
      schemasIn(property).find((each) => each.unknown)?.unknown ??
      (property.default === undefined && property.defaultConstant);
    if (!unknown) return writer.field(property);
    const fields = committed.entries.get(nameOf(type))?.match(/^ {4}- name: .*\n(?: {6}.*\n)*/gm);
    const text = fields?.find((each) => each.startsWith(`    - name: ${property.name}\n`));
    return keep(text, type, property, `${unknown} in ${partsOf(type).name} is not derived`);
  };

  const pending = new Set(selection.roots().map(({ target, type }) => fullName(target.apiPath, type.name)));
  const borrowed: string[] = [];
  for (const type of pending) {
    const name = nameOf(type);
    const old = committed.entries.get(name);
    if (old && !definitions.packages.has(partsOf(type).importPath)) {
      borrowed.push(name);
      continue;
    }
    const definition = definitions.of(type);
    const wellKnown = WELL_KNOWN.get(type);
    if (wellKnown) entries.set(name, `- name: ${name}\n${wellKnown}`);
    else if (!definition) throw new Uncertain(`${definitions.file.path} has no definition of ${type}`);
    else if (definition.unknown || (definition.methods && (definition.methods !== 'type' || !definition.type)))
      entries.set(
        name,
        keep(
          old,
          type,
          definition,
          `${definition.unknown ?? 'the schema that methods give'} in ${partsOf(type).name} is not derived`,
        ),
      );
    else
      entries.set(
        name,
        writer.entry(type, definition, (property) => fieldOf(type, property)),
      );
    for (const used of definition ? dependenciesOf(definition) : []) pending.add(used);
    borrowed.push(...Array.from(entries.get(name)?.matchAll(/namedType: (.*)/g) ?? [], ([, used = '']) => used));
  }
  borrowed.forEach(keepEntry);
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
  return { text: committed.start + sorted.join('') + committed.end, kept };
}
