import { crds } from './crd/index.js';
import type { Generator } from './generator.js';

/** The generators that hold in any repository. A layout may bring more. */
export const generators: readonly Generator[] = [
  // One a line.
  crds,
];
