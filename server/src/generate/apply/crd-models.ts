// Where the schema in internal.go comes from for controller-gen: the CRD schemas, with an entry for each named type.
import type { Setting } from '../../api/schema/keywords.js';
import type { Property as CrdProperty, Schema as CrdSchema } from '../../api/schema/schema.js';
import { deriverOf } from '../../api/schema/schemas.js';
import { withDependencies } from '../../api/with-dependencies.js';
import type { JsonRecord } from '../../base/json.js';
import { MAX_CHAIN, underlying, type Type } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import { fullName, partsOf, type Definition, type Property, type Schema } from '../openapi/definition.js';
import { friendlyName, TIMES, type Models } from './models.js';
import type { Selection } from './selection.js';
import { Uncertain } from './tree.js';

const MACHINERY = 'k8s.io/apimachinery/pkg';

/** Those whose schemas the generator overrides, or whose source is not read. */
const OVERRIDDEN = new Map<string, Definition>([
  ...TIMES,
  [`${MACHINERY}/api/resource.Quantity`, {}],
  [`${MACHINERY}/util/intstr.IntOrString`, {}],
  [`${MACHINERY}/runtime.RawExtension`, { type: 'object' }],
  [`${MACHINERY}/types.UID`, { type: 'string' }],
  ['time.Duration', { type: 'integer' }],
]);

function extensionsOf(settings: readonly Setting[]): JsonRecord {
  const valuesOf = (name: string): string[] =>
    settings.flatMap(({ keyword, value }) => (keyword === `x-kubernetes-${name}` ? (value as string) : []));
  return {
    'x-kubernetes-list-type': valuesOf('list-type')[0] ?? '',
    'x-kubernetes-map-type': valuesOf('map-type')[0] ?? '',
    'x-kubernetes-list-map-keys': valuesOf('list-map-keys'),
  };
}

export function crdModels({ project: workspace, tree: { registry } }: Selection): Models {
  const project = withDependencies(workspace, registry);
  const types = new Types(project, 'generator');

  const propertyOf = ({ name, schema, declared }: CrdProperty): Property => ({
    name,
    default: schema.own.find((setting): setting is Setting<'default'> => setting.keyword === 'default')?.value,
    ...(declared ? useOf(types.resolve(declared.file, declared.field.type), schema, 0) : { type: schema.type }),
  });

  /** A named type is referred to, with only what the field adds to it. */
  const useOf = (type: Type, schema: CrdSchema, depth: number): Schema => {
    while (type.kind === 'pointer') type = type.element;
    if (type.kind !== 'named' && type.kind !== 'unknown') return shapeOf(type, schema, depth);
    const isRetyped = schema.own.some(({ keyword }) => /^(type|x-kubernetes-(int-or|list))/.test(keyword));
    if (!type.importPath || !type.name || type.typeArguments?.length || (schema.opaque && !schema.unresolved))
      return { type: schema.type, unknown: `the type ${type.name}` };
    const use = { ref: fullName(type.importPath, type.name), extensions: extensionsOf(schema.own) };
    return isRetyped ? { ...use, type: schema.type, unknown: `what markers make of ${type.name}` } : use;
  };

  const shapeOf = (written: Type, schema: CrdSchema, depth: number): Definition => {
    const type = underlying(written);
    const { items, values, members } = schema;
    const common = { type: schema.type, format: schema.get('format'), extensions: extensionsOf(schema.settings) };
    if (schema.type && !/^(object|array)$/.test(schema.type)) return common;
    if (
      schema.opaque ||
      depth > MAX_CHAIN ||
      members?.complete === false ||
      schema.get('x-kubernetes-embedded-resource')
    )
      return { unknown: `a type of the kind ${type.kind}` };
    const element = (part: CrdSchema | undefined): Schema | undefined =>
      part && 'element' in type ? useOf(type.element, part, depth + 1) : undefined;
    const isFree = schema.get('x-kubernetes-preserve-unknown-fields') && members;
    const properties = isFree || !members ? undefined : [...members.properties.values()].map(propertyOf);
    return { ...common, items: element(items), additionalProperties: element(values), properties };
  };

  return {
    nameOf: friendlyName,
    isInWorkspace: (type) => !!workspace.packageAt(partsOf(type).importPath, registry),
    definitionOf(type) {
      const overridden = OVERRIDDEN.get(type);
      if (overridden) return overridden;
      const { importPath, name } = partsOf(type);
      const declared = project.packageAt(importPath, registry)?.type(name);
      if (!declared) throw new Uncertain(`the source of ${type} is not on disk`);
      return shapeOf(types.named(declared), deriverOf(project).ofType(declared), 0);
    },
  };
}
