// What a run covers. The defaults are those of CI.
import { Random } from '../../oracle/support/random.js';
import { ruleCodes } from '../../support/fixes.js';
import { examplesUnder, pageOf } from '../../support/pages.js';
import { example, layoutExamples } from '../../support/workspace.js';
import { Workspace } from '../../../server/src/workspace/workspace.js';

const { ROBUSTNESS_SEED = '1', ROBUSTNESS_SIZE = '1', ROBUSTNESS_CHECKOUT } = process.env;

export const SEED = Number(ROBUSTNESS_SEED);

/** The number of rounds, scaled for this run. */
export function rounds(count) {
  return Array.from({ length: Math.ceil(count * Number(ROBUSTNESS_SIZE)) }, (_, round) => round);
}

/** Each test has choices of its own, so that `--grep` repeats a failure. */
export function randomFor({ test }) {
  return new Random([...test.title].reduce((seed, letter) => Math.imul(seed, 31) + letter.charCodeAt(0), SEED) >>> 0);
}

/** The workspaces on the rules' pages, wrong and right. */
export const documented = ruleCodes.flatMap((code) =>
  ['Wrong', 'Right'].flatMap((heading) => examplesUnder(heading, pageOf(code))),
);

function filesOfCheckout(root) {
  return Object.fromEntries(new Workspace(root).snapshot.files.map(({ path, text }) => [path, text]));
}

/** Pairs of a name and a workspace. A checkout is only read: the tests change copies of it. */
export const WORKSPACES = Object.entries(
  ROBUSTNESS_CHECKOUT
    ? { 'the checkout': filesOfCheckout(ROBUSTNESS_CHECKOUT) }
    : { 'the example': example, 'the other layouts': layoutExamples },
);
