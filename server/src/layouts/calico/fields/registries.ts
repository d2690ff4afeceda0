import type { KindField } from '../../../layers/fields/kind-field.js';
import { CalicoRegistry } from '../registry.js';

export function calicoRegistriesOf({ entries }: KindField): CalicoRegistry[] {
  return [...new Set(entries.map(({ registry }) => registry))].filter((each) => each instanceof CalicoRegistry);
}
