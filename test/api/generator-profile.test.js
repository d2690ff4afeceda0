import assert from 'node:assert/strict';
import { generatorProfileOf } from '../../server/src/api/generator-profile.js';
import { markersIn } from '../../server/src/api/markers.js';
import { snapshotOf } from '../support/analysis.js';

const PATH = 'app/api/v1/types.go';
const TYPES = '// +groupName=example.com\npackage v1\n';
const fileAmong = (files) => snapshotOf({ [PATH]: TYPES, ...files }).file(PATH);
const crd = (group, version) =>
  `metadata:\n  annotations:\n    controller-gen.kubebuilder.io/version: ${version}\nspec:\n  group: ${group}\n`;
const requiring = (line) => `module example.com/app\n\nrequire sigs.k8s.io/controller-tools ${line}\n`;

describe('the generator profile', () => {
  // prettier-ignore
  const cases = [
    ['a Makefile variable', { Makefile: 'CONTROLLER_GEN_VER := v0.17.2\n' }, 'v0.17.2'],
    ['an install line', { 'tools.mk': '\tgo install sigs.k8s.io/controller-tools/cmd/controller-gen@v0.16.5\n' }, 'v0.16.5'],
    ["a script of controller-gen's own", { 'hack/cmd/my-controller-gen/build.sh': 'VERSION="v0.18.0"\n' }, 'v0.18.0'],
    ['a GNUmakefile', { GNUmakefile: 'CONTROLLER_TOOLS_VERSION = v0.17.3\n' }, 'v0.17.3'],
    ['an included makefile', { Makefile: 'include $(ROOT)/deps/versions.mk\n', 'deps/versions.mk': 'CONTROLLER_GEN_VERSION := v0.16.1\n' }, 'v0.16.1'],
    ['a variable of any name', { Makefile: '-include deps/pins\nx:\n\tgo install a/controller-gen@$(CG)\n', 'deps/pins': 'CG ?= v0.16.2\n' }, 'v0.16.2'],
    ['a script', { 'hack/update.sh': 'V="${V:-v0.16.3}"\ngo run a/cmd/controller-gen@"${V}" crd\n' }, 'v0.16.3'],
    ['a directive', { 'app/api/generate.go': 'package api\n\n//go:generate go run a/cmd/controller-gen@v0.16.4 crd\n', 'app/go.mod': requiring('v0.20.0') }, 'v0.16.4'],
    ['a Makefile before a directive beside it', { Makefile: 'CONTROLLER_GEN_VER := v0.17.2\n', 'gen.go': '//go:generate go run a/controller-gen@v0.16.4\npackage a\n' }, 'v0.17.2'],
    ["a tool's own go.mod", { Makefile: 'GEN = go tool -modfile=go.tools.mod controller-gen\n', 'go.tools.mod': requiring('v0.19.0') }, 'v0.19.0'],
    ["no sibling package's directive", { 'app/other/gen.go': '//go:generate go run a/controller-gen@v0.16.4\npackage a\n' }],
    ['a tools module', { 'hack/tools/go.mod': requiring('v0.14.0') }, 'v0.14.0'],
    ['a tool line', { 'go.mod': `${requiring('v0.19.0 // indirect')}tool sigs.k8s.io/controller-tools/cmd/controller-gen\n` }, 'v0.19.0'],
    ['a replacing release', { 'go.mod': `${requiring('v0.19.0')}replace sigs.k8s.io/controller-tools => sigs.k8s.io/controller-tools v0.17.1\n` }, 'v0.17.1'],
    ['the nearest pin', { Makefile: 'CONTROLLER_TOOLS_VERSION ?= v0.15.0\n', 'app/go.mod': requiring('v0.20.0') }, 'v0.20.0'],
    ["the stamp on its group's CRD", { 'crds/a.yaml': crd('other.io', 'v0.9.0'), 'crds/b.yaml': crd('example.com', 'v0.13.0') }, 'v0.13.0'],
    ['the setting', { Makefile: 'CONTROLLER_TOOLS_VERSION ?= v0.15.0\n', '.calico-lsp.yaml': 'generator: 0.21.0' }, 'v0.21.0'],
    ["no sibling project's pin", { 'other/Makefile': 'CONTROLLER_TOOLS_VERSION ?= v0.15.0\n' }],
    ['no indirect requirement', { 'go.mod': requiring('v0.14.0 // indirect') }],
    ["no tool line of another module", { 'go.mod': `${requiring('v0.14.0 // indirect')}tool example.com/other/cmd/controller-gen\n` }],
    ['no fork', { 'go.mod': `${requiring('v0.18.0')}replace sigs.k8s.io/controller-tools => example.com/fork v0.12.1\n` }],
    ["no other group's stamp", { 'crds/a.yaml': crd('other.io', 'v0.9.0') }],
  ];
  for (const [title, files, expected] of cases) {
    it(`takes its version from ${title}`, () => {
      const { version, known } = generatorProfileOf(fileAmong(files));
      assert.equal(known ? version : undefined, expected);
    });
  }

  it("is Calico's in Calico's modules, under the settings", () => {
    const files = {
      'go.mod': 'module github.com/projectcalico/calico\n',
      '.calico-lsp.yaml': 'generator: { allowFloats: false }',
    };
    const { name, allowFloats, nullablePointerItems } = generatorProfileOf(fileAmong(files));
    assert.deepEqual([name, allowFloats, nullablePointerItems], ['calico', false, true]);
  });

  it('has markers read again only when it changes', () => {
    const snapshot = snapshotOf({ 'a.go': '// +groupName=a.io\npackage a\n' });
    const first = markersIn(snapshot.file('a.go'));
    const markersWith = (path, text) => markersIn(snapshot.with(new Map([[path, text]])).file('a.go'));
    assert.equal(markersWith('other.go', 'package other\n'), first);
    assert.notEqual(markersWith('.calico-lsp.yaml', 'generator: v0.18.0'), first);
  });

  it('lists each bad setting as a problem', () => {
    const text =
      'generator: { version: latest, profile: x, allowFloats: 1, intOrString: [Port], other: 1 }\nmarkers: x';
    assert.equal(snapshotOf({ '.calico-lsp.yaml': text }).settings.problems.length, 6);
  });
});
