import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { paths } from '../../../server/src/layouts/calico/paths.js';
import { indexOf } from '../../../server/src/layers/index.js';
import { settingsProblemsOf } from '../../../server/src/rules/diagnose.js';
import { findingsIn, snapshotOf } from '../../support/analysis.js';
import { renamed } from '../../support/rename.js';
import { scaffolded } from '../../support/scaffold.js';
import { edited, example, PROJECT } from '../../support/workspace.js';

const STORAGE = 'apiserver/pkg/storage/calico';
const isIn = (directory, path) => path === directory || path.startsWith(`${directory}/`);
const filtered = (files, keeps) => Object.fromEntries(Object.entries(files).filter(([path]) => keeps(path)));
const without = (files, ...gone) => filtered(files, (path) => !gone.some((each) => isIn(each, path)));
const replaced = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll(from, to)]));

/** Imports follow, as they do when a person moves a package. */
function moved(files, from, to) {
  const mention = from === 'api' ? /(?<==> \.)\/api\b/g : new RegExp(`/${from}(?=["/])`, 'g');
  const texts = replaced(files, mention, `/${to}`);
  return Object.fromEntries(
    Object.entries(texts).map(([path, text]) => [isIn(from, path) ? to + path.slice(from.length) : path, text]),
  );
}

const checklistsOf = (files) =>
  indexOf(snapshotOf(files)).entries.flatMap(({ kind, checklist }) =>
    checklist.map(({ layer, status, sites }) => `${kind.name} ${layer.id} ${status} ${sites.length}`),
  );
const notFoundIn = (files) => findingsIn(files).filter(({ code }) => code === 'layer-not-found');
const usualOf = ({ parent, usual }) => [parent && usualOf(parent), usual].filter(Boolean).join('/');
const usualPaths = [...new Set(paths.map(usualOf))].filter((at) => Object.keys(example).some((path) => isIn(at, path)));

