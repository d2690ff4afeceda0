import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { git } from '../support/git.js';
import { filesUnder, onDisk, writeFiles } from '../support/workspace.js';

const CRD = 'config/crd/example.com_kites.yaml';
const META = `package v1

type TypeMeta struct {
	// APIVersion defines the schema.
	APIVersion string \`json:"apiVersion,omitempty"\`
	Kind string \`json:"kind,omitempty"\`
}
`;
const cache = onDisk({
  'k8s.io/apimachinery@v0.33.0/pkg/apis/meta/v1/types.go': META,
  'example.org/!fork@v1.2.0/strings/types.go':
    'package strings\n\n// Line holds a kite.\n// +kubebuilder:validation:MaxLength=9\ntype Line string\n',
});
const project = {
  'go.mod':
    'module example.com/kites\n\nrequire (\n\texample.org/lib v1.0.0\n\tk8s.io/apimachinery v0.33.0\n)\n\nreplace example.org/lib => example.org/Fork v1.2.0\n',
  Makefile:
    'CONTROLLER_TOOLS_VERSION ?= v0.18.0\n\ncrds:\n\tcontroller-gen crd paths=./... output:crd:dir=config/crd\n',
  'v1/types.go': `// +groupName=example.com
package v1

import (
	"example.org/lib/strings"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Kite struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata,omitempty"\`
	Line strings.Line \`json:"line"\`
	// Tails flutter.
	Tails []int32 \`json:"tails,omitempty"\`
}
`,
};
const withCache = { GOMODCACHE: cache };
const withoutCache = { GOMODCACHE: join(cache, 'none') };
const crd = (root, env, ...args) => calicoLsp(['crd', ...args, '--root', root], { env });

describe('calico-lsp crd', () => {
  it('writes a missing CRD, and keeps the parts of it that it can no longer read', () => {
    const root = onDisk(project);
    assert.equal(crd(root, withCache, '--write').stdout, `${CRD}\n`);
    const written = filesUnder(root)[CRD];
    assert.match(written, /^---\n[^]*line:\n +description: Line holds a kite\.\n +maxLength: 9\n/);

    writeFiles(root, { 'v1/types.go': project['v1/types.go'].replace('flutter', 'wave') });
    const { status, stdout } = crd(root, withoutCache, 'Kite', '--check');
    assert.equal(status, 1);
    assert.match(stdout, /differs at .*tails\.description/);
    assert.match(crd(root, withoutCache, '--write').stderr, /Updated 1 of 1 CRD\. `make generate` must still/);
    assert.equal(filesUnder(root)[CRD], written.replace('flutter', 'wave'));
  });

  it("names the layout's own command for what is left to generate", () => {
    const root = onDisk({ ...project, 'v1/register.go': 'package v1\n\nvar SchemeBuilder = newBuilder()\n' });
    assert.match(crd(root, withCache, '--write').stderr, /`hack\/update-codegen\.sh` must still/);
  });

  it('names the modules to download, and writes nothing', () => {
    const root = onDisk(project);
    const { status, stderr } = crd(root, withoutCache, '--write');
    assert.match(stderr, /go mod download k8s\.io\/apimachinery@v0\.33\.0 example\.org\/Fork@v1\.2\.0/);
    assert.deepEqual([status, filesUnder(root)], [2, project]);
  });

  it("reads vendor/, and formats under Calico's profile without the workspace's Prettier configuration", () => {
    const root = onDisk({
      ...project,
      '.calico-lsp.yaml': 'generator:\n  profile: calico\n',
      'prettier.config.js': 'process.exit(9);\n',
      'vendor/k8s.io/apimachinery/pkg/apis/meta/v1/types.go': META,
      'vendor/example.org/lib/strings/types.go': 'package strings\n\ntype Line string\n',
    });
    assert.equal(crd(root, withoutCache, '--write').status, 0);
    assert.match(filesUnder(root)[CRD], /^apiVersion:[^]*\n {2}versions:\n {4}- name: v1\n/);
  });

  describe('with git', () => {
    let plain;
    before(() => (plain = crd(onDisk(project), withCache).stdout));
    const typesWith = (comment) => ({ 'v1/types.go': project['v1/types.go'].replace('flutter', comment) });
    const commit = (root) => [['init'], ['add', '.'], ['commit', '-m', 'Step']].forEach((args) => git(root, ...args));
    const forms = {
      'what an unknown generator wrote': (text) => text.replace('v0.18.0', '(devel)').replace('th: 9', 'th: 1'),
      'a template': (text) => `{{- if .Values.crds }}\n${text}{{- end }}\n`,
      'a bundle with CRLF and a BOM': (text) => `\ufeff# Kites\n${text}---\nkind: Namespace\n`.replaceAll('\n', '\r\n'),
    };
    for (const [name, form] of Object.entries(forms)) {
      it(`carries a change into ${name}, and then another`, () => {
        const root = onDisk({ ...project, [CRD]: form(plain) });
        commit(root);
        for (const comment of ['wave', 'dance']) {
          writeFiles(root, typesWith(comment));
          assert.equal(crd(root, withCache, '--write').status, 0);
          assert.equal(filesUnder(root)[CRD], form(plain).replace('flutter', comment));
        }
      });
    }

    it('updates copies after the types were committed without them, but no archive or test data', () => {
      const copies = ['install.yaml', 'releases/kites-1.2.0.yaml', 'testdata/old.yaml'];
      const root = onDisk({ ...project, ...Object.fromEntries([CRD, ...copies].map((path) => [path, plain])) });
      commit(root);
      commit(writeFiles(root, typesWith('wave')));
      assert.equal(crd(root, withCache, '--write').stdout, `${CRD}\ninstall.yaml\n`);
    });

    it('names a field whose type changed to one that is not on disk', () => {
      const root = onDisk({ ...project, [CRD]: plain });
      commit(root);
      writeFiles(root, { 'v1/types.go': project['v1/types.go'].replace('[]int32', 'strings.Knot') });
      const { status, stderr } = crd(root, withoutCache, '--check');
      assert.match(stderr, /left alone: the declaration of example\.org\/lib\/strings\.Knot is not on disk/);
      assert.equal(status, 1);
    });
  });

  it('refuses to write from a file with a merge conflict or a syntax error', () => {
    for (const [text, cause] of [
      ['<<<<<<< HEAD\n=======\n>>>>>>> other\n', /other\.go:3 has a merge conflict marker/],
      ['func f( {\n', /other\.go:3 has a syntax error/],
    ]) {
      const files = { ...project, 'v1/other.go': `package v1\n\n${text}` };
      const root = onDisk(files);
      const { status, stderr } = crd(root, withCache, '--write');
      assert.match(stderr, cause);
      assert.deepEqual([status, filesUnder(root)], [2, files]);
    }
  });

  it("restores the generator's own file, and not a copy of it", () => {
    const scheme = 'package v1\n\nfunc init() { SchemeBuilder.Register(&Kite{}) }\n';
    const copy = crd(onDisk(project), withCache).stdout.replace('flutter', 'wave');
    const root = onDisk({ ...project, 'v1/groupversion_info.go': scheme, 'chart/crds/kites.yaml': copy });
    assert.equal(crd(root, withCache, '--write').stdout, `${CRD}\n`);
  });

  it('does not follow a link out of the root', () => {
    const [root, outside] = [onDisk(project), onDisk({})];
    symlinkSync(outside, join(root, 'config'));
    assert.deepEqual([crd(root, withCache, '--write').status, filesUnder(outside)], [2, {}]);
  });
});
