import assert from 'node:assert/strict';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { layouts } from '../../server/src/layouts/index.js';
import { Snapshot } from '../../server/src/workspace/snapshot.js';
import { findingsIn, plain, snapshotOf } from '../support/analysis.js';
import { sweep } from '../support/sweep.js';
import { example } from '../support/workspace.js';

describe('breaking each registration and plural of the example in turn', () => {
  let results;
  before(() => {
    results = [...sweep(snapshotOf(example))];
  });

  it('gives exactly one error or warning, which names the Kind', () => {
    const failures = results.filter(({ verdict }) => verdict !== 'one finding');
    assert.deepEqual(
      failures.map(({ kind, layer, what, verdict }) => `${kind} ${layer} ${what}: ${verdict}`),
      [],
    );
  });

  it('covers each step of the guide that is not optional, and the layers that the guide omits', () => {
    const removed = new Set(results.filter(({ what }) => what === 'removed').map(({ layer }) => layer));
    const expected = `list-type kind-constant list-constant constructor status-marker api-scheme generated-deepcopy
      generated-clientset generated-informer generated-lister generated-openapi informer-plural-patch crd-v3 crd-v1-type
      crd-v1-status-field crd-v1-status-marker crd-v1-scheme crd-v1 backend-model resource-client backend-client
      backend-cleanup namespace-helper clientv3-client clientv3-update-status clientv3-interface clientv3-accessor
      clientv3-fakes apiserver-registry apiserver-strategy apiserver-status-rest apiserver-storage-adapter
      apiserver-status-adapter apiserver-storage-switch apiserver-status-switch apiserver-converter apiserver-rest-options
      apiserver-status-options apiserver-rest-storage apiserver-status-storage syncer calicoctl calicoctl-migrate
      calicoctl-migrate-name calicoctl-migrate-namespaces crd-migration rbac-node rbac-kube-controllers rbac-operator
      rbac-apiserver rbac-calicoctl`;
    assert.deepEqual([...removed].sort(), expected.split(/\s+/).sort());
  });

  it('finds the same by building on earlier results as from scratch', () => {
    for (const { kind, layer, what, files, findings } of results.filter((_, index) => index % 3 === 0)) {
      assert.deepEqual(findings, diagnose(new Snapshot(files, {}, { layouts })).map(plain), `${kind} ${layer} ${what}`);
    }
  });
});

describe('a half-typed file of the example', () => {
  const sources = Object.keys(example).filter((path) => path.endsWith('.go') && !/generated/.test(path));

  it('reports nothing in other files, wherever the file is cut off inside a bracket', () => {
    for (const path of sources) {
      const openings = [...example[path].matchAll(/[({]$/gm)].map(({ index }) => index + 1);
      for (const cut of new Set([openings[0], openings.at(-1)].filter(Boolean))) {
        const others = findingsIn({ ...example, [path]: example[path].slice(0, cut) }).filter(
          (found) => found.code !== 'unparsable-file',
        );
        assert.deepEqual(
          others.map(({ message }) => message),
          [],
          `${path} cut at ${cut}`,
        );
      }
    }
  });
});
