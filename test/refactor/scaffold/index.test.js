import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { diagnose } from '../../../server/src/rules/diagnose.js';
import { snapshotOf } from '../../support/analysis.js';
import {
  fixedAll,
  gofmt,
  problemsIn,
  quickFixed,
  scaffolded,
  SHAPES,
  sweptAndFixed,
  withKinds,
} from '../../support/scaffold.js';
import { edited, example, pathOf } from '../../support/workspace.js';

const textOf = (files, ending) => files[pathOf(files, ending)];

describe('a new Kind', () => {
  let all;
  before(() => {
    all = withKinds(example, SHAPES);
  });

  it('lacks only its generated files, in each of the four shapes', () => {
    const known = diagnose(snapshotOf(example)).map(({ message }) => message);
    const added = diagnose(snapshotOf(all)).filter(({ message }) => !known.includes(message));
    assert.deepEqual(
      new Set(added.map(({ code, kind }) => `${kind} ${code}`)),
      // That is the price of the validator that it asks for.
      new Set([...SHAPES.map(({ name }) => `${name} stale-generated`), 'DockPass go-only-validation']),
    );
  });

  it("has none of its siblings' names, columns or fields", () => {
    for (const [path, text] of Object.entries(all).filter(([path]) => !(path in example))) {
      assert.doesNotMatch(text, /beacon|harbor|relay|bcn|\.Spec\.\w|printcolumn/i, path);
      assert.equal(gofmt(text), text, path);
    }
  });

  it('states an irregular plural to both families of generators, and patches its informer', () => {
    assert.match(textOf(all, 'v3/person.go'), /\+resourceName=people\n.*scope=Namespaced,path=people\n/);
    assert.match(textOf(all, '0001-informer-plurals.patch'), /^-.*"ipproxys".*\n\+.*"ipproxies"/m);
  });

  it('is readable by calico-node only on request, and has its status updated and no more', () => {
    assert.deepEqual(textOf(all, 'calico-node-rbac.yaml').match(/lanterns|ipproxies|dockpasses|people/g), [
      'dockpasses',
    ]);
    assert.match(
      textOf(all, 'manifests/apiserver.yaml'),
      /- ipproxies\/status\n +- people\/status\n +verbs:\n +- update\n(?! +- \w+\n)/,
    );
    const { after } = scaffolded(example, { name: 'Lantern', optional: ['node-rbac'] });
    assert.match(textOf(after, 'calico-node-rbac.yaml'), /- lanterns\n/);
  });

  it('keeps the order of a sorted list, the licence with this year, and CRLF', () => {
    const sorted = edited(
      example,
      ['manifests/calicoctl.yaml', /( +- relaypolicies\n)( +- harbors\n)/, '$2$1'],
      ['clientv3/beacon.go', /^/, '// Copyright (c) 2016-2019 Example, Inc.\n\n'],
    );
    const crlf = Object.fromEntries(
      Object.entries(sorted).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]),
    );
    const { after, failed } = scaffolded(crlf, { name: 'Lantern', status: true });
    assert.deepEqual([...failed.values()], []);
    assert.match(textOf(after, 'manifests/calicoctl.yaml'), /harbors\s+- lanterns\s+- relaypolicies/);
    assert.ok(textOf(after, 'clientv3/lantern.go').startsWith(`// Copyright (c) ${new Date().getFullYear()} Example`));
    for (const [path, text] of Object.entries(after)) assert.doesNotMatch(text, /[^\r]\n/, path);
  });

  for (const [request, cause, ...edits] of [
    [{ name: 'Beacon' }, /Beacon already/],
    [{ name: 'lantern' }, /not a valid Kind name/],
    [{ name: 'Lantern', plural: 'harbors' }, /have the name "harbors"/],
    [{ name: 'Lantern', shortNames: ['bcn'] }, /have the name "bcn"/],
    [{ name: 'Lantern', shortNames: ['L n'] }, /not a valid short name/],
    [{ name: 'Lantern', optional: ['cake'] }, /validator, syncer, node-rbac/],
    [{ name: 'RelayAction' }, /needs the name RelayAction/],
    [{ name: 'Doc' }, /doc\.go exists already/],
    [{ name: 'Resource' }, /needs the name Resource/],
    [{ name: 'Option' }, /imports a package/],
    [{ name: 'Server' }, /needs the package .*server/],
    [{ name: 'Map' }, /Go reserves/],
    [{ name: 'Lantern' }, /converter\.go.* cannot be parsed/, ['calico/converter.go', 'switch obj', 'switch ( obj']],
  ]) {
    it(`refuses ${JSON.stringify(request)}: ${cause.source}`, () => {
      assert.throws(() => scaffolded(edited(example, ...edits), request), cause);
    });
  }

  it('gets the same layers from its type alone as from `new`', () => {
    const { after } = scaffolded(example, { name: 'Lantern', status: true });
    const path = pathOf(after, 'v3/lantern.go');
    const typeAlone = after[path]
      .replace(/const \([^]*?(?=\/\/ \+genclient\n)/, '')
      .replace(/\n(\/\/.*\n)*func NewLantern[^]*/, '');
    assert.doesNotMatch(typeAlone, /LanternList|KindLantern/);
    assert.deepEqual(fixedAll({ ...example, [path]: typeAlone }), fixedAll(after));
  });

  describe('and the quick fixes', () => {
    // The oracle test does this for every layer, and compiles the results.
    it('bring back a deleted layer with its part of /status, and no more', () => {
      const results = [
        ...sweptAndFixed(example, /^(crd-v1-type|clientv3-client|rbac-apiserver)$/, 'Harbor'),
        ...sweptAndFixed(all, /^apiserver-storage-adapter$/, 'Beacon'),
      ];
      assert.ok(results.length >= 4);
      for (const { title, left } of results) assert.deepEqual(left, [], title);
    });

    for (const [isFixed, ...edit] of [
      [true, 'beacon/strategy.go', 'return false', 'return true'],
      [true, 'beacon/storage.go', /Func\(false\)/g, 'Func(true)'],
      [true, 'v1/beacon_types.go', 'scope=Cluster', 'scope=Namespaced'],
      [true, 'v1/harbor_types.go', '// +kubebuilder:resource:scope=Cluster\n', ''],
      [true, 'v3/relaypolicy.go', '// +genclient\n', '// +genclient\n// +genclient:nonNamespaced\n'],
      [false, 'clientv3/beacon.go', /, name string/g, ', namespace, name string'],
      [false, 'beacon/storage.go', 'NoNamespaceKeyFunc', 'NamespaceKeyFunc'],
    ]) {
      it(`${isFixed ? 'repair' : 'leave'} the scope in ${edit[0]}: ${edit[1]}`, () => {
        const snapshot = snapshotOf(edited(example, edit));
        const texts = quickFixed(
          snapshot,
          problemsIn(snapshot).find(({ code }) => code === 'scope-mismatch'),
        );
        assert.deepEqual(texts && problemsIn(snapshot.with(texts)), isFixed ? [] : undefined);
      });
    }

    it("use the Kind's own names where its siblings have odd ones", () => {
      const odd = Object.entries(example).map(([path, text]) => [
        path,
        path.includes('clientv3/')
          ? text.replace(/\b(harbor|relayPolicy|relayPolicie)s\b/g, (name) =>
              name[0] === 'h' ? 'Harbor' : 'RelayPolicy',
            )
          : text,
      ]);
      const files = edited(
        Object.fromEntries(odd),
        ['beacon/strategy.go', /apiServerStrategy/g, 'lightStrategy'],
        ['beacon/strategy.go', /func \(\w+\) NamespaceScoped[^}]*\}\n\n/],
        ['v3/beacon.go', /\n(\/\/.*\n)*func NewBeacon\([^]*?\n\}\n/],
      );
      const fixed = fixedAll(files);
      assert.match(textOf(fixed, 'v3/beacon.go'), /func NewBeacon\(\) \*Beacon \{/);
      assert.match(textOf(fixed, 'beacon/strategy.go'), /func \(lightStrategy\) NamespaceScoped/);
      assert.doesNotMatch(textOf(fixed, 'beacon/strategy.go'), /apiServerStrategy/);
    });

    it('follow no sibling that needs arguments or helpers of its own', () => {
      const broken = edited(all, ['beacon/storage.go', /\nfunc NewREST[^]*?\n\}\n/], ['resourcemgr/beacon.go']);
      const special = Object.entries(broken).map(([path, text]) => [
        path,
        text
          .replace(/(?<=func NewREST\(.*)\) \(/, ', lister Lister) (')
          .replace(/(?<=resourcemgr\n[^]*)\tregisterResource\(\s*api\.New(\w+)\(/, '\t_ = options.$1Prefix\n$&'),
      ]);
      const pathsFixed = (files) =>
        Object.entries(fixedAll(files)).flatMap(([path, text]) => (text === files[path] ? [] : basename(path)));
      assert.deepEqual(pathsFixed(broken), ['storage.go', 'beacon.go']);
      assert.deepEqual(pathsFixed(Object.fromEntries(special)), []);
    });

    it('grant no verb beyond those that the finding names', () => {
      const files = edited(example, [
        'calico-node-rbac.yaml',
        /- beacons\n +(- relaypolicies\n +verbs:\n)/,
        '$1      - delete\n',
      ]);
      assert.match(
        textOf(fixedAll(files), 'calico-node-rbac.yaml'),
        /- beacons\n +verbs:\n +- list\n +- watch\n\{\{- end/,
      );
    });
  });
});
