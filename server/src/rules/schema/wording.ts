import type { Remark } from '../../layers/layer.js';
import type { Setting } from '../../api/schema/index.js';
import type { MarkerSetting } from '../../api/schema/keywords.js';
import { inWords } from '../rule.js';

const MAX_LISTED = 5;

/** `MaxLength`, `items:Enum` or `listType`. */
export function shortName({ origin }: MarkerSetting): string {
  return origin.marker.name.replace(/^kubebuilder:(validation:)?/, '');
}

export { shown } from '../../base/json.js';

export function listed(items: readonly string[]): string {
  const rest = items.length - MAX_LISTED;
  return inWords(rest > 1 ? [...items.slice(0, MAX_LISTED), `${rest} more`] : items);
}

/** Points at the marker behind a setting, if there is one. */
export function remarkOn(setting: Setting | undefined, message: string): Remark[] {
  return setting?.origin ? [{ file: setting.origin.file, span: setting.origin.marker, message }] : [];
}
