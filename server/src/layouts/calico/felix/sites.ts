import { memoizeWeakly } from '../../../base/memoize.js';
import { felixParameters, type ParametersSite } from '../layers/felix-parameters.js';
import type { CalicoRegistry } from '../registry.js';
import { inCalico } from '../rules/in-calico.js';

export type FelixSite = ParametersSite & { readonly registry: CalicoRegistry };

/** One for each Calico checkout that has Felix. */
export const felixSitesIn = memoizeWeakly(inCalico((registry) => registry.sites(felixParameters)));
