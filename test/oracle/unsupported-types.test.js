import assert from 'node:assert/strict';
import { field, struct, widget } from '../fixtures/cel-cases.js';
import { ACCEPTED, FLOATS, REFUSED } from '../fixtures/unsupported-types.js';
import { generateCrds } from './support/generate-crds.js';

describe('the Go types that are reported as unsupported', () => {
  for (const version of ['v0.18.0', 'v0.22.0']) {
    it(`are those that controller-gen ${version} fails on`, () => {
      // One at a time, since some make it panic.
      const fails = (type) =>
        generateCrds(widget(struct('Spec', field('Value', type, 'value'))), version, 'crd').errors.some(
          (line) => !line.startsWith('go: '),
        );
      assert.deepEqual([...REFUSED, ...FLOATS, ...ACCEPTED].filter(fails), [...REFUSED, ...FLOATS]);
    });
  }
});
