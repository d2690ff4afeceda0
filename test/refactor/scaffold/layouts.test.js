import assert from 'node:assert/strict';
import { indexOf } from '../../../server/src/layers/index.js';
import { snapshotOf } from '../../support/analysis.js';
import {
  fixedAll,
  gofmt,
  LAYOUT_REQUESTS,
  problemsIn,
  scaffolded,
  sweptAndFixed,
  withKinds,
} from '../../support/scaffold.js';
import { edited, example, layoutExample, layoutExamples, pathOf } from '../../support/workspace.js';

const [kubebuilder, giantswarm, kubernetes] = ['kubebuilder', 'giantswarm', 'kubernetes'].map(layoutExample);
const textOf = (files, ending) => files[pathOf(files, ending)];
const handWrittenProblems = (files) =>
  problemsIn(snapshotOf(files)).flatMap(({ code, message }) => (code === 'stale-generated' ? [] : message));

describe('a new Kind in the other layouts', () => {
  const KINDS = {
    kubebuilder: [
      'Loaf bakery.example.com Namespaced loaves api/v3alpha1/loaf_types.go',
      'Mixer bakery.example.com Namespaced mixers api/v1/mixer_types.go',
      'Tray bakery.example.com Cluster trays api/v2/tray_types.go',
      'Van delivery.example.com Namespaced vans api/delivery/v1alpha1/van_types.go',
    ],
    giantswarm: [
      'Gnome garden.example.com Cluster gnomes pkg/apis/garden/v1/gnome_types.go',
      'IPTrellis garden.example.com Namespaced iptrellises pkg/apis/garden/v1alpha1/ip_trellis_types.go',
      'PicnicBench park.example.com Namespaced picnicbenches pkg/apis/park/v1alpha1/picnic_bench_types.go',
    ],
    kubernetes: [
      'Card library.example.com Cluster cards pkg/apis/library/types.go',
      'Card library.example.com Cluster cards pkg/apis/library/v2/types.go',
      'Loan library.example.com Namespaced loans pkg/apis/library/types.go',
      'Loan library.example.com Namespaced loans pkg/apis/library/v1/types.go',
      'Person staff.example.org Namespaced people pkg/apis/staff/types.go',
      'Person staff.example.org Namespaced people pkg/apis/staff/v1alpha1/types.go',
    ],
  };
  for (const [layout, requests] of Object.entries(LAYOUT_REQUESTS)) {
    it(`${layout}: lacks only its generated files, in an old package, a new version and a new group`, () => {
      const crlf = Object.entries(layoutExample(layout)).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]);
      const files = withKinds(Object.fromEntries(crlf), requests);
      const kinds = indexOf(snapshotOf(files))
        .entries.filter(({ kind }) => requests.some(({ name }) => name.split('.')[0] === kind.name))
        .map(({ kind, scope, plural }) => `${kind.name} ${kind.group} ${scope} ${plural} ${kind.type.file.path}`);
      assert.deepEqual(kinds, KINDS[layout]);
      assert.deepEqual(handWrittenProblems(files), []);
      for (const [path, text] of Object.entries(files)) {
        assert.doesNotMatch(text, /[^\r]\n/, path);
        const code = text.replaceAll('\r', '');
        if (path.endsWith('.go')) assert.equal(gofmt(code), code, path);
      }
    });

    // The oracle test does this for every layer, and compiles the results.
    it(`${layout}: gets a deleted registration back from the quick fix`, () => {
      const results = [...sweptAndFixed(layoutExample(layout), /scheme-install|-tag$|kustomization|rbac-marker/)];
      assert.ok(results.length > 1);
      for (const { title, left } of results) assert.deepEqual(left, [], title);
    });
  }

  it('gets what `kubebuilder create api` would list, and no controller or access unless asked', () => {
    const { after, plan } = scaffolded(kubebuilder, { name: 'Mixer' });
    assert.deepEqual([...plan.created.keys()].sort(), ['api/v1/mixer_types.go', 'config/samples/bakery_v1_mixer.yaml']);
    assert.deepEqual([...plan.byFile.keys()].map(({ path }) => path).sort(), [
      'PROJECT',
      'config/crd/kustomization.yaml',
    ]);
    assert.match(
      after.PROJECT,
      /namespaced: true\n +domain: example.com\n +group: bakery\n +kind: Mixer\n.*v1\n.*v1\nversion/,
    );
    assert.match(textOf(after, 'kustomization.yaml'), /- bases\/bakery.example.com_mixers.yaml\n# \+kubebuilder/);
  });

  it("starts a package without its model's defaults, and calls only what takes a scheme alone", () => {
    const files = edited(
      { ...kubernetes, 'pkg/apis/library/v1/defaults.go': 'package v1\n\nfunc addDefaults() {}\n' },
      ['v1/register.go', 'NewSchemeBuilder(addKnownTypes', '$&, addDefaults'],
      ['install.go', /\}\n$/, '\tutilruntime.Must(library.AddToScheme(scheme, true))\n}\n'],
    );
    const { after } = scaffolded(files, { name: 'Card', version: 'v2' });
    assert.match(textOf(after, 'v2/register.go'), /NewSchemeBuilder\(addKnownTypes\)/);
    assert.match(textOf(after, 'install.go'), /v2.AddToScheme\(scheme\)/);
  });

  it('says which fields are optional where its siblings do', () => {
    const marked = (name) => [`v1/${name}_types.go`, /^\tmetav1.ObjectMeta/m, '\t// Prose.\n\t// +optional\n$&'];
    const { after } = scaffolded(edited(kubebuilder, marked('oven'), marked('pantry')), { name: 'Mixer' });
    assert.match(textOf(after, 'mixer_types.go'), /inline"`\n\t\/\/ \+optional\n\tmetav1.ObjectMeta/);
  });

  it('gets REST storage on request, in its own scope', () => {
    const files = edited(
      {
        ...kubernetes,
        'pkg/registry/shelf/etcd.go': `package shelf

import "example.com/library/pkg/apis/library"

func NewREST() *Store {
	return &Store{NewFunc: func() runtime.Object { return &library.Shelf{} }, Resource: "shelves"}
}

func (shelfStrategy) NamespaceScoped() bool {
	return false
}
`,
      },
      ['apiserver.go', '/install"\n', '$&\tshelfstorage "example.com/library/pkg/registry/shelf"\n'],
      [
        'apiserver.go',
        '\treturn',
        '\tall["shelves"] = shelfstorage.NewREST()\n\tinfo.VersionedResourcesStorageMap["v1"] = all\n$&',
      ],
    );
    const { after } = scaffolded(files, { name: 'Loan', optional: ['storage'] });
    assert.match(
      after['pkg/registry/loan/etcd.go'],
      /library.Loan\{\} \}, Resource: "loans"[^]*loanStrategy.*\s*return true/,
    );
    assert.match(textOf(after, 'apiserver.go'), /registry\/loan"[^]*all\["loans"\] = loanstorage.NewREST\(\)\n\tinfo/);
  });

  for (const [request, path, files = layoutExamples] of [
    [{ group: 'garden' }, 'giantswarm/pkg/apis/garden/v1alpha1/urn_types.go'],
    [{ near: 'kubebuilder/cmd/main.go' }, 'kubebuilder/api/v1/urn_types.go'],
    [{ near: 'kubebuilder/api/v2/oven_types.go' }, 'kubebuilder/api/v2/urn_types.go'],
    [{ near: 'kubebuilder/api/v2', version: 'v1' }, 'kubebuilder/api/v1/urn_types.go'],
    [{ near: 'kubebuilder/api/v2', group: 'library.example.com' }, 'kubernetes/pkg/apis/library/v1/types.go'],
    [{}, 'api/pkg/apis/projectcalico/v3/urn.go', { ...example, ...layoutExamples }],
  ]) {
    it(`goes into ${path} for ${JSON.stringify(request)}`, () => {
      assert.equal(scaffolded(files, { name: 'Urn', ...request }).kind.type.file.path, path);
    });
  }

  for (const [files, request, cause] of [
    [layoutExamples, {}, /beside any of .*garden.*Name its group/],
    [layoutExamples, { group: 'park' }, /beside any of/],
    [giantswarm, { group: '../park' }, /not a valid group/],
    [giantswarm, { version: 'v1/..' }, /not a valid version/],
    [giantswarm, { group: 'garden.example.org' }, /holds the group garden.example.com/],
    [giantswarm, { name: 'Urn.park', group: 'garden' }, /cannot be in the group garden as well/],
    [giantswarm, { name: 'Hedge', version: 'v2' }, /Hedge already/],
    [giantswarm, { name: 'AddToScheme', group: 'park' }, /needs the name AddToScheme/],
    [kubernetes, { group: 'type' }, /Go reserves/],
    [example, { version: 'v4' }, /no other group or version/],
  ]) {
    it(`refuses ${JSON.stringify(request)}: ${cause.source}`, () => {
      assert.throws(() => scaffolded(files, { name: 'Urn', ...request }), cause);
    });
  }

  it('asks for the group where there are several, and may share its name with a Kind of another', () => {
    const { after } = scaffolded(giantswarm, { name: 'Hedge', group: 'park' });
    assert.throws(() => scaffolded(after, { name: 'Urn' }), /one of garden.example.com, park.example.com/);
  });

  it('goes into a group that was started by hand, with an empty knownTypes', () => {
    const copied = (name) =>
      textOf(giantswarm, name)
        .replaceAll('garden', 'park')
        .replace(/\t&\w+\{\}/g, '\t//&Object{}');
    const started = Object.fromEntries(
      ['doc.go', 'register.go'].map((name) => [`pkg/apis/park/v1alpha1/${name}`, copied(name)]),
    );
    const { after } = scaffolded({ ...giantswarm, ...started }, { name: 'NewObj', group: 'park' });
    assert.match(
      textOf(after, 'park/v1alpha1/register.go'),
      /\/\/&Object\{\},\n\t&NewObj\{\},\n\t&NewObjList\{\},\n\}/,
    );
  });

  for (const [layout, files, directory] of [
    ['kubebuilder', kubebuilder, 'api/v3'],
    ['giantswarm', giantswarm, 'pkg/apis/garden/v3'],
    ['kubernetes', kubernetes, 'pkg/apis/library/v3'],
  ]) {
    it(`${layout}: gets the same Go code from its type alone as from \`new\``, () => {
      const { after, kind } = scaffolded(files, { name: 'Urn', version: 'v3' });
      const { path } = kind.type.file;
      const typeAlone = after[path].replace(/(\/\/.*\n)+\n.*\ntype UrnList[^}]*\}\n\n|\nfunc init[^]*/g, '');
      assert.doesNotMatch(typeAlone, /UrnList/);
      const fixed = fixedAll({ ...files, [path]: typeAlone });
      const api = (all) =>
        Object.entries(all)
          .filter(([each]) => each.startsWith(directory) || each.includes('/library/'))
          .sort();
      assert.deepEqual(api(fixed), api(after));
      assert.deepEqual(handWrittenProblems(fixed), []);
    });
  }

  it('gets an internal type with the fields that it has', () => {
    const files = edited(
      kubernetes,
      ['library/types.go', /\/\/ \+genclient\n\/\/ \+genclient:non[^]*/],
      ['library/register.go', /\t\t&Shelf.*\n/g],
      [
        'v1/types.go',
        /type ShelfSpec[^}]*\}/,
        'type ShelfSpec struct {\n\t// Wood is `oak` or not.\n\t// +optional\n\tWood Wood `json:"wood"`\n}\n\ntype Wood string',
      ],
    );
    const fixed = fixedAll(files);
    assert.match(
      textOf(fixed, 'library/types.go'),
      /ShelfSpec struct \{\n\t\/\/ Wood is `oak` or not.\n\tWood Wood\n\}\n\ntype Wood string/,
    );
    assert.deepEqual(handWrittenProblems(fixed), []);
  });

  it('is not set up in main with a field left nil', () => {
    const files = edited(
      kubebuilder,
      ['main.go', /.*PantryReconciler.*\n/],
      ['pantry_controller.go', 'struct{}', 'struct{ Stock Stock }'],
    );
    assert.deepEqual(fixedAll(files)['cmd/main.go'], files['cmd/main.go']);
    assert.match(handWrittenProblems(files).join(), /never set up/);
  });
});
