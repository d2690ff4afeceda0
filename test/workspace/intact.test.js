import assert from 'node:assert/strict';
import { finishedLater } from '../../server/src/base/steps.js';
import { indexOf } from '../../server/src/layers/index.js';
import { check, newKind, renameKind, workspaceAt } from '../../server/src/service/index.js';
import { infoOf } from '../../server/src/service/kinds.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { findingsIn } from '../support/analysis.js';
import { caseIn } from '../support/cases.js';
import { edited, onDisk, PROJECT } from '../support/workspace.js';

const { gofmt } = new Installation(PROJECT);
const CONFLICT = '<<<<<<< HEAD\n=======\n>>>>>>> other\n';
const CRD = 'config/crd/bases/shop.example.com_kettles.yaml';
const clean = caseIn('harm', 'fix-adds-status-subresource');
const withSlip = edited(clean, ['v1/types.go', '\tSize', '\t// +kubebuilder:validation:minimum=1\n\tSize']);

const BREAKS = {
  'a conflict beside the type': { 'api/v1/other.go': `package v1\n\n${CONFLICT}` },
  'a syntax error in a type': { 'api/v1/other.go': 'package v1\n\ntype A struct {\n\tx := 1\n}\n' },
  'a conflict in the CRD': { [CRD]: clean[CRD] + CONFLICT },
};

const WRITES = {
  rename: (workspace) =>
    renameKind(infoOf(indexOf(workspace.snapshot).entries[0]), { workspace, newName: 'Pot', gofmt }),
  'check --fix': (workspace) => check(workspace, { paths: [], codes: ['unknown-marker'], fix: 'apply' }, gofmt),
  new: (workspace) => newKind(workspace, { name: 'Urn' }, gofmt),
};

describe('a broken file', () => {
  for (const [name, broken] of Object.entries(BREAKS)) {
    it(`is a warning, and stops each write: ${name}`, async () => {
      const files = { ...withSlip, ...broken };
      const [path] = Object.keys(broken);
      assert.deepEqual(
        findingsIn(files).flatMap((each) => (each.code === 'unparsable-file' ? `${each.severity} ${each.path}` : [])),
        [`warning ${path}`],
      );
      const workspace = workspaceAt(onDisk(files));
      for (const [command, plan] of Object.entries(WRITES))
        await assert.rejects(async () => finishedLater(plan(workspace)), new RegExp(`${path}:\\d+ `), command);
    });
  }

  it('is a warning if it is a CRD that is no YAML', () => {
    const found = findingsIn({ ...clean, [CRD]: `${clean[CRD]}  a: [b\n c: }\n` });
    assert.deepEqual(
      found.map(({ severity, code }) => `${severity} ${code}`),
      ['warning unparsable-file'],
    );
  });
});
