import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { caseIn } from '../support/cases.js';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { edited, filesUnder, onDisk, writeFiles } from '../support/workspace.js';

const TYPES = 'api/v1/types.go';
const crdOf = (plural) => `config/crd/shop.example.com_${plural}.yaml`;
const BUNDLE = 'deploy/all.yaml';

const kind = (name) => `
// +kubebuilder:object:root=true
type ${name} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata,omitempty"\`
	// Size is the sise of a ${name}.
	Size int32 \`json:"size"\`
}
`;

const SOURCES = {
  'go.mod':
    'module example.com/shop\n\nrequire sigs.k8s.io/controller-tools v0.18.0\n\nrequire k8s.io/apimachinery v0.0.1\n',
  Makefile:
    'manifests:\n\tcontroller-gen crd paths=./api/... output:crd:dir=config/crd\n\ngen-manifests:\n\t./render.sh\n',
  [TYPES]: `// +groupName=shop.example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func half(n int) int {
	return n / 2
}
${['Cup', 'Kettle', 'Pot', 'Urn'].map(kind).join('')}`,
};

const MODULES = {
  'k8s.io/apimachinery@v0.0.1/pkg/apis/meta/v1/types.go':
    'package v1\n\ntype TypeMeta struct {\n\t// APIVersion defines the schema.\n\tAPIVersion string `json:"apiVersion,omitempty"`\n\tKind string `json:"kind,omitempty"`\n}\n',
};

const run = (root, ...args) => calicoLsp([...args, '--root', root]);
const bundleOf = (files, plurals) =>
  plurals.map((each) => files[crdOf(each)].replace('---\n', `---\n# Source: ${crdOf(each)}\n`)).join('');
const stale = (root, ...args) => jsonOf('check', root, ...args).diagnostics.filter(({ code }) => /^stale/.test(code));

function commit(root) {
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Change');
}

