import type { Json, JsonRecord } from '../../base/json.js';
import { jsonOf } from '../../syntax/markers/values.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { fieldsOf } from '../kind-types.js';
import { named } from '../markers.js';
import type { DeclaredType } from '../../go/package.js';
import { accumulates, crdMarkersOn, type Keyword, type Origin } from '../schema/keywords.js';
import { generatorHas } from '../schema/releases.js';
import type { DeclaredField, Schema } from '../schema/schema.js';

export type KeywordValues = Record<string, Json>;

export const RULES = 'x-kubernetes-validations';

/** The nearest one counts, and none comes from an inline struct. */
const DOCUMENTATION = ['title', 'example', 'externalDocs'];
/** Held by pointer or as raw JSON, so that an empty one is written too. */
const KEPT_WHEN_EMPTY = /^(default|example|(min|max)[A-Za-z]+|multipleOf)$/;
const NONEMPTY: Record<string, Keyword> = { string: 'minLength', array: 'minItems', object: 'minProperties' };

/** The keywords of a schema once controller-gen has merged those of its field, its named types and its inline structs. */
export function flattened(
  schema: Schema,
  field: DeclaredField | undefined,
  file: SourceFile,
  isRoot: boolean,
): KeywordValues {
  const layers = layersOf(schema, field, new Set());
  // A Kind's inline structs are merged into it; anywhere else a struct is merged after them.
  if (isRoot && !schema.base) layers.unshift(...layers.splice(-1));
  const merged: KeywordValues = {};
  for (const layer of layers) merge(merged, layer, file);
  // Where the named type takes its own type away, the one beside the reference is left.
  if (!merged['type'] && schema.visibleType) merged['type'] = schema.visibleType;
  return merged;
}

/** The keywords that a field's own markers give it. */
export function keywordsOn(schema: Schema, field: DeclaredField | undefined): KeywordValues {
  const keywords: KeywordValues = {};
  const append = (keyword: string, ...values: Json[]): void => {
    if (values.length > 0) keywords[keyword] = [...((keywords[keyword] ?? []) as Json[]), ...values];
  };
  if (schema.declared) append(RULES, ...immutabilityRules(schema.declared, schema));
  for (const { keyword, value, origin } of schema.own) {
    const isRepeat = keyword !== RULES && (keywords[keyword] as Json[] | undefined)?.includes?.(value);
    if (!accumulates(keyword)) {
      if (value || KEPT_WHEN_EMPTY.test(keyword)) keywords[keyword] = value;
    } else if (!(isRepeat && origin && generatorHas(origin.file, 'dropsRepeatedListKeys'))) append(keyword, value);
  }
  if (schema.declared) append(RULES, ...oneOfRules(schema.declared));
  if (field) append(RULES, ...rulesFor(field, 'k8s:immutable', 'self == oldSelf', 'field is immutable'));
  const bound = field && nonEmptyBoundOf(schema, field);
  if (bound) keywords[bound] ??= 1;
  return keywords;
}

/** The lower bound that +k8s:required sets to 1, unless the field has its own. */
export function nonEmptyBoundOf(schema: Schema, field: DeclaredField): Keyword | undefined {
  const isBound = has(field, 'k8s:required') && generatorHas(field.file, 'requiredIsNonEmpty');
  return isBound ? NONEMPTY[schema.type ?? ''] : undefined;
}

const origins = new WeakMap<JsonRecord, Origin>();

/** The marker for which the generator writes a rule of its own making. */
export function originOfRule(rule: JsonRecord): Origin | undefined {
  return origins.get(rule);
}

function ruleFrom(origin: Origin, rule: string, message: string): JsonRecord {
  const written = { rule, message };
  origins.set(written, origin);
  return written;
}

function rulesFor({ file, field }: DeclaredField, name: string, rule: string, message: string): Json[] {
  const [marker] = file.includes(name) ? named(crdMarkersOn(file, field), name) : [];
  return marker ? [ruleFrom({ file, marker }, rule, message)] : [];
}

function has({ file, field }: DeclaredField, marker: string): boolean {
  return file.includes(marker) && named(crdMarkersOn(file, field), marker).length > 0;
}

