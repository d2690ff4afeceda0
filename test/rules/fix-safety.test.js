import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';
import { caseIn } from '../support/cases.js';
import { calicoLsp } from '../support/cli.js';
import { edited, filesUnder, onDisk } from '../support/workspace.js';

/** The files after `check --fix`, and what it printed. */
function fixed(files, ...args) {
  const root = onDisk(files);
  return { ...calicoLsp(['check', '--fix', '--root', root, ...args]), files: filesUnder(root) };
}

describe('a bare check --fix', () => {
  it('adds no status subresource', () => {
    const files = caseIn('harm', 'fix-adds-status-subresource');
    assert.deepEqual(fixed(files).files, files);
    assert.deepEqual(fixed(files, '--rule', 'status-plumbing').files, files);
  });

  it('reinstalls no retired CRD, which takes the name of the rule', () => {
    const files = caseIn('harm', 'fix-reinstalls-retired-crd');
    assert.deepEqual(fixed(files).files, files);
    assert.match(fixed(files, '--rule', 'missing-layer').files['config/crd/kustomization.yaml'], /urns\.yaml/);
  });
});

describe('a Kind without the status subresource', () => {
  const kettle = caseIn('harm', 'fix-adds-status-subresource');
  const withBody = (body) => edited(kettle, ['ctl.go', /\tk\.Status[^]*\n(?=\})/, `${body}\n`]);
  const reported = (files) => findingsIn(files).flatMap(({ code, kind }) => (code === 'status-plumbing' ? [kind] : []));
  const SET = 'k.Status.Phase = "Hot"';

  for (const body of [
    `${SET}; return c.Update(ctx, k)`,
    'next := k.DeepCopy()\nnext.Status = v1.KettleStatus{}\nreturn c.Patch(ctx, next, client.MergeFrom(k))',
    'var all v1.KettleList\nfor _, each := range all.Items {\neach.Status.Phase = ""\nc.Update(ctx, &each)\n}',
    'patch := diff(&v1.Kettle{Status: status})\nreturn typed.ShopV1().Kettles(ns).Patch(ctx, name, merge, patch)',
  ]) {
    it(`is meant so where code says ${JSON.stringify(body)}`, () => assert.deepEqual(reported(withBody(body)), []));
  }

  for (const body of [
    'k.Spec.Size = 1; return c.Update(ctx, k)',
    `${SET}; return c.Update(ctx, pod)`,
    'pod.Status.Phase = k.Status.Phase; return c.Update(ctx, k)',
    `c.Update(ctx, k); ${SET}; return c.Status().Update(ctx, k)`,
    `c.Update(ctx, k); ${SET}; return typed.Kettles(ns).UpdateStatus(ctx, k)`,
    `${SET}; return typed.Kettles(ns).Patch(ctx, name, merge, patch, options, "status")`,
    `${SET}; return patchHelper.Patch(ctx, k)`,
  ]) {
    it(`is reported where code says ${JSON.stringify(body)}`, () =>
      assert.deepEqual(reported(withBody(body)), ['Kettle']));
  }

  it('is only a note while its status has no fields, unless code writes to /status or the status is open', () => {
    const severities = (body, above = '') =>
      findingsIn(
        edited(withBody(body), [
          'types.go',
          /type KettleStatus struct \{[^}]*\}/,
          `${above}type KettleStatus struct{}`,
        ]),
      ).flatMap(({ code, severity }) => (code === 'status-plumbing' ? severity : []));
    assert.deepEqual(severities('return nil'), ['info']);
    assert.deepEqual(severities('return c.Status().Update(ctx, k)'), ['warning']);
    assert.deepEqual(severities('return nil', '// +kubebuilder:pruning:PreserveUnknownFields\n'), ['warning']);
  });

  it('is meant so with +genclient:noStatus', () => {
    const marked = edited(withBody('return nil'), ['types.go', 'type Kettle struct', '// +genclient:noStatus\n$&']);
    assert.deepEqual(reported(marked), []);
  });

  it("follows its group's habit, unless another Kind of it has the subresource", () => {
    const types = kettle['api/v1/types.go'];
    const withUrn = { ...kettle, 'api/v1/urn.go': types.replaceAll('Kettle', 'Urn') };
    assert.deepEqual(reported(withUrn), []);
    const pot = types.replaceAll('Kettle', 'Pot').replace('root=true\n', '$&// +kubebuilder:subresource:status\n');
    assert.deepEqual(reported({ ...withUrn, 'api/v1/pot.go': pot }), ['Urn']);
  });
});
