import assert from 'node:assert/strict';
import { caseIn } from '../support/cases.js';
import { calicoLsp } from '../support/cli.js';
import { filesUnder, onDisk } from '../support/workspace.js';

/** The files after `check --fix`, and what it printed. */
function fixed(files, ...args) {
  const root = onDisk(files);
  return { ...calicoLsp(['check', '--fix', '--root', root, ...args]), files: filesUnder(root) };
}

describe('a bare check --fix', () => {
  it('adds no status subresource', () => {
    const files = caseIn('harm', 'fix-adds-status-subresource');
    assert.deepEqual(fixed(files).files, files);
  });

  it('reinstalls no retired CRD, which takes the name of the rule', () => {
    const files = caseIn('harm', 'fix-reinstalls-retired-crd');
    assert.deepEqual(fixed(files).files, files);
    assert.match(fixed(files, '--rule', 'missing-layer').files['config/crd/kustomization.yaml'], /urns\.yaml/);
  });
});