describe('generated files', () => {
  let files;
  const corrected = () => edited(files, [TYPES, 'sise of a Kettle', 'size of a Kettle']);
  const updated = () => {
    const after = edited(corrected(), [crdOf('kettles'), 'sise of', 'size of']);
    return { ...after, [BUNDLE]: bundleOf(after, ['cups', 'kettles', 'pots', 'urns']) };
  };
  const treeOf = (root) =>
    Object.fromEntries(Object.entries(filesUnder(root)).filter(([path]) => !/^\.git/.test(path)));

  function checkout(changed = {}, committed = files) {
    const root = onDisk(committed);
    git(root, 'init');
    commit(root);
    writeFiles(root, changed);
    return root;
  }

  before(() => {
    const root = onDisk(SOURCES);
    calicoLsp(['crd', '--write', '--root', root], { env: { GOMODCACHE: onDisk(MODULES) } });
    files = filesUnder(root);
    files[BUNDLE] = bundleOf(files, ['cups', 'kettles', 'pots', 'urns']);
  });

  it('are named, shown as a diff and written by generate', () => {
    const root = checkout(corrected());
    const checked = run(root, 'generate', '--check');
    assert.deepEqual([checked.status, checked.stdout.match(/\S+\.yaml/g)], [1, [crdOf('kettles'), BUNDLE]]);
    execFileSync('git', ['apply', '--check'], { cwd: root, input: run(root, 'generate').stdout });
    assert.equal(run(root, 'generate', '--write').status, 0);
    assert.deepEqual(treeOf(root), updated());
  });

  it('get one finding for a comment, committed or not, which --fix repairs', () => {
    const root = checkout(corrected());
    const line = files[TYPES].split('\n').findIndex((each) => each.includes('sise of a Kettle')) + 1;
    for (const step of [() => {}, commit]) {
      step(root);
      const [finding, ...others] = stale(root);
      assert.deepEqual([finding.path, finding.line, finding.fix.safe, others], [TYPES, line, true, []]);
      assert.match(finding.message, /2 generated files are stale\. Run `calico-lsp generate --write`, or `make/);
    }
    run(root, 'check', '--fix');
    assert.deepEqual(treeOf(root), updated());
  });

  it('get one finding for two new fields', () => {
    const field = (name) => [
      TYPES,
      `\t// Size is the sise of a ${name}`,
      `\tLid bool \`json:"lid"\`\n\t// Size is the sise of a ${name}`,
    ];
    const [finding, ...others] = stale(checkout(edited(files, field('Cup'), field('Pot'))));
    assert.deepEqual([finding.code, others], ['stale-crd', []]);
    assert.match(finding.message, /lacks \.lid[^]*3 generated files are stale/);
  });

  it('are not laid to a change if they were as stale in its base', () => {
    const root = checkout(corrected());
    commit(root);
    const bundle = files[BUNDLE].replace('sise of a Cup', 'size of a Cup');
    const cup = (path) => [path, 'sise of a Cup', 'size of a Cup'];
    writeFiles(root, edited(corrected(), cup(TYPES)));
    assert.equal(stale(root, '--base', 'HEAD').length, 1);
    writeFiles(root, { ...edited(corrected(), cup(TYPES), cup(crdOf('cups'))), [BUNDLE]: bundle });
    assert.deepEqual(stale(root, '--base', 'HEAD'), []);
  });

  it('get none for a function, or where an older code silences it', () => {
    assert.deepEqual(stale(checkout(edited(files, [TYPES, 'n / 2', 'n >> 1']))), []);
    assert.deepEqual(stale(checkout({ ...corrected(), '.calico-lsp.yaml': 'rules:\n  stale-crd: off\n' })), []);
    const ignored = edited(files, [TYPES, 'sise of a Cup.', 'size of a Cup.\n\t// +calico-lsp:ignore=stale-crd']);
    assert.deepEqual(stale(checkout(ignored)), []);
  });

  it('are not stale where a later step has edited and indented them', () => {
    const step = ['Makefile', 'config/crd\n', "config/crd\n\t$(YQ) -i 'del(.x)' $(CUPS)\n"];
    const after = edited(files, step, [crdOf('cups'), '            format: int32\n', '']);
    after[crdOf('cups')] = after[crdOf('cups')].replace(/(?<= {2}versions:\n)[^]*/, (list) =>
      list.replace(/^(?=.)/gm, '  '),
    );
    const root = checkout({}, after);
    assert.deepEqual(
      stale(root).filter(({ severity }) => severity !== 'info'),
      [],
    );
    assert.equal(run(root, 'generate', '--check').status, 0);
  });

  it('are updated on disk by an action in the editor', async () => {
    const root = checkout();
    const editor = await Editor.start(root);
    editor.connection.onNotification('window/showMessage', () => {});
    await editor.open(TYPES);
    await editor.replace(TYPES, 'sise of a Kettle', 'size of a Kettle');
    const isStale = (finding) => JSON.stringify(finding).includes('stale-generated');
    assert.equal((await editor.findings()).filter(isStale).length, 1);
    const { textDocument, position } = editor.at(TYPES, 'size of a ‸Kettle');
    const range = { start: position, end: position };
    const context = { diagnostics: [{ range, code: 'stale-generated', message: '' }] };
    const [{ title, command }] = await editor.request('textDocument/codeAction', { textDocument, range, context });
    assert.equal(title, 'Update generated files');
    await editor.request('workspace/executeCommand', command);
    assert.deepEqual(treeOf(root), { ...updated(), [TYPES]: files[TYPES] });
    assert.deepEqual((await editor.findings()).filter(isStale), []);
    await editor.stop();
  });

  it('follow a Kind that is added or removed, in a bundle too', () => {
    const root = checkout({ [TYPES]: files[TYPES].replace(kind('Urn'), kind('Mug')) });
    assert.equal(run(root, 'generate', '--write').status, 0);
    const after = treeOf(root);
    assert.equal(after[crdOf('urns')], undefined);
    assert.equal(after[BUNDLE], bundleOf(after, ['cups', 'kettles', 'mugs', 'pots']));
  });

  it('follow such a Kind where each copy has a file under another name, or name the file', () => {
    const copies = ['cups', 'kettles', 'pots', 'urns'].flatMap((plural) => [
      [`plain/${plural.slice(0, -1)}-crd.yaml`, files[crdOf(plural)]],
      [`chart/templates/crd-${plural}.yaml`, `{{- if .Values.crds }}\n${files[crdOf(plural)].slice(4)}{{- end }}\n`],
    ]);
    const root = checkout(
      { [TYPES]: files[TYPES].replace(kind('Urn'), kind('Mug')) },
      { ...files, ...Object.fromEntries(copies) },
    );
    const { status, stderr } = run(root, 'generate', '--write');
    const after = treeOf(root);
    assert.deepEqual([status, after['plain/mug-crd.yaml']], [1, after[crdOf('mugs')]]);
    assert.match(stderr, /chart\/templates\/crd-mugs\.yaml was left alone/);
    assert.deepEqual(
      Object.keys(after).filter((path) => path.includes('urn')),
      [],
    );
  });

  it('name the place of a new Kind where only a bundle is committed, or a script names the files', () => {
    const isOwn = (path) => path.startsWith('config/crd/');
    const rest = { ...Object.fromEntries(Object.entries(files).filter(([path]) => !isOwn(path))), Makefile: 'crds:\n' };
    const renamed = Object.fromEntries(
      ['cups', 'kettles', 'pots', 'urns'].map((each) => [`config/crd/${each}.yaml`, files[crdOf(each)]]),
    );
    for (const committed of [rest, { ...rest, ...renamed }]) {
      const root = checkout({ [TYPES]: files[TYPES] + kind('Mug') }, committed);
      const { status, stdout, stderr } = run(root, 'generate', '--write');
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, /deploy\/all\.yaml was left alone/);
    }
  });

  it('are not named for an old difference in a hand-written CRD when its package changes', () => {
    const differing = edited(caseIn('harm', 'handwritten-crd-no-metadata'), [
      'types.go',
      '\tSize int32',
      '\tLid bool `json:"lid"`\n$&',
    ]);
    const root = checkout(edited(differing, ['types.go', /$/, '\ntype Other struct{}\n']), differing);
    const { status, stderr } = run(root, 'generate');
    assert.deepEqual([status, /written by hand/.test(stderr)], [0, true]);
  });

  it('catch up in a bundle that was committed with an older CRD', () => {
    const root = checkout({ ...updated(), [BUNDLE]: `${files[BUNDLE]}---\nkind: Namespace\n` });
    commit(root);
    writeFiles(root, edited(corrected(), [TYPES, 'sise of a Cup', 'size of a Cup']));
    git(root, 'checkout', '--', 'config', 'deploy');
    assert.equal(run(root, 'generate', '--write').status, 0);
    assert.deepEqual(treeOf(root)[BUNDLE].match(/size of a \w+/g), ['size of a Cup', 'size of a Kettle']);
  });

  it('leave and name a bundle when a CRD that has no types is added, changed or removed', () => {
    const path = 'config/crd/far.example.org_urns.yaml';
    const text = files[crdOf('urns')].replaceAll('shop.example.com', 'far.example.org');
    const vendored = { ...files, [path]: text, [BUNDLE]: files[BUNDLE] + text };
    const removed = checkout({}, vendored);
    rmSync(join(removed, path));
    for (const root of [
      checkout({ [path]: text }),
      checkout({ [path]: text.replace('sise', 'size') }, vendored),
      removed,
    ]) {
      const { status, stdout, stderr } = run(root, 'generate', '--write');
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, /deploy\/all\.yaml was left alone: it lacks the change to config\/crd\/far/);
    }
  });

  it('are left and named when the limit on descriptions changes', () => {
    const { status, stderr } = run(
      checkout(edited(files, ['Makefile', 'crd paths', 'crd:maxDescLen=0 paths'])),
      'generate',
    );
    assert.equal(status, 1);
    assert.match(stderr, /cups\.yaml was left alone: controller-gen's maxDescLen has changed\. Run `make manifests`/);
  });

  it('leave a bundle whose order shows no place for a new Kind', () => {
    const unsorted = { ...files, [BUNDLE]: bundleOf(files, ['pots', 'cups', 'urns', 'kettles']) };
    const root = checkout({ [TYPES]: corrected()[TYPES] + kind('Mug') }, unsorted);
    const { status, stderr } = run(root, 'generate', '--write');
    assert.deepEqual([status, treeOf(root)[BUNDLE]], [1, unsorted[BUNDLE]]);
    assert.match(stderr, /deploy\/all\.yaml was left alone: it lacks the CRD of Mug.*`make gen-manifests`/);
  });

  it('are folded as the generator folds them after a rename', () => {
    const documented = edited(files, [
      TYPES,
      '// +kubebuilder:object:root=true\ntype Cup',
      '// Cup holds what is poured from a pot.\n$&',
    ]);
    const root = checkout(documented);
    run(root, 'generate', '--write');
    assert.equal(
      run(root, 'rename', 'Cup', 'VeryLargeCeremonialDrinkingVesselWithTwoHandlesAndLid', '--write').status,
      0,
    );
    const after = treeOf(root);
    const path = Object.keys(after).find((each) => each.includes('verylarge'));
    assert.match(after[path], /description: VeryLarge\w+ holds[^:]*\n +\w[^:]*\n/);
    assert.ok(after[BUNDLE].includes(after[path].replace('---\n', '')));
    rmSync(join(root, path));
    run(root, 'generate', '--write');
    assert.equal(treeOf(root)[path], after[path]);
  });

  it('keep a bundle in order through a rename, and each copy in one file', () => {
    const copies = ['cups', 'kettles', 'pots', 'urns'].flatMap((plural) =>
      [`plain/${plural}-crd.yaml`, `chart/crd-shop.example.com_${plural}.yaml`].map((path) => [
        path,
        files[crdOf(plural)],
      ]),
    );
    const root = checkout({}, { ...files, ...Object.fromEntries(copies) });
    assert.equal(run(root, 'rename', 'Cup', 'Tankard', '--write').status, 0);
    const holders = Object.entries(treeOf(root)).filter(([, text]) => text.includes('plural: tankards'));
    assert.deepEqual(holders.map(([path]) => path).sort(), [
      'chart/crd-shop.example.com_tankards.yaml',
      crdOf('tankards'),
      BUNDLE,
      'plain/cups-crd.yaml',
    ]);
    assert.deepEqual(treeOf(root)[BUNDLE].match(/(?<=plural: )\w+/g), ['kettles', 'pots', 'tankards', 'urns']);
    assert.equal(run(root, 'generate', '--check').status, 0);
  });

  it("take an element type whose module is not on disk from another Kind's CRD", () => {
    const field = (name) => [
      TYPES,
      `\t// Size is the sise of a ${name}`,
      `\tAll []metav1.Condition \`json:"all,omitempty"\`\n\t// Size is the sise of a ${name}`,
    ];
    const schema =
      '          all:\n            items:\n              properties:\n                reason:\n                  type: string\n              type: object\n            type: array\n';
    const lender = edited(files, field('Cup'), [
      crdOf('cups'),
      '          apiVersion:\n',
      `${schema}          apiVersion:\n`,
    ]);
    const root = checkout(edited(lender, field('Pot')), lender);
    rmSync(join(root, BUNDLE));
    assert.equal(run(root, 'generate', '--write').status, 0);
    assert.ok(treeOf(root)[crdOf('pots')].includes(schema));
  });
});
