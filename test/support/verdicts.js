import assert from 'node:assert/strict';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { plain, snapshotOf } from './analysis.js';
import { casesIn } from './cases.js';

/** With a workspace on disk as the origin, the module cache is read too. */
export function errorsIn(files, origin) {
  return diagnose(snapshotOf(files, origin))
    .filter(({ severity }) => severity === 'error')
    .map(plain);
}

/** A test for each workspace of verdicts.txtar that needs, or does not need, k8s.io/api in the module cache. */
export function itGivesEachVerdict(needsModules, origin = () => undefined) {
  const { common, ...cases } = casesIn('verdicts');
  for (const [name, { 'EXPECT.txt': expected, ...files }] of Object.entries(cases)) {
    if (files['api/v1/types.go'].includes('"k8s.io/api/') !== needsModules) continue;
    it(name, () => {
      const errors = errorsIn({ ...common, ...files }, origin());
      assert.equal(errors.length > 0, expected.startsWith('check reports an error'), expected + errors[0]?.message);
    });
  }
}
