import type { Span } from '../base/span.js';
import type { Reader } from './attachment.js';
import { markersIn, named, type Marker } from './markers.js';
import type { DeclaredType } from '../go/package.js';

export type Scope = 'Cluster' | 'Namespaced';

export interface StatedString extends Span {
  readonly value: string;
}

/** What controller-gen makes of a type's resource markers. */
export interface ResourceSettings {
  /** The last one, which decides the scope and the short names. */
  readonly marker: Marker | undefined;
  readonly scope: StatedString | undefined;
  readonly path: StatedString | undefined;
  readonly shortNames: readonly string[];
}

export function typeMarkers({ file, declaration }: DeclaredType, reader: Reader, name?: string): readonly Marker[] {
  const markers = markersIn(file).on(declaration, reader);
  return name ? named(markers, name) : markers;
}

export function hasGenclient(type: DeclaredType): boolean {
  return typeMarkers(type, 'gengo', 'genclient').length > 0;
}

/** Whether a type's markers leave a verb to its client. `noVerbs` is apart, since only client-gen reads it. */
export function allowsVerb(type: DeclaredType, verb: string): boolean {
  const markers = typeMarkers(type, 'gengo');
  const listedBy = (name: string): string[] | undefined =>
    named(markers, `genclient:${name}`)[0]
      ?.text.replace(/^[^=]*=?/, '')
      .split(',');
  const only = listedBy('readonly') ? ['get', 'list', 'watch'] : listedBy('onlyVerbs');
  return (only?.includes(verb) ?? true) && !listedBy('skipVerbs')?.includes(verb);
}

export function resourceSettingsOf(type: DeclaredType): ResourceSettings {
  const markers = typeMarkers(type, 'controllerGen', 'kubebuilder:resource');
  const marker = markers.at(-1);
  return {
    marker,
    scope: stringsIn(marker, 'scope')[0],
    path: markers.flatMap((each) => stringsIn(each, 'path')).at(-1),
    shortNames: stringsIn(marker, 'shortName').map((name) => name.value),
  };
}

/** The string, or the list of strings, given to a named argument. */
export function stringsIn(marker: Marker | undefined, argument: string): StatedString[] {
  const value = marker?.args.get(argument)?.value;
  return (value?.type === 'list' ? value.items : [value]).flatMap((item) => (item?.type === 'string' ? [item] : []));
}

/** The marker that makes a generator write the type's DeepCopyObject method. */
export function deepCopyMarkerOf(type: DeclaredType): Marker | undefined {
  const markers = [...typeMarkers(type, 'gengo'), ...typeMarkers(type, 'controllerGen')];
  return (
    named(markers, 'k8s:deepcopy-gen:interfaces').find((marker) => marker.text.includes('runtime.Object')) ??
    named(markers, 'kubebuilder:object:root').find((marker) => marker.value?.type === 'boolean' && marker.value.value)
  );
}

/** Its schema stays in the CRD, but no object is read or written in that version. */
export function isUnservedVersion(type: DeclaredType): boolean {
  return typeMarkers(type, 'controllerGen', 'kubebuilder:unservedversion').length > 0;
}
