import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findingsIn } from '../support/analysis.js';
import { assertFixes } from '../support/fixes.js';
import { filesUnder, PROJECT } from '../support/workspace.js';

const CASES = join(PROJECT, 'test', 'fixtures', 'markers');

const faultsIn = (files) => findingsIn(files).filter(({ severity }) => severity === 'error' || severity === 'warning');

describe('mistakes from public reports, each in a file on its own', () => {
  for (const name of readdirSync(CASES)) {
    it(name, () => {
      const { 'bad.go': bad, 'good.go': good, 'case.json': about } = filesUnder(join(CASES, name));
      const files = { 'bad.go': bad };
      const faults = faultsIn(files);
      assert.deepEqual(
        faults.map(({ line }) => line),
        [JSON.parse(about).line],
      );
      if (faults[0].fix) assertFixes(files, faults[0]);
      assert.deepEqual(faultsIn({ 'good.go': good }), []);
    });
  }
});
