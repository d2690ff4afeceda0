import { LINTERS } from '../../support/convention-cases.js';
import { buildOracle } from './go.js';

export const LINTER_VERSION = 'v0.0.0-20260716143926-092fe0c72997';

/** The findings of the default linters on one package: `linter`, `file`, `line` and `message`. */
export function lintPackage(directory) {
  return buildOracle('kube-api-linter', 'sigs.k8s.io/kube-api-linter', LINTER_VERSION)([directory]);
}

/** Of our rules and their linters that report on one field, those that have no counterpart. */
export function differencesOf(codes, linters) {
  return {
    onlyTheirs: [...linters].filter((linter) => ![...codes].some((code) => LINTERS[code].includes(linter))),
    onlyOurs: [...codes].filter((code) => !LINTERS[code].some((linter) => linters.has(linter))),
  };
}
