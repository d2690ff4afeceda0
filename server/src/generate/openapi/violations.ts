// The API rules that openapi-gen checks on each struct that it generates for.
import type { DeclaredType } from '../../go/package.js';
import { dereferenced, unalias, underlying, type StructField } from '../../go/resolved.js';
import type { Types } from '../../go/types.js';
import { commentsOf } from './comments.js';
import { partsOf } from './definition.js';
import type { Dialect } from './dialect.js';

export const VIOLATION = 'API rule violation: ';

export type ApiRule =
  | 'list_type_missing'
  | 'names_match'
  | 'omitempty_match_case'
  | 'streaming_list_type_field_order'
  | 'streaming_list_type_json_tags'
  | 'streaming_list_type_proto_tags';

export interface Violation {
  readonly rule: ApiRule;
  readonly field: StructField;
  /** As the generator prints it, and as a list of known violations has it. */
  readonly line: string;
}

/** The fields of a List in their order, with the only tags that let it be streamed. */
export const LIST_FIELDS = new Map([
  ['TypeMeta', { json: ',inline', protobuf: '' }],
  ['ListMeta', { json: 'metadata,omitempty', protobuf: 'bytes,1,opt,name=metadata' }],
  ['Items', { json: 'items', protobuf: 'bytes,2,rep,name=items' }],
]);

/** The JSON name is the Go name with its first word, or its leading initialism, in lower case. */
export function namesMatch(goName: string, jsonName: string): boolean {
  if (/[-_]/.test(goName + jsonName)) return false;
  const capitals = /^[A-Z]*/.exec(goName)?.[0].length ?? 0;
  const lengths = Array.from({ length: capitals }, (_, index) => index + 1);
  return lengths
    .filter((length) => length === 1 || length < capitals || length === goName.length)
    .some((length) => jsonName === goName.slice(0, length).toLowerCase() + goName.slice(length));
}

export function isMetadata({ type }: StructField): boolean {
  const actual = unalias(type);
  const isNamed = actual.kind === 'named' || actual.kind === 'unknown';
  return (
    isNamed &&
    actual.importPath === 'k8s.io/apimachinery/pkg/apis/meta/v1' &&
    /^(Object|List)Meta$/.test(actual.name ?? '')
  );
}

function breaksNaming(field: StructField): boolean {
  const tag = field.tag('json');
  if (tag === undefined) return true;
  const [name = ''] = tag.split(',');
  if (tag === '-') return false;
  // Only a struct may go without a name, and a type that is out of sight may be one.
  if (!name) return !['struct', 'unknown'].includes(underlying(dereferenced(field.type)).kind);
  return isMetadata(field) ? name !== 'metadata' : !namesMatch(field.name, name);
}

/** The items of a List must have no `+listType`, and every other slice needs one. */
export function isListItems(field: StructField, fields: readonly StructField[]): boolean {
  return field.name === 'Items' && fields.some(({ name }) => name === 'ListMeta');
}

function breaksListType(field: StructField, fields: readonly StructField[]): boolean {
  const type = unalias(field.type);
  if (type.kind !== 'slice') return false;
  const isListed = commentsOf(field).has('listType');
  if (isListItems(field, fields)) return isListed;
  const element = unalias(type.element);
  return !isListed && (element.kind !== 'basic' || !/^(byte|uint8|int8)$/.test(element.name));
}

function rulesBrokenBy(field: StructField, fields: readonly StructField[], dialect: Dialect): ApiRule[] {
  const [json, protobuf] = [field.tag('json'), field.tag('protobuf')];
  const [name, ...options] = json?.split(',') ?? [];
  const rules: ApiRule[] = [];
  if (breaksListType(field, fields)) rules.push('list_type_missing');
  if (breaksNaming(field)) rules.push('names_match');
  if (name !== '-' && options.some((each) => each !== 'omitempty' && each.toLowerCase() === 'omitempty'))
    rules.push('omitempty_match_case');
  const wanted = LIST_FIELDS.get(field.name);
  if (!wanted || fields.length !== LIST_FIELDS.size || !fields.every((each) => LIST_FIELDS.has(each.name)))
    return rules;
  if ([...LIST_FIELDS.keys()][fields.indexOf(field)] !== field.name) rules.push('streaming_list_type_field_order');
  const isTagged =
    field.name === 'TypeMeta' && !dialect.needsInlineOption
      ? field.embedded && (json === '' || json === wanted.json)
      : json === wanted.json;
  if (!isTagged) rules.push('streaming_list_type_json_tags');
  if (protobuf && protobuf !== wanted.protobuf) rules.push('streaming_list_type_proto_tags');
  return rules;
}

/** `name` is the type's `import/path.Name`. Undefined where its fields are out of sight. */
export function violationsOf(
  types: Types,
  name: string,
  type: DeclaredType,
  dialect: Dialect,
): Violation[] | undefined {
  const struct = underlying(types.named(type));
  if (struct.kind !== 'struct') return struct.kind === 'unknown' ? undefined : [];
  const { importPath } = partsOf(name);
  return struct.fields.flatMap((field) =>
    rulesBrokenBy(field, struct.fields, dialect).map((rule) => ({
      rule,
      field,
      line: `${VIOLATION}${[rule, importPath, type.declaration.name.name, field.name].join(',')}`,
    })),
  );
}

/** The `import/path.Name` of the type that a line of a report is about. */
export function typeIn(line: string): string | undefined {
  const [, importPath, name] = line.startsWith(VIOLATION) ? line.split(',') : [];
  return name && `${importPath}.${name}`;
}
