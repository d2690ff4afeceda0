import { isDeepStrictEqual } from 'node:util';
import { listOf, recordAt, type Json, type JsonRecord } from '../../base/json.js';
import type { Crd, CrdVersion } from './definition.js';
import { withExactIntegers } from './exact-integers.js';
import { keywordsOn, RULES } from './flatten.js';
import { descriptionAt, isObjectMeta, type CrdNode } from './nodes.js';
import type { CrdOptions } from './invocations.js';

export interface CrdDocument {
  readonly json: JsonRecord;
  /** The types that cannot be read and for which the committed CRD has nothing to go by either. */
  readonly incomplete: ReadonlySet<string>;
  /** Those whose schemas were taken from the committed CRD. */
  readonly borrowed: ReadonlySet<string>;
}

/** With `marksUnread`, the key under which an incomplete schema names the types that it lacks. */
export const UNREAD = 'x-unread-types';

type Options = CrdOptions & {
  readonly marksUnread?: boolean;
  /** The schema of a type that cannot be read, where the committed CRD has none. */
  readonly lend?: (type: string) => JsonRecord | undefined;
  /** For a document that is only written, and compared with none that was read. */
  readonly exactIntegers?: boolean;
};

const TEXT = { type: 'string' };
const TEXT_MAP = { type: 'object', additionalProperties: TEXT };
const EMBEDDED_METADATA = {
  name: TEXT,
  namespace: TEXT,
  annotations: TEXT_MAP,
  labels: TEXT_MAP,
  finalizers: { type: 'array', items: TEXT },
};

export function versionIn(committed: Json | undefined, name: string): JsonRecord | undefined {
  return listOf(recordAt(committed, 'spec')?.['versions'])
    .map((version) => recordAt(version))
    .find((version) => version?.['name'] === name);
}

export function versionNamesIn(committed: Json | undefined): (Json | undefined)[] {
  return listOf(recordAt(committed, 'spec')?.['versions']).map((version) => recordAt(version)?.['name']);
}

/** A CRD as data. The parts whose types cannot be read are taken from the committed one. */
export function documentOf(crd: Crd, options: Options, committed?: Json): CrdDocument {
  const writer = new SchemaWriter(options);
  const manifest = manifestOf(crd, ({ name, root }) =>
    writer.write(root, recordAt(versionIn(committed, name), 'schema', 'openAPIV3Schema')),
  );
  // No marker sets a conversion, so a later step put it there.
  const [conversion, { preserveUnknownFields }] = [recordAt(committed, 'spec', 'conversion'), options];
  const spec = {
    ...(conversion && { conversion }),
    ...(preserveUnknownFields !== undefined && { preserveUnknownFields }),
    ...recordAt(manifest, 'spec'),
  };
  return { json: { ...manifest, spec }, incomplete: writer.incomplete, borrowed: writer.borrowed };
}

/** All of a CRD that the types give, around the schema of each version. */
export function manifestOf(crd: Crd, schemaOf: (version: CrdVersion) => JsonRecord): JsonRecord {
  const versions = crd.versions.map((version) => {
    const schema = { ...schemaOf(version) };
    const properties = recordAt(schema, 'properties');
    if (properties?.['metadata']) schema['properties'] = { ...properties, metadata: { type: 'object' } };
    return { ...version.settings, schema: { openAPIV3Schema: schema } };
  });
  const spec = { group: crd.source.group, names: crd.names, scope: crd.scope, versions };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: crd.metadata, spec };
}

class SchemaWriter {
  readonly incomplete = new Set<string>();
  readonly borrowed = new Set<string>();

  constructor(private readonly options: Options) {}

