import { schemaOfField, type Served } from '../../layers/served.js';
import type { Project } from '../../go/project.js';
import { isClosed, type Json, type Schema } from '../../api/schema/index.js';
import { hasTypeOf, isList, ownViolationOf, typeInWords } from '../../api/schema/validate.js';
import { typeMarkers } from '../../api/type-markers.js';
import { memoize } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import { fieldsIn, valueOf } from '../../syntax/yaml-values.js';
import { scalarAt, type YamlList, type YamlMap, type YamlNode } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding } from '../rule.js';
import { meantProperty } from '../schema/meant-property.js';
import { listed, remarkOn, shown } from '../schema/wording.js';

interface Position {
  readonly path: string;
  /** What is underlined for a fault of a whole map or list. */
  readonly label: Span;
  /** False where the value is dropped before it is validated. */
  readonly isValidated: boolean;
  /** A list that keeps unknown fields does so for its items. */
  readonly keepsUnknown?: boolean;
}

/** Aliases can nest a recursive type deeper than the call stack. */
const MAX_PATH_LENGTH = 1000;

/** Takes one object through what the API server does on creation: prune, drop nulls, apply defaults, validate. */
export class Admission {
  private readonly findings: Finding[] = [];
  /** Aliases share nodes, and walking each path to them could take exponential time. */
  private readonly seenWith = memoize<YamlNode, Set<Schema>>(() => new Set());

  constructor(
    private readonly project: Project,
    private readonly served: Served,
    private readonly file: SourceFile,
    /** False for a template or a patch, in which an absence proves nothing. */
    private readonly isWhole: boolean,
  ) {}

  findingsIn(root: YamlMap): Finding[] {
    this.visit(root, this.served.schema, { path: '', label: scalarAt(root, 'kind') ?? root, isValidated: true });
    return this.findings;
  }

  private visit(node: YamlNode, schema: Schema, position: Position): void {
    const seen = this.seenWith(node);
    if (seen.has(schema) || position.path.length > MAX_PATH_LENGTH || this.isDecodedByItself(schema)) return;
    seen.add(schema);
    const value = outlineOf(node, schema);
    if (value === undefined) return;
    if (position.isValidated) this.validate(node, schema, value, position);
    if (!hasTypeOf(schema, value)) return;
    if (node.kind === 'map') this.visitFields(node, schema, position);
    if (node.kind === 'list') this.visitItems(node, schema, position);
  }

  private validate(node: YamlNode, schema: Schema, value: Json, position: Position): void {
    if (value === null) {
      if (this.isWhole && this.served.hasCrd && schema.type && !schema.get('nullable') && !hasDefault(schema))
        this.refuse(position, position.label, 'has no value', `Write ${typeInWords(schema)}, or remove it.`);
      return;
    }
    const { problem, setting } = ownViolationOf(schema, value) ?? {};
    const isMistyped = !hasTypeOf(schema, value);
    if (!problem || !setting) return;
    if (
      !isMistyped &&
      (!this.served.hasCrd || (node.kind !== 'scalar' && (!this.isWhole || setting.keyword === 'enum')))
    )
      return;
    let remedy = 'Change it.';
    if (setting.keyword === 'enum' && isList(setting.value))
      remedy = `Choose from ${listed(setting.value.map(shown))}.`;
    if (setting.keyword === 'pattern') remedy = `Make it match ${shown(setting.value)}.`;
    if (isMistyped && node.kind === 'scalar' && hasTypeOf(schema, '')) remedy = 'Put it in quotes.';
    const span = node.kind === 'scalar' ? node : position.label;
    this.refuse(position, span, problem, remedy, remarkOn(setting, 'The constraint.'));
  }

  private visitFields(map: YamlMap, schema: Schema, position: Position): void {
    const fields = fieldsIn(map);
    const isRoot = position.path === '';
    const misspelt = new Set<string | undefined>();
    for (const [name, { key, value }] of fields) {
      const path = `${position.path}.${name}`;
      const child = schemaOfField(this.served, schema, name);
      const isValidated = position.isValidated && !(isRoot && name === 'status' && hasStatusSubresource(this.served));
      if (child && !isNull(value)) this.visit(value, child, { path, label: key, isValidated });
      if (child || position.keepsUnknown || !isClosed(schema) || !schema.members) continue;
      if (valueOf(key) === undefined || name.startsWith('$')) continue;
      const { advice, likely } = meantProperty(schema, name);
      const isMisread = schema.properties?.has(key.value);
      misspelt.add(isMisread ? key.value : likely);
      // A key that is there already would be given twice.
      const meant =
        isMisread || likely === undefined || fields.has(likely) || key.style !== 'plain' ? undefined : likely;
      const edits = meant && /^[A-Za-z]\w+$/.test(meant) && [{ file: this.file, span: key, newText: meant }];
      this.findings.push({
        ...this.at(key),
        fix: edits ? { title: `Change to ${meant}`, edits } : undefined,
        severity: 'warning',
        message: `${this.served.kind} has no field ${path.slice(1)}, so the API server drops it, or refuses the object under strict validation. ${isMisread ? 'Put the key in quotes.' : advice}`,
      });
    }
    if (!this.isWhole || !this.served.hasCrd || !position.isValidated) return;
    const present = outlineOf(map, schema) as Record<string, Json>;
    const lacking = [...(schema.properties?.values() ?? [])].filter(
      // A type that is out of sight may have a default.
      ({ name, required, schema: own }) =>
        required &&
        !own.opaque &&
        !Object.hasOwn(present, name) &&
        !misspelt.has(name) &&
        !(isRoot && name === 'status'),
    );
    if (lacking.length === 0) return;
    const [noun, pronoun] = lacking.length > 1 ? ['fields', 'them'] : ['field', 'it'];
    const related = lacking.flatMap(({ declared }) =>
      declared ? [{ file: declared.file, span: declared.field.name, message: 'The Go field.' }] : [],
    );
    const problem = `lacks the required ${noun} ${listed(lacking.map(({ name }) => name))}`;
    const note = lacking.some(({ name }) => fields.has(name)) ? ' A key with no value counts as absent.' : '';
    this.refuse(position, position.label, problem, `Add ${pronoun}.${note}`, related);
  }

