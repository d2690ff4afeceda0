import { typeInWords } from '../../api/schema/validate.js';
import type { GoTypeClass } from '../../catalog/types.js';
import { linesAbove } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';
import { neededBy, type TypeMismatch } from '../../api/schema/type-mismatch.js';
import type { Scope } from '../../api/schema/scope.js';
import { mismatchRule } from './scopes.js';
import { shortName, shown } from './wording.js';

const CLASS_NAMES: Record<GoTypeClass, string> = {
  string: 'strings',
  number: 'numbers',
  array: 'lists',
  map: 'maps',
  struct: 'structs',
};

/** What bounds the size of each JSON type. */
const BOUND_OF: Record<string, string> = {
  string: 'Length',
  array: 'Items',
  object: 'Properties',
  integer: 'imum',
  number: 'imum',
};

export const markerTypeMismatch = mismatchRule(
  'marker-type-mismatch',
  'A validation marker is on a Go type that controller-gen cannot apply it to.',
  (scope, mismatch) => {
    const advice = adviceOn(scope, mismatch);
    return advice && { span: mismatch.setting.origin.marker, severity: 'error', ...advice };
  },
);

function adviceOn(scope: Scope, { setting, reason }: TypeMismatch): { message: string; fix?: Fix } | undefined {
  const { name, schema } = scope;
  const marker = shortName(setting);
  switch (reason) {
    case 'wrong-type': {
      const needed = neededBy(setting, scope)?.map((each) => CLASS_NAMES[each]) ?? [];
      const side = /^(?:items:)?(Min|Max)/.exec(marker)?.[1];
      const bound = BOUND_OF[schema.type ?? ''];
      const remedy =
        side && bound && (scope.list ?? !setting.onItems) ? `Use ${side}${bound}, or remove it.` : 'Remove it.';
      return {
        message: `${marker} is for ${needed.join(' and ')}, but ${name} is ${typeInWords(schema)}, so controller-gen fails. ${remedy}`,
      };
    }
    case 'fraction':
      return {
        message: `${marker} is ${shown(setting.value)}, but ${name} is an integer, so controller-gen fails. Give a whole number.`,
      };
    case 'conflicting-type':
      return {
        message: `${marker} is ${shown(setting.value)}, but the named type of ${name} has the type ${schema.base?.type}, and controller-gen fails where the two differ. Put the marker on the named type, or add +kubebuilder:validation:Schemaless.`,
      };
    case 'unseen-type':
      return unseenType(scope, setting);
    default:
      return undefined;
  }
}

function unseenType(scope: Scope, setting: TypeMismatch['setting']): { message: string; fix?: Fix } {
  const { file, schema, goType, markers, list } = scope;
  const typeName = file.text.slice(goType.start, goType.end);
  const generator = markers.profile.known ? `controller-gen ${markers.profile.version}` : 'controller-gen';
  const problem = `${generator} applies ${shortName(setting)} before it looks up ${typeName}, finds no type, and fails.`;
  // A Type marker is no help to listType, since the generator applies those two in random order.
  if (scope.settings.some(({ keyword, onItems }) => (onItems && !list) || keyword === 'x-kubernetes-list-type'))
    return { message: `${problem} Move the marker to the declaration of ${typeName}.` };
  const stated = schema.get('x-kubernetes-int-or-string') ? 'XIntOrString' : `Type=${schema.type}`;
  const marker = `+kubebuilder:validation:${list ? 'items:' : ''}${stated}`;
  const edits = [linesAbove(file, setting.origin.marker.start, [`// ${marker}`])];
  return { message: `${problem} Add ${marker}.`, fix: { title: `Add ${marker}`, edits } };
}
