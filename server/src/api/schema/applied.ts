import type { DeclaredType } from '../../go/package.js';
import type { MarkerSetting } from './keywords.js';
import { generatorHas } from './releases.js';
import type { Schema } from './schema.js';

/** A schema with the markers of a declaration applied to it. */
export function applied(schema: Schema, settings: readonly MarkerSetting[], declared?: DeclaredType): Schema {
  if (settings.length === 0 && !declared) return schema;
  const kept = settings.filter((setting) => !isHiddenEnum(setting.onItems ? schema.items : schema, setting));
  const own = kept
    .filter(({ onItems }) => !onItems)
    .map((setting) => withEmptyList(schema, setting, settings.findLast(isType)));
  return schema.with(own, { itemSettings: kept.filter(({ onItems }) => onItems), declared });
}

export function isType({ keyword, onItems }: MarkerSetting): boolean {
  return keyword === 'type' && !onItems;
}

function isHiddenEnum(schema: Schema | undefined, { keyword, origin }: MarkerSetting): boolean {
  return keyword === 'enum' && !!schema?.base?.get('enum') && generatorHas(origin.file, 'typeEnumHidesFieldEnum');
}

/** `{}` is the only way to write an empty list in +kubebuilder:default. */
function withEmptyList(schema: Schema, setting: MarkerSetting, statedType: MarkerSetting | undefined): MarkerSetting {
  const isEmpty = setting.origin.marker.name === 'kubebuilder:default' && JSON.stringify(setting.value) === '{}';
  if (!isEmpty) return setting;
  const seesList = statedType
    ? statedType.value === 'array'
    : schema.type === 'array' && (!schema.base || generatorHas(setting.origin.file, 'seesNamedCollections'));
  return seesList ? { ...setting, value: [] } : setting;
}
