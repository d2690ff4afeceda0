// What can be told of a type whose source is not on disk: from what has held for years, and from the committed file.
import type { DefinitionsFile } from './committed.js';
import { partsOf, type Definition, type Schema } from './definition.js';
import { committedDefinition } from './read.js';

export interface ForeignType {
  readonly schema: Schema;
  /** For a struct: whether it has `UnmarshalJSON`, and so no default. Undefined if nothing shows it. */
  readonly unmarshalsItself?: boolean;
}

const MACHINERY = 'k8s.io/apimachinery/pkg';
const META = `${MACHINERY}/apis/meta/v1`;
const TYPE_META = `${META}.TypeMeta`;
const BYTES = { type: 'string', format: 'byte' };
const STRING = { type: 'string', format: '' };

const SCALARS = new Map<string, Schema>([
  ['time.Time', { type: 'string', format: 'date-time' }],
  ['time.Duration', { type: 'integer', format: 'int64' }],
  ['encoding/json.RawMessage', BYTES],
  ['net.IP', BYTES],
  ['net.IPMask', BYTES],
  ['net.HardwareAddr', BYTES],
  [`${MACHINERY}/types.UID`, STRING],
  [`${META}.ConditionStatus`, STRING],
  ['k8s.io/api/core/v1.ConditionStatus', STRING],
]);

const UNMARSHALS_ITSELF = new Map<string, boolean>([
  ...['Time', 'MicroTime', 'Duration', 'FieldsV1', 'GroupVersion'].map((name) => [`${META}.${name}`, true] as const),
  ...['ObjectMeta', 'ListMeta', 'List', 'Condition', 'LabelSelector'].map(
    (name) => [`${META}.${name}`, false] as const,
  ),
  [`${MACHINERY}/util/intstr.IntOrString`, true],
  [`${MACHINERY}/api/resource.Quantity`, true],
  [`${MACHINERY}/runtime.RawExtension`, true],
  ['k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1.JSON', true],
  [`${MACHINERY}/types.NamespacedName`, false],
  ['net.IPNet', false],
]);

export function foreignType(file: DefinitionsFile, type: string): ForeignType | undefined {
  const scalar = SCALARS.get(type);
  if (scalar) return { schema: scalar };
  const schema = { ref: type };
  if (UNMARSHALS_ITSELF.has(type)) return { schema, unmarshalsItself: UNMARSHALS_ITSELF.get(type) };
  const { importPath, name } = partsOf(type);
  const hasModelName = file.packages.get(importPath)?.hasModelNames;
  const reference = hasModelName ? `${file.aliases.get(importPath)}.${name}{}.OpenAPIModelName()` : `"${type}"`;
  const own = file.functions.get(type);
  if (!own && !file.text.includes(`ref(${reference})`)) return undefined;
  // The types of Kubernetes' own API that unmarshal themselves are all in the table above.
  const isPlain = (own && /^k8s\.io\/api\//.test(type)) || (own?.includes('Properties:') && importPath === META);
  return { schema, unmarshalsItself: isPlain || hasZeroDefault(file.text, reference) ? false : undefined };
}

function hasZeroDefault(text: string, reference: string): boolean {
  const before = text.split(`ref(${reference})`).slice(0, -1);
  return before.some((piece) => /Default: +map\[string\]interface\{\}\{\},\s+Ref: +$/.test(piece.slice(-100)));
}

/** What an inlined struct adds. Where TypeMeta has no function, any Kind shows its fields. */
export function foreignMembers(file: DefinitionsFile, type: string): Definition | undefined {
  const own = committedDefinition(file, type);
  if (own || type !== TYPE_META) return own?.methods ? undefined : own;
  const mark = '"Kind is a string value representing the REST resource this object represents.';
  for (const [kind, text] of file.functions) {
    const properties = text.includes(mark) ? committedDefinition(file, kind)?.properties : undefined;
    if (properties?.[0]?.name === 'kind' && properties[1]?.name === 'apiVersion')
      return { properties: properties.slice(0, 2) };
  }
  return undefined;
}

/** Without a file to go by. Undefined if the type is not a well-known one. */
export function isForeignStruct(type: string): boolean | undefined {
  return type === 'time.Time' || UNMARSHALS_ITSELF.has(type) || (SCALARS.has(type) ? false : undefined);
}