  private visitItems(list: YamlList, schema: Schema, { path, label, isValidated }: Position): void {
    const { items } = schema;
    if (!items) return;
    const keepsUnknown = schema.get('x-kubernetes-preserve-unknown-fields');
    const identities = new Set<string>();
    for (const [index, item] of list.items.entries()) {
      const own = item.kind === 'map' ? (item.entries[0]?.key ?? item) : item;
      const position = {
        path: `${path}[${index}]`,
        label: own.end > own.start ? own : label,
        isValidated,
        keepsUnknown,
      };
      this.visit(item, items, position);
      const identity = this.isWhole && this.served.hasCrd && isValidated ? identityOf(item, schema) : undefined;
      if (identity === undefined) continue;
      if (identities.has(identity)) this.refuse(position, position.label, `repeats ${identity}`, 'Remove one of them.');
      identities.add(identity);
    }
  }

  /** Without a CRD, such a type takes whatever its own code does. */
  private isDecodedByItself(schema: Schema): boolean {
    return (
      !this.served.hasCrd &&
      schema.namedTypes.some(({ file, declaration }) =>
        ['UnmarshalJSON', 'UnmarshalText'].some((name) =>
          this.project.packageOf(file).method(declaration.name.name, name),
        ),
      )
    );
  }

  private refuse({ path }: Position, span: Span, problem: string, remedy: string, related?: Finding['related']): void {
    const subject = path.slice(1) || `This ${this.served.kind}`;
    const message = `${subject} ${problem}, so the API server refuses the object. ${remedy}`;
    this.findings.push({ ...this.at(span), severity: 'error', message, related });
  }

  private at(span: Span): Pick<Finding, 'file' | 'span' | 'kind'> {
    return { file: this.file, span, kind: this.served.entry.kind.name };
  }
}

export function hasStatusSubresource({ type }: Served): boolean {
  return typeMarkers(type, 'controllerGen', 'kubebuilder:subresource:status').length > 0;
}

function isNull(node: YamlNode): boolean {
  return valueOf(scalarAt(node)) === null;
}

function hasDefault(schema: Schema): boolean {
  return schema.get('default') !== undefined;
}

/** A scalar's value. For a list or map, one of the size and with the keys that the API server will validate. */
function outlineOf(node: YamlNode, schema: Schema): Json | undefined {
  if (node.kind === 'scalar') return valueOf(node);
  if (node.kind === 'list') return node.items.map(() => null);
  const properties = [...(schema.properties?.values() ?? [])];
  const kept = [...fieldsIn(node)].filter(([name, { value }]) => {
    const child = schema.properties?.get(name)?.schema ?? schema.values;
    return child ? !isNull(value) || child.get('nullable') || hasDefault(child) : !isClosed(schema);
  });
  const defaulted = properties.filter((each) => hasDefault(each.schema)).map(({ name }) => name);
  return Object.fromEntries([...kept.map(([name]) => name), ...defaulted].map((name) => [name, null]));
}

/** What must be unique among the items of a set or of a list with keys, where it is known. */
function identityOf(item: YamlNode, list: Schema): string | undefined {
  const type = list.get('x-kubernetes-list-type');
  const whole = type === 'set' ? valueOf(scalarAt(item)) : undefined;
  if (whole !== undefined) return JSON.stringify(whole);
  if (type !== 'map' || item.kind !== 'map') return undefined;
  const keys = list.settingsOf('x-kubernetes-list-map-keys').map(({ value: name }) => {
    const written = fieldsIn(item).get(name)?.value;
    const value =
      written && !isNull(written)
        ? valueOf(scalarAt(written))
        : list.items?.properties?.get(name)?.schema.get('default');
    return value === undefined ? undefined : `${name} ${JSON.stringify(value)}`;
  });
  return keys.length > 0 && keys.every(Boolean) ? keys.join(' and ') : undefined;
}
