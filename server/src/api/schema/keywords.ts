import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import type { Json } from '../../base/json.js';
import { jsonOf } from '../../syntax/markers/values.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { markersIn, type FileMarkers, type Marker } from '../markers.js';

/** The keywords of a schema that hold no other schema, named as in a CRD. */
export interface Keywords {
  readonly type: string;
  readonly format: string;
  readonly title: Json;
  readonly default: Json;
  readonly example: Json;
  readonly externalDocs: Json;
  readonly enum: readonly Json[];
  readonly nullable: boolean;
  readonly minimum: number;
  readonly maximum: number;
  readonly exclusiveMinimum: boolean;
  readonly exclusiveMaximum: boolean;
  readonly multipleOf: number;
  readonly minLength: number;
  readonly maxLength: number;
  readonly pattern: string;
  readonly minItems: number;
  readonly maxItems: number;
  readonly uniqueItems: boolean;
  readonly minProperties: number;
  readonly maxProperties: number;
  readonly anyOf: readonly Json[];
  readonly 'x-kubernetes-int-or-string': boolean;
  readonly 'x-kubernetes-preserve-unknown-fields': boolean;
  readonly 'x-kubernetes-embedded-resource': boolean;
  readonly 'x-kubernetes-list-type': string;
  readonly 'x-kubernetes-map-type': string;
  /** One key. There is a setting for each. */
  readonly 'x-kubernetes-list-map-keys': string;
  /** One rule. There is a setting for each. */
  readonly 'x-kubernetes-validations': Readonly<Record<string, Json>>;
}

export type Keyword = keyof Keywords;

/** A marker and the file that it is in. */
export interface Origin {
  readonly file: SourceFile;
  readonly marker: Marker;
}

/** One keyword's value. It has no origin where it follows from the Go type. */
export interface Setting<K extends Keyword = Keyword> {
  readonly keyword: K;
  readonly value: Keywords[K];
  readonly origin?: Origin;
}

export interface MarkerSetting extends Setting {
  readonly origin: Origin;
  /** Whether the marker is an `items:` form. */
  readonly onItems: boolean;
}

const ITEMS = 'items.';

/** Whether each marker adds to the keyword, instead of replacing it. */
export function accumulates(keyword: Keyword): boolean {
  return keyword === 'x-kubernetes-validations' || keyword === 'x-kubernetes-list-map-keys';
}

/** The markers of a declaration that the CRD generator reads without complaint. */
export function crdMarkersOn(file: SourceFile, node: TypeDeclaration | Field): Marker[] {
  return markersIn(file)
    .on(node, 'controllerGen')
    .map((marker) => (marker.takenFor ? { ...marker, ...marker.takenFor } : marker))
    .filter((marker) => marker.readBy.includes('crd') && marker.errors.length === 0);
}

/** What the markers of a declaration set, in the order in which they are applied. */
export function settingsOn(file: SourceFile, node: TypeDeclaration | Field): readonly MarkerSetting[] {
  return settingsIn(markersIn(file))(node);
}

const settingsIn = memoizeWeakly(({ file }: FileMarkers) =>
  memoize((node: TypeDeclaration | Field) => {
    const settings = crdMarkersOn(file, node).flatMap((marker) => settingOf({ file, marker }) ?? []);
    // +kubebuilder:default wins over +default wherever it stands.
    const rank = ({ origin }: MarkerSetting): number => (origin.marker.name === 'default' ? 0 : 1);
    return settings.sort((a, b) => rank(a) - rank(b));
  }),
);

function settingOf(origin: Origin): MarkerSetting | undefined {
  const key = origin.marker.definition?.crd;
  if (!key || key === 'required' || /^(spec\.|metadata)/.test(key)) return undefined;
  const onItems = key.startsWith(ITEMS);
  const keyword = (onItems ? key.slice(ITEMS.length) : key) as Keyword;
  const value = valueOf(origin.marker, keyword);
  return value === undefined ? undefined : { keyword, value, origin, onItems };
}

/** Undefined for a marker whose value the generator works out for itself, like the rule of ExactlyOneOf. */
function valueOf(marker: Marker, keyword: Keyword): Json | undefined {
  const kind = marker.definition?.arguments.kind;
  if (kind === 'named') return Object.fromEntries([...marker.args].map(([name, { value }]) => [name, jsonOf(value)]));
  if (keyword === 'x-kubernetes-validations') return undefined;
  if (kind === 'flag') return keyword === 'enum' ? undefined : true;
  return (marker.value && jsonOf(marker.value)) ?? undefined;
}
