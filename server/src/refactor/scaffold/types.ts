// A Kind's structs are the one place where nearly all of a sibling is its own, so only their frame is copied.
import { clientPlural, crdPlural } from '../../catalog/plurals.js';
import type { Kind } from '../../layers/layer.js';
import { giveUp, type Model, type Piece, type Shape } from '../../layers/writer.js';
import { fieldsOf, type KindType } from '../../api/kind-types.js';
import { markersIn } from '../../api/markers.js';
import type { DeclaredType } from '../../go/package.js';
import { typeMarkers } from '../../api/type-markers.js';
import { groupBy } from '../../base/group-by.js';
import type { Field } from '../../syntax/go/ast.js';
import { Copier, type Importer, type Target } from './copier.js';
import { byPlainness } from './siblings.js';

export type SiblingType = DeclaredType & { readonly kind: Kind };

/** Markers that say how a repository runs its generators, and nothing about the Kind. */
const CONVENTIONS =
  /^\+(genclient|k8s:deepcopy-gen\S*|k8s:openapi-gen=true|kubebuilder:object:\S*|kubebuilder:storageversion)$/;
const OBJECT_INTERFACE = '+k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object';
const MAKES_OBJECT = /^\+(k8s:deepcopy-gen:interfaces=|kubebuilder:object:root)/;
const NON_NAMESPACED = '+genclient:nonNamespaced';
const INTRODUCED = '+k8s:prerelease-lifecycle-gen:introduced=';
const FRAME = /^(TypeMeta|ObjectMeta|ListMeta|Items|Spec)$/;

function markersOf(type: DeclaredType): string[] {
  const markers = [...typeMarkers(type, 'gengo'), ...typeMarkers(type, 'controllerGen')];
  return [...new Set(markers.sort((a, b) => a.start - b.start).map(({ text }) => text))];
}

/** Those that most of the types have, then the scope for client-gen. */
function conventionsOf(types: readonly SiblingType[], { scope }: Shape): string[] {
  const all = types.flatMap(markersOf);
  const common = [...groupBy(all, (text) => text)]
    .filter(([text, uses]) => CONVENTIONS.test(text) && uses.length * 2 > types.length)
    .map(([text]) => text);
  if (!common.some((text) => MAKES_OBJECT.test(text))) common.push(...objectMarkerOf(types, all));
  const after = common.indexOf('+genclient') + 1;
  const scopeMatters = after > 0 || all.includes(NON_NAMESPACED);
  return scope === 'Cluster' && scopeMatters ? common.toSpliced(after, 0, NON_NAMESPACED) : common;
}

/** Where the others differ in how they get DeepCopyObject, or write it by hand. Both generators read this marker. */
function objectMarkerOf(types: readonly SiblingType[], markers: readonly string[]): string[] {
  const isHandWritten = types.some(
    ({ kind, declaration }) =>
      kind.type.package.method(declaration.name.name, 'DeepCopyObject')?.file.isGenerated === false,
  );
  return isHandWritten || markers.some((text) => MAKES_OBJECT.test(text)) ? [OBJECT_INTERFACE] : [];
}

/** Where the marker is in use, its generator fails on a type without it. A new type is no older than the others. */
function latestRelease(types: readonly DeclaredType[]): string[] {
  const releases = types.flatMap(markersOf).filter((text) => text.startsWith(INTRODUCED));
  return releases.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).slice(-1);
}

/** The markers of a Kind's struct. `yieldsCrd` if controller-gen reads it. */
export function kindMarkers(types: readonly SiblingType[], shape: Shape, yieldsCrd: boolean): string[] {
  const { name, plural, scope, shortNames } = shape;
  const markers = conventionsOf(types, shape);
  const isRegular = plural === clientPlural(name).toLowerCase();
  const settings = [
    `scope=${scope}`,
    ...(isRegular && plural === crdPlural(name) ? [] : [`path=${plural}`]),
    ...(shortNames.length > 0 ? [`shortName={${shortNames.join(',')}}`] : []),
  ];
  return [
    ...markers,
    ...latestRelease(types),
    ...(markers.includes('+genclient') && !isRegular ? [`+resourceName=${plural}`] : []),
    ...(yieldsCrd ? [`+kubebuilder:resource:${settings.join(',')}`] : []),
  ];
}

