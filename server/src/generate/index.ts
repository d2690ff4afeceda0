import type { Snapshot } from '../workspace/snapshot.js';
import { clients } from './clients/index.js';
import { applyConfigurations } from './apply/index.js';
import { crds } from './crd/index.js';
import { vendoredCrds } from './crd/vendored.js';
import { deepCopies } from './deepcopy/index.js';
import { layoutGeneratorsOf, type Generator } from './generator.js';
import { openApi } from './openapi/index.js';
import { helmManifests } from './helm/index.js';
import { otherGenerators } from './others/index.js';

/** The generators that hold in any repository. A layout may bring more. */
export const generators: readonly Generator[] = [
  // One a line.
  crds,
  vendoredCrds,
  openApi,
  deepCopies,
  clients,
  applyConfigurations,
  helmManifests,
  otherGenerators,
];

export function generatorsOf(snapshot: Snapshot): Generator[] {
  return [...generators, ...layoutGeneratorsOf(snapshot)];
}