describe('a layer that has moved', () => {
  const expected = checklistsOf(example);
  const others = ['api', 'api/pkg/apis', 'libcalico-go', 'libcalico-go/lib/apis/crd.projectcalico.org', 'apiserver'];
  for (const from of [...usualPaths, ...others]) {
    it(`is found away from ${from}`, () => {
      const to = from.includes('/') ? from.replace(/[^/]+$/, 'moved/$&') : `moved-${from}`;
      assert.deepEqual(checklistsOf(moved(example, from, to)), expected);
    });
  }

  it('is found under other names of its functions', () => {
    const names = /\b(NewStorage|convertToAAPI|IsNamespaced|registerResource(Info|Client)?)(?=[[(])/g;
    const files = replaced(example, names, (name) => (name === 'NewStorage' ? 'NewCalicoStorage' : `f${name.length}`));
    assert.doesNotMatch(Object.values(files).join(), /registerResource\w*\(|\bNewStorage\(/);
    assert.deepEqual(checklistsOf(files), expected);
  });

  const files = moved(example, STORAGE, 'apiserver/pkg/store');

  it('is checked there', () => {
    const [finding] = findingsIn(without(files, 'apiserver/pkg/store/harbor_storage.go'));
    assert.match(finding.message, /Declare NewHarborStorage in apiserver\/pkg\/store\./);
  });

  it('is followed by new and rename', () => {
    assert.ok(
      scaffolded(files, { name: 'Lamp', status: false }).plan.paths.includes('apiserver/pkg/store/lamp_storage.go'),
    );
    assert.ok('apiserver/pkg/store/dock_storage.go' in renamed(files, 'Harbor', 'Dock').after);
  });
});

describe('layer-not-found', () => {
  const lost = {
    'libcalico-go/config/crd': 'crd-v1',
    'libcalico-go/lib/apis/crd.projectcalico.org/v1/scheme': 'crd-v1-scheme',
    'libcalico-go/lib/backend/model': 'backend-model',
    'libcalico-go/lib/backend/k8s/client.go': 'backend',
    'libcalico-go/lib/backend/k8s/resources': 'resource-clients',
    'libcalico-go/lib/namespace': 'namespace-helper',
    'libcalico-go/lib/clientv3': 'clientv3',
    'apiserver/pkg/registry/projectcalico/rest': 'apiserver-rest',
    [`${STORAGE}/storage_interface.go`]: 'apiserver-storage-switch',
    [`${STORAGE}/converter.go`]: 'apiserver-converter',
    'calicoctl/calicoctl/resourcemgr': 'calicoctl',
    'calicoctl/calicoctl/commands': 'calicoctl-migrate',
    'kube-controllers/pkg/controllers/migration/resources.go': 'crd-migration',
    'charts/calico/templates/calico-node-rbac.yaml': 'rbac-node',
    'manifests/apiserver.yaml': 'rbac-apiserver',
  };
  for (const [path, setting] of Object.entries(lost)) {
    it(`names ${setting} without ${path}`, () => {
      const named = notFoundIn(without(example, path)).map(({ message }) => /`([\w-]+)` under/.exec(message)[1]);
      assert.deepEqual(named, [setting]);
    });
  }

  it('asks for no CRD of a Kind that may have a hand-written client', () => {
    const stored = /crd\.projectcalico\.org.*harbor|backend\/k8s\//;
    const files = edited(
      filtered(example, (path) => !stored.test(path)),
      ['scheme/scheme.go', /.*Harbor.*\n/g],
    );
    assert.deepEqual([...new Set(findingsIn(files).map(({ code }) => code))], ['layer-not-found']);
  });

  const twice = { ...moved(example, STORAGE, 'apiserver/b'), ...moved(example, STORAGE, 'apiserver/a') };
  const withPaths = (files, setting) => ({ ...files, '.calico-lsp.yaml': `paths:\n  ${setting}\n` });

  it('does not guess between two places, and the setting decides', () => {
    assert.match(notFoundIn(twice)[0].message, /any of apiserver\/a, apiserver\/b/);
    assert.deepEqual(checklistsOf(withPaths(twice, 'apiserver-storage: ./apiserver/b/')), checklistsOf(example));
  });

  it('is repeated by new', () => {
    const left = scaffolded(twice, { name: 'Lamp', status: false }).leftovers.map(({ reason }) => reason);
    assert.deepEqual(left, ['apiserver-storage-adapter', 'apiserver-storage-switch', 'apiserver-converter']);
  });

  it('stands on a setting that leads nowhere', () => {
    const [{ path, text }] = notFoundIn(withPaths(example, 'calicoctl: nowhere'));
    assert.deepEqual([path, text], ['.calico-lsp.yaml', 'calicoctl']);
  });

  it('is quiet about what a checkout never had, and about a file that is half typed', () => {
    for (const files of [
      without(
        example,
        'kube-controllers/pkg/controllers/migration',
        'api/config',
        'api/patches',
        'charts',
        'manifests',
      ),
      without(example, 'apiserver', 'calicoctl'),
      filtered(example, (path) => isIn('api', path)),
      edited(example, ['namespace/resource.go', 'func IsNamespaced(', 'func IsNamesp((']),
    ])
      assert.deepEqual(notFoundIn(files), []);
  });

  it('has settings that are checked, and documented', () => {
    const problemIn = (setting) => settingsProblemsOf(snapshotOf(withPaths({}, setting)))[0].message;
    assert.match(problemIn('calicoct: a'), /The nearest is calicoctl\./);
    for (const path of ['../a', '/a', '[a]', '']) assert.match(problemIn(`calicoctl: ${path}`), /below the root/);
    const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
    const names = paths.map(({ name }) => name);
    const schema = JSON.parse(read('client-vscode/settings.schema.json'));
    assert.deepEqual(schema.properties.paths.propertyNames.enum.toSorted(), names.toSorted());
    for (const name of names) assert.ok(read('docs/settings.md').includes(`\`${name}\``), name);
  });
});
