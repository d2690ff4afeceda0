import { CalicoRegistry } from '../registry.js';
import type { Index } from '../../../layers/index.js';

/** What is found in each of Calico's registries, with that registry. */
export function inCalico<T>(find: (registry: CalicoRegistry) => readonly T[]) {
  return ({ registries }: Index): (T & { readonly registry: CalicoRegistry })[] =>
    registries
      .filter((registry) => registry instanceof CalicoRegistry)
      .flatMap((registry) => find(registry).map((found) => ({ ...found, registry })));
}
