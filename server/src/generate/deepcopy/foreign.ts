// How the types of other modules are copied, without reading those modules.
import type { Shape } from './shape.js';
import { Unsupported, type Ask } from './variants.js';

type Description = Omit<Shape, 'name' | 'literal'> & { readonly literal?: string };

function described(name: string, { literal, ...rest }: Description): Shape {
  const unknown = (): never => {
    throw new Unsupported('the definition of a type of another module is needed');
  };
  return { ...rest, name: () => name, literal: () => literal ?? unknown() };
}

const BASIC: Description = { kind: 'basic', isFlat: () => true };
const FLAT: Description = { kind: 'struct', isFlat: () => true };
const DEEP: Description = { kind: 'struct', isFlat: () => false };
const VALUE_COPYING: Description = { ...DEEP, own: 'value' };

function containerOf(kind: 'map' | 'slice', element: Description, literal?: string): Description {
  return { kind, literal, isFlat: () => false, element: () => described('', element) };
}

const FLAT_KINDS = { basic: BASIC, flat: FLAT };
const DEEP_KINDS = {
  deep: DEEP,
  selfCopying: { ...DEEP, own: 'pointer' },
  valueCopying: VALUE_COPYING,
  flatMap: containerOf('map', BASIC),
  deepMap: containerOf('map', DEEP),
  quantityMap: containerOf('map', VALUE_COPYING),
  flatSlice: containerOf('slice', BASIC),
  deepSlice: containerOf('slice', DEEP),
} satisfies Record<string, Description>;

const MACHINERY = 'k8s.io/apimachinery/pkg';
const META = `${MACHINERY}/apis/meta/v1`;
const CORE = 'k8s.io/api/core/v1';
const BYTES = containerOf('slice', BASIC, '[]byte');

/** Types whose copying has been the same in every release. */
const TABLE: readonly (readonly [string, string, Description])[] = [
  [META, 'ConditionStatus LabelSelectorOperator StatusReason CauseType DeletionPropagation', BASIC],
  [META, 'TypeMeta Duration GroupKind GroupResource GroupVersion GroupVersionKind GroupVersionResource', FLAT],
  [META, 'ObjectMeta ListMeta Condition LabelSelector LabelSelectorRequirement OwnerReference', DEEP],
  [META, 'Status ManagedFieldsEntry', DEEP],
  [META, 'Time MicroTime', DEEP_KINDS.selfCopying],
  [`${MACHINERY}/api/resource`, 'Quantity', VALUE_COPYING],
  [`${MACHINERY}/runtime`, 'RawExtension', DEEP],
  [`${MACHINERY}/runtime`, 'Object', { kind: 'interface', isFlat: () => false, method: 'DeepCopyObject' }],
  [`${MACHINERY}/runtime/schema`, 'GroupKind GroupResource GroupVersion GroupVersionKind GroupVersionResource', FLAT],
  [`${MACHINERY}/types`, 'UID NodeName PatchType', BASIC],
  [`${MACHINERY}/types`, 'NamespacedName', FLAT],
  [`${MACHINERY}/util/intstr`, 'IntOrString', FLAT],
  ['k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1', 'JSON', DEEP],
  [CORE, 'ConditionStatus Protocol PullPolicy ResourceName ServiceType DNSPolicy RestartPolicy IPFamily', BASIC],
  [CORE, 'LocalObjectReference ObjectReference SecretReference', FLAT],
  [CORE, 'Affinity Container EnvFromSource EnvVar PodSecurityContext PodSpec PodTemplateSpec Probe Volume', DEEP],
  [CORE, 'ConfigMapKeySelector SecretKeySelector ResourceRequirements SecurityContext Toleration', DEEP],
  ['k8s.io/api/networking/v1', 'NetworkPolicyEgressRule NetworkPolicyIngressRule NetworkPolicyPeer', DEEP],
  ['k8s.io/api/networking/v1', 'PolicyType', BASIC],
  ['encoding/json', 'RawMessage', BYTES],
  ['encoding/json', 'Number', BASIC],
  ['net', 'IP IPMask HardwareAddr', BYTES],
  ['time', 'Duration Month Weekday', BASIC],
  ['time', 'Time', DEEP],
];

const WELL_KNOWN = new Map(
  TABLE.flatMap(([path, names, description]) => names.split(' ').map((name) => [`${path}.${name}`, description])),
);

/** A question about a type starts with this, and goes on with the type. */
export const ABOUT_TYPE = 'type ';

/** `id` is `import/path.Name`. */
export function isWellKnown(id: string): boolean {
  return WELL_KNOWN.has(id);
}

/** Whether an assignment copies it. Undefined if that has to be asked. */
export function isKnownFlat(id: string): boolean | undefined {
  return WELL_KNOWN.get(id)?.isFlat();
}

export function askIfFlat(id: string, ask: Ask): boolean {
  return ask(ABOUT_TYPE + id, ['flat', 'deep']) === 'flat';
}

export function foreignShape(id: string, name: string, ask: Ask): Shape {
  const oneOf = (kinds: Record<string, Description>): Description =>
    kinds[ask(`${ABOUT_TYPE}${id} ${Object.keys(kinds)[0]}`, Object.keys(kinds) as [string])] as Description;
  return described(name, WELL_KNOWN.get(id) ?? oneOf(askIfFlat(id, ask) ? FLAT_KINDS : DEEP_KINDS));
}