function layersOf(schema: Schema, field: DeclaredField | undefined, seen: Set<Schema>): KeywordValues[] {
  if (seen.has(schema)) return [];
  seen.add(schema);
  const inherited = schema.base
    ? layersOf(schema.base, undefined, seen)
    : (schema.members?.inlined ?? [])
        .flatMap((inlined) => layersOf(inlined.schema, inlined.declared, seen))
        .map(withoutDocumentation);
  return [...inherited, keywordsOn(schema, field)];
}

export function withoutDocumentation(keywords: KeywordValues): KeywordValues {
  return Object.fromEntries(Object.entries(keywords).filter(([key]) => !DOCUMENTATION.includes(key)));
}

/** Keywords that cannot be merged are both moved into `allOf`. */
export function merge(into: KeywordValues, layer: KeywordValues, file: SourceFile): void {
  let clash: [KeywordValues, KeywordValues] | undefined;
  for (const [keyword, value] of Object.entries(layer)) {
    const earlier = into[keyword];
    if (earlier === undefined || isReplaced(keyword, file)) into[keyword] = value;
    else if (keyword === RULES) into[keyword] = [...(value as Json[]), ...(earlier as Json[])];
    else if (keyword !== 'type' && !(earlier === value && isComparedByValue(keyword, value, file))) {
      clash ??= [{}, {}];
      [clash[0][keyword], clash[1][keyword]] = [earlier, value];
      delete into[keyword];
    }
  }
  if (clash) into['allOf'] = [...((into['allOf'] ?? []) as Json[]), ...clash];
}

function isReplaced(keyword: string, file: SourceFile): boolean {
  if (keyword.startsWith('x-kubernetes-list-')) return generatorHas(file, 'fieldListTypeWins');
  return DOCUMENTATION.includes(keyword) || /^x-kubernetes-(map-type|preserve-unknown-fields)$/.test(keyword);
}

function isComparedByValue(keyword: string, value: Json, file: SourceFile): boolean {
  if (keyword.endsWith('Properties')) return generatorHas(file, 'mergesPropertyCounts');
  return typeof value !== 'number' && keyword !== 'default' && keyword !== 'x-kubernetes-list-type';
}

function oneOfRules({ file, declaration }: DeclaredType): Json[] {
  if (!file.includes('OneOf')) return [];
  const isSum = generatorHas(file, 'oneOfIsSum');
  const oneOf = (name: string, comparison: string, words: string, verb: string): Json[] =>
    named(crdMarkersOn(file, declaration), `kubebuilder:validation:${name}`).map((marker) => {
      const { value } = marker;
      const fields = (value ? [jsonOf(value)].flat() : []) as string[];
      const tests = fields.map((each) => `has(self.${each})`);
      const count = isSum
        ? tests.map((test) => `(${test}?1:0)`).join('+')
        : `[${tests.join(',')}].filter(x,x==true).size()`;
      const rule = isSum && name === 'AtLeastOneOf' ? tests.join('||') : `${count} ${comparison} 1`;
      return ruleFrom({ file, marker }, rule, `${words} one of the fields in [${fields.join(' ')}] ${verb} be set`);
    });
  return [
    ...oneOf('AtMostOneOf', '<=', 'at most', 'may'),
    ...oneOf('ExactlyOneOf', '==', 'exactly', 'must'),
    ...oneOf('AtLeastOneOf', '>=', 'at least', 'must'),
  ];
}

/** An optional field's own rule does not run when the field is cleared, so its struct gets one too. */
function immutabilityRules({ file, declaration }: DeclaredType, schema: Schema): Json[] {
  if (!file.includes('k8s:immutable')) return [];
  const own = fieldsOf(declaration);
  return [...(schema.properties?.values() ?? [])].flatMap(({ name, required, declared }) => {
    if (required || !declared || !own.includes(declared.field)) return [];
    const rule = `!has(oldSelf.${name}) || has(self.${name})`;
    return rulesFor(declared, 'k8s:immutable', rule, `field ${name} is immutable once set`);
  });
}
