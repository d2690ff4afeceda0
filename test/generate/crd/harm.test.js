import assert from 'node:assert/strict';
import { caseIn } from '../../support/cases.js';
import { calicoLsp, jsonOf } from '../../support/cli.js';
import { git } from '../../support/git.js';
import { edited, filesUnder, onDisk, writeFiles } from '../../support/workspace.js';

const MODULES = {
  'k8s.io/apimachinery@v0.36.0/pkg/apis/meta/v1/types.go': `package v1

type TypeMeta struct {
	// APIVersion defines the schema.
	APIVersion string \`json:"apiVersion,omitempty"\`
	Kind string \`json:"kind,omitempty"\`
}
`,
  'k8s.io/api@v0.36.0/core/v1/types.go': `package v1

// +structType=atomic
type LocalObjectReference struct {
	// +kubebuilder:default=""
	Name string \`json:"name,omitempty"\`
}
`,
};
const env = { GOMODCACHE: onDisk(MODULES) };
const crd = (root, flag) => calicoLsp(['crd', flag, '--root', root], { env });
const COLOUR = '              colour:\n                type: string\n';
const withColour = (text) => text.replace(/(?<=spec:\n +properties:\n)/, COLOUR);

function committed(files) {
  const root = onDisk(files);
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(root, ...args);
  return root;
}

describe('crd does no harm', () => {
  it('go-generate-crd-missing', () => {
    const { status, stdout } = crd(onDisk(caseIn('harm', 'go-generate-crd-missing')), '--check');
    assert.deepEqual([status, stdout], [1, 'crds/shop.example.com_kettles.yaml is missing.\n']);
  });

  it('go-generate-options-ignored', () => {
    const root = onDisk(caseIn('harm', 'go-generate-options-ignored'));
    assert.equal(crd(root, '--write').status, 0);
    assert.match(
      filesUnder(root)['crds/shop.example.com_kettles.yaml'],
      /template:[^]*metadata:[^]*annotations:[^]*finalizers:[^]*labels:[^]*name:[^]*namespace:/,
    );
  });

  it('handwritten-crd-no-metadata', () => {
    const files = caseIn('harm', 'handwritten-crd-no-metadata');
    const root = onDisk(files);
    assert.deepEqual([jsonOf('check', root).diagnostics, crd(root, '--check').status], [[], 0]);

    writeFiles(root, edited(files, ['types.go', '\tSize int32', '\tLid bool `json:"lid"`\n$&']));
    const { status, stderr } = crd(root, '--check');
    const messages = jsonOf('check', root).diagnostics.map(({ message }) => message);
    assert.equal(status, 1);
    assert.match(stderr, /Edit it by hand/);
    assert.match(messages.join(), /lacks \.spec\.lid.*Edit the CRD/);
    assert.doesNotMatch(messages.join() + stderr, /controller-gen|make /);
  });

  for (const name of ['helm-copy-hides-stale-crd', 'two-outputs-hide-stale-crd', 'write-drops-patched-content']) {
    for (const [how, create] of Object.entries({ 'without git': onDisk, committed })) {
      it(`${name}, ${how}`, () => {
        const files = caseIn('harm', name);
        const paths = Object.keys(files).filter((path) => path.endsWith('kettles.yaml'));
        const root = create(files);
        const { status, stdout } = crd(root, '--check');
        assert.equal(status, 1);
        for (const path of paths) assert.ok(stdout.includes(`${path} lacks .spec.colour`), stdout);
        assert.equal(crd(root, '--write').status, 0);
        const after = filesUnder(root);
        for (const path of paths) assert.equal(after[path], withColour(files[path]));
      });
    }
  }

  it('write-drops-storage-version', () => {
    const root = onDisk(caseIn('harm', 'write-drops-storage-version'));
    assert.equal(crd(root, '--write').status, 0);
    const text = filesUnder(root)['config/crd/bases/shop.example.com_kettles.yaml'];
    assert.deepEqual(text.match(/(?<=- name: )v\d|(?<=storage: )\w+/g), ['v1', 'false', 'v2', 'true']);
  });

  it('opt-ignoreUnexportedFields', () => {
    const root = onDisk(caseIn('go', 'opt-ignoreUnexportedFields'));
    const { status, stdout, stderr } = crd(root, '--check');
    assert.deepEqual([status, stdout], [0, '']);
    assert.match(stderr, /Checked 1 CRD: 0 stale/);
  });
});