  write(node: CrdNode, own: JsonRecord | undefined): Record<string, Json> {
    const committed = own ?? (node.unread && !node.declared ? this.options.lend?.(node.unread) : undefined);
    const fromLibrary = node.schema.wellKnown === 'time.Duration' && committed?.['description'];
    const text = descriptionAt(node) || (typeof fromLibrary === 'string' ? fromLibrary : '');
    const description = truncated(text, this.options.maxDescriptionLength);
    const described = description ? { description } : undefined;
    const unread = [node.unread ?? [], node.unreadInlined].flat();
    for (const name of unread) (committed ? this.borrowed : this.incomplete).add(name);
    if (node.unread && committed)
      return { ...overlaid(committed, keywordsOn(node.schema, node.declared)), ...described };

    const { properties, required, ...others } = committed && node.unreadInlined.length > 0 ? committed : {};
    const kept = Object.entries(recordAt(properties) ?? {}).filter(([name]) => mayBeInlined(node, name));
    const declared = propertiesOf(node, this.options).filter(([name]) => !kept.some(([each]) => each === name));
    const written = declared.map(
      ([name, each]) => [name, this.write(each, recordAt(committed, 'properties', name))] as const,
    );
    const needed = [
      ...listOf(required).filter((name) => kept.some(([each]) => each === name)),
      ...declared.filter(([, each]) => each.required).map(([name]) => name),
    ];
    const keywords = this.options.exactIntegers ? withExactIntegers(node) : node.keywords;
    const schema = {
      ...(hidesKeywords(node)
        ? overlaid(Object.fromEntries(Object.entries(others).filter(([key]) => key !== 'description')), keywords)
        : keywords),
      ...described,
    };
    return {
      ...schema,
      ...(this.options.marksUnread && !committed && unread.length > 0 && { [UNREAD]: unread.join(' ') }),
      ...(kept.length + written.length > 0 && { properties: Object.fromEntries([...kept, ...written]) }),
      ...(needed.length > 0 && { required: needed.sort() }),
      ...(node.items && { items: this.write(node.items, recordAt(committed, 'items')) }),
      ...(node.values && {
        additionalProperties: this.write(node.values, recordAt(committed, 'additionalProperties')),
      }),
      ...(isObjectMeta(node) && this.metadataProperties(committed)),
    };
  }

  private metadataProperties(committed: JsonRecord | undefined): JsonRecord | undefined {
    const properties = this.options.embeddedMetadata ? EMBEDDED_METADATA : committed?.['properties'];
    return properties ? { properties } : undefined;
  }
}

export function propertiesOf({ properties }: CrdNode, { ignoresUnexportedFields }: CrdOptions): [string, CrdNode][] {
  return [...(properties ?? [])].filter(
    ([, { declared }]) => !(ignoresUnexportedFields && declared && /^[\p{Ll}_]/u.test(declared.field.name.name)),
  );
}

/** Whether a property of the committed CRD may belong to an inline struct that cannot be read. */
export function mayBeInlined(node: CrdNode, name: string): boolean {
  const own = node.properties?.get(name);
  return own ? !own.declared : hidesKeywords(node);
}

/** TypeMeta is known to have nothing but its two properties. */
export function hidesKeywords({ unreadInlined }: CrdNode): boolean {
  return unreadInlined.some((name) => !name.endsWith('meta/v1.TypeMeta'));
}

/** The committed keywords of a type that cannot be read, with those that are known laid over them. */
export function overlaid(committed: JsonRecord, known: JsonRecord): Record<string, Json> {
  const result = { ...committed };
  for (const [keyword, value] of Object.entries(known)) {
    const rules = listOf(committed[RULES]);
    const isHoisted = listOf(committed['allOf']).some((each) => recordAt(each)?.[keyword] !== undefined);
    // From v0.21.0 a type's enum hides its field's.
    if (isHoisted || (keyword === 'enum' && committed[keyword])) continue;
    result[keyword] =
      keyword === RULES
        ? [...listOf(value).filter((rule) => !rules.some((each) => isDeepStrictEqual(each, rule))), ...rules]
        : value;
  }
  return result;
}

/** As the generator's `maxDescLen` does: at the end of a sentence if there is one. */
function truncated(text: string, limit = Infinity): string {
  if (text.length <= limit) return text;
  const cut = text.slice(0, limit);
  const end = cut.search(/[.!?][^.!?]*$/);
  if (end > 0) return cut.slice(0, end + 1);
  const space = cut.search(/\s\S*$/);
  return space > 0 ? `${cut.slice(0, space)}...` : cut;
}