/** No client is generated from a struct that only stands for the Kind in storage, so there the others' habit decides. */
export function storedTypeMarkers(types: readonly SiblingType[], shape: Shape): string[] {
  const all = types.flatMap(markersOf);
  const isOmitted = !all.includes(NON_NAMESPACED) && all.some((text) => text.includes('scope=Cluster'));
  return kindMarkers(types, { ...shape, shortNames: [] }, true).filter((text) => !isOmitted || text !== NON_NAMESPACED);
}

export function listMarkers(types: readonly SiblingType[], shape: Shape, item: DeclaredType): string[] {
  return [...conventionsOf(types, shape), ...latestRelease([item])];
}

/** From the first of the sets that has a type with a Spec or Items named after its Kind. */
export function plainestType(...sets: (readonly SiblingType[])[]): SiblingType & Piece {
  const isFramed = ({ file, declaration, kind }: SiblingType): boolean =>
    fieldsOf(declaration).some(({ name, type }) => {
      const ending = { Spec: `${kind.name}Spec`, Items: kind.name }[name.name];
      return ending && file.text.endsWith(ending, type.end);
    });
  const framed = sets.find((types) => types.some(isFramed))?.filter(isFramed) ?? [];
  const [plainest] = byPlainness(framed.map((type) => ({ ...type, span: type.declaration })));
  return plainest ?? giveUp('no other Kind has one to copy');
}

export interface StructText {
  readonly name: string;
  readonly markers: readonly string[];
  readonly doc?: string;
  /** Whether to add a Status field like the Spec. */
  readonly status?: boolean;
}

/** Markers stand apart from the doc comment, which becomes the description in the schemas. */
export function structLike(model: SiblingType, target: Target, importer: Importer, struct: StructText): string {
  const { file, kind, declaration } = model;
  const copier = new Copier(kind, target);
  const copied = (span: Field): string => copier.copy({ kind, file, span, others: [] } satisfies Model, importer);
  const lines = fieldsOf(declaration)
    .filter(({ name }) => FRAME.test(name.name))
    .flatMap((field) => {
      const line = `\t${copied(field)}`;
      // Some releases of controller-gen need the marker, whatever the JSON tag says.
      const presence = markersIn(file)
        .on(field, 'controllerGen')
        .flatMap(({ text }) => (/^\+(optional|required)$/.test(text) ? `\t// ${text}` : []));
      if (field.embedded) return [...presence, line];
      return field.name.name === 'Spec' && struct.status
        ? ['', ...presence, line, '', '\t// +optional', statusLike(line)]
        : ['', ...presence, line];
    });
  return structOf(struct, lines);
}

/** Where no Kind has a List to follow, it takes the metadata fields of its item. */
export function firstList({ file, name, declaration }: KindType, struct: StructText): string {
  const lines = fieldsOf(declaration)
    .filter((field) => field.embedded && /^(Type|Object)Meta$/.test(field.name.name))
    .map(({ start, end }) => `\t${file.text.slice(start, end).replace('ObjectMeta', 'ListMeta')}`);
  const metadata = lines.find((line) => line.includes('ListMeta')) ?? giveUp('no other Kind has one to copy');
  const tags = [
    ...(metadata.includes('json:"') ? ['json:"items"'] : []),
    ...(metadata.includes('protobuf:"') ? ['protobuf:"bytes,2,rep,name=items"'] : []),
  ];
  return structOf(struct, [...lines, '', `\tItems []${name}${tags.length > 0 ? ` \`${tags.join(' ')}\`` : ''}`]);
}

function structOf(struct: StructText, lines: readonly string[]): string {
  const markers = struct.markers.map((marker) => `// ${marker}\n`).join('');
  const doc = struct.doc ? `// ${struct.doc}\n` : '';
  return `${markers}${markers && '\n'}${doc}type ${struct.name} struct {\n${lines.join('\n')}\n}`;
}

function statusLike(spec: string): string {
  return spec
    .replace(/^\tSpec(\s+\S*)Spec\b/, '\tStatus$1Status')
    .replace(/json:"[^"]*"/, 'json:"status,omitempty"')
    .replace(/(?<=protobuf:"\w+,)\d+(.*name=)spec/, '3$1status');
}
