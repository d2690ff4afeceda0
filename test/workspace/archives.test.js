import assert from 'node:assert/strict';
import { archiveOf } from '../../server/src/workspace/archives.js';

describe('archives of past releases', () => {
  for (const [path, archive = path] of [
    ['releases/shop-1.0.0.yaml'],
    ['releases/shop-1.30.0-rc1.yaml'],
    ['release/shop-1.2/install.yaml', 'release/shop-1.2'],
    ['site/docs/v1.4/api/kettle.md', 'site/docs/v1.4'],
    ['site/docs/1.20/kettle.md', 'site/docs/1.20'],
    ['web/versioned_docs/version-2/kettle.md', 'web/versioned_docs'],
    ['olm/shop/0.3.1/kettles.crd.yaml', 'olm/shop/0.3.1'],
    ['olm/shop.v0.3.1.clusterserviceversion.yaml'],
    ['tests/upgrade/shop-operator-v0.86.0.yaml'],
    ['testdata/v1.33.0/shop.v1.Kettle.json', 'testdata/v1.33.0'],
    ['CHANGELOG.md'],
    ['changelogs/CHANGELOG-1.2.md', 'changelogs'],
    ['docs/release_notes/old.md', 'docs/release_notes'],
  ]) {
    it(`include ${path}`, () => assert.equal(archiveOf(path), archive));
  }

  for (const path of [
    'config/crd/v1/bases/shop.example.com_kettles.yaml',
    'config/samples/shop_v1beta1_kettle.yaml',
    'site/docs/main/kettle.md',
    'release/install.yaml',
    'deploy/kubernetes/1.29/crds.yaml',
    'deploy/crds-k8s-1.29.0.yaml',
    'pkg/testdata/kettle-v2.7.1.yaml',
    'pkg/upgrade/v1.2/step.go',
    'pkg/client/versioned/README.md',
    '.github/workflows/changelog.yml',
  ]) {
    it(`do not include ${path}`, () => assert.equal(archiveOf(path), undefined));
  }

  it('do not include the directory that holds the types', () => {
    assert.equal(archiveOf('v1.2/config/crd.yaml', 'v1.2/api/v1'), undefined);
    assert.equal(archiveOf('v1.1/config/crd.yaml', 'v1.2/api/v1'), 'v1.1');
  });
});
