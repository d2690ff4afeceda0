import type { Field } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { markersIn, named, type Marker } from '../markers.js';
import type { GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { crdMarkersOn } from './keywords.js';
import { generatorHas } from './releases.js';
import type { DeclaredField } from './schema.js';

export interface JsonTag {
  readonly name: string;
  readonly inline: boolean;
  readonly omitEmpty: boolean;
  readonly omitZero: boolean;
}

const OPTIONAL = 'kubebuilder:validation:Optional';

/** The first of these that a field has decides. */
const PRECEDENCE = [
  OPTIONAL,
  'kubebuilder:validation:Required',
  'optional',
  'k8s:optional',
  'required',
  'k8s:required',
];

/** Undefined for a field that is not in the schema. */
export const jsonTagOf = memoizeWeakly((field: Field): JsonTag | undefined => {
  const tag = tagValue(field, 'json');
  if (tag === undefined || tag === '-') return undefined;
  const [name = '', ...options] = tag.split(',');
  return {
    name,
    inline: name === '' || options.includes('inline'),
    omitEmpty: options.includes('omitempty'),
    omitZero: options.includes('omitzero'),
  };
});

/** The markers that say whether a field is required, the deciding one first. */
export function presenceMarkersOf({ file, field }: DeclaredField): Marker[] {
  const markers = crdMarkersOn(file, field);
  const rank = ({ name }: Marker): number => PRECEDENCE.indexOf(name);
  return markers.filter((marker) => rank(marker) >= 0).sort((a, b) => rank(a) - rank(b));
}

export function saysRequired(marker: Marker): boolean {
  return /required$/i.test(marker.name);
}

export function isRequired(project: Project, declared: DeclaredField, tag: JsonTag): boolean {
  const markers = presenceMarkersOf(declared);
  if (markers[0] && generatorHas(declared.file, 'requiredMarkerWins')) return saysRequired(markers[0]);
  if (isOptionalByDefault(project.packageOf(declared.file))) return markers.some(saysRequired);
  if (!markers.every(saysRequired)) return false;
  return !(tag.inline || tag.omitEmpty || (tag.omitZero && generatorHas(declared.file, 'omitZeroIsOptional')));
}

const isOptionalByDefault = memoizeWeakly(({ generatorFiles }: GoPackage): boolean =>
  generatorFiles.some(
    (file) =>
      file.includes(OPTIONAL) &&
      named(markersIn(file).all, OPTIONAL).some((marker) => marker.attachment.controllerGen?.target === 'package'),
  ),
);
