import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { finishedLater } from '../../server/src/base/steps.js';
import { check, workspaceAt } from '../../server/src/service/index.js';
import '../support/analysis.js';
import { calicoLsp } from '../support/cli.js';
import { commitFiles, git } from '../support/git.js';
import { widgetOf, widgetWith } from '../support/widget.js';
import { onDisk, writeFiles } from '../support/workspace.js';

/** The release is tagged on a branch of its own, and main has gone on. */
function released(atRelease, atBase) {
  const root = onDisk({});
  git(root, 'init', '--initial-branch', 'main');
  commitFiles(root, { 'v1/types.go': atRelease });
  git(root, 'checkout', '-b', 'release');
  commitFiles(root, { VERSION: '1.4.0' });
  git(root, 'tag', 'v1.4.0');
  git(root, 'checkout', 'main');
  commitFiles(root, { 'v1/types.go': atBase });
  return root;
}

async function gate(root, text, settings = '') {
  writeFiles(root, { 'v1/types.go': text, '.calico-lsp.yaml': settings });
  const request = { paths: [], base: 'HEAD', codes: ['breaking-change'] };
  const { diagnostics, releaseNote } = await finishedLater(check(workspaceAt(root), request));
  return { ids: diagnostics.map(({ id }) => id).join(' '), releaseNote };
}

function cloneOf(root, ...options) {
  const clone = onDisk({});
  git(clone, 'clone', ...options, pathToFileURL(root).href, '.');
  return clone;
}

describe('only what was released can break', () => {
  let root;
  before(() => (root = released(widgetOf('ab'), widgetOf('abc'))));

  it('lets a field that came since change freely, and says so', async () => {
    const { ids, releaseNote } = await gate(root, widgetOf('a'));
    assert.equal(ids, 'removed-b');
    assert.match(releaseNote, /1 change to API that was added after release v1\.4\.0/);
  });

  it('holds a new required field against a released struct', async () => {
    assert.equal((await gate(root, widgetOf('abc').replace('"c,omitempty"', '"c"'))).ids, 'required');
  });

  it('tells released values and bounds from later ones', async () => {
    const api = (values, most) =>
      widgetWith(
        `\t// +kubebuilder:validation:Enum=${values}\n\t// +kubebuilder:validation:MaxLength=${most}\n\tA string \`json:"a,omitempty"\`\n`,
      );
    const own = released(api('a;b;long', 4), api('a;c;long', 9));
    assert.equal((await gate(own, api('a;long', 4))).ids, '');
    assert.equal((await gate(own, api('c;long', 3))).ids, 'enum-without-a maxLength-3');
  });

  it('takes the release from the settings, and refuses one that is not there', async () => {
    for (const release of ['main', 'base'])
      assert.equal((await gate(root, widgetOf('ab'), `release: ${release}`)).ids, 'removed-c');
    await assert.rejects(gate(root, widgetOf('abc'), 'release: v9'), /`release` in .*no commit "v9"/);
  });

  it('counts a release that was just made from the base', async () => {
    const clone = cloneOf(root);
    commitFiles(clone, { VERSION: '1.5.0' });
    git(clone, 'tag', 'v1.5.0');
    git(clone, 'reset', '--hard', 'HEAD~');
    assert.equal((await gate(clone, widgetOf('ab'))).ids, 'removed-c');
  });

  it('lets nothing pass in a shallow clone without tags', () => {
    const clone = writeFiles(cloneOf(root, '--depth=1'), { 'v1/types.go': widgetOf('ab') });
    const { status, stdout, stderr } = calicoLsp(['check', '--root', clone, '--base', 'HEAD']);
    assert.equal(status, 1);
    assert.match(stdout, /lost its field c/);
    assert.match(stderr, /Everything in the base revision is treated as released.*git fetch --tags/);
  });

  it('does not trust an old tag where later releases are plainly missing', async () => {
    const clone = cloneOf(root);
    git(clone, 'tag', 'v1.6.0-0.dev');
    assert.equal((await gate(clone, widgetOf('ab'))).ids, '');
    git(clone, 'tag', 'v1.7.0-0.dev');
    const { ids, releaseNote } = await gate(clone, widgetOf('ab'));
    assert.equal(ids, 'removed-c');
    assert.match(releaseNote, /no release after v1\.4\.0/);
  });
});
