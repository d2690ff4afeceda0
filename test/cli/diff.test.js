import assert from 'node:assert/strict';
import { finishedLater } from '../../server/src/base/steps.js';
import { apiDiff, diffAsMarkdown, workspaceAt } from '../../server/src/service/index.js';
import { API, felix, GENERATOR } from '../fixtures/felix.js';
import '../support/analysis.js';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { commitFiles, git } from '../support/git.js';
import { widgetOf, widgetWith } from '../support/widget.js';
import { edited, example, onDisk, writeFiles } from '../support/workspace.js';

function changed(before, after) {
  const root = onDisk({});
  git(root, 'init');
  commitFiles(root, before);
  return writeFiles(root, after);
}

const widgetChanged = (before, after) => changed({ 'v1/types.go': before }, { 'v1/types.go': after });
const diffIn = (root) => finishedLater(apiDiff(workspaceAt(root)));

describe('diff', () => {
  it('lists each change by Kind and JSON path, and says which break', () => {
    const after = widgetOf('abde', '// +calico-lsp:ignore=breaking-change:removed-c -- Unused.\n')
      .replace('"b,', '"bee,')
      .replace('\tA int', '\t// +kubebuilder:default=1\n$&')
      .replace('D int', 'D string');
    const root = widgetChanged(widgetOf('abcd'), after);
    assert.deepEqual(
      jsonOf('diff', root).changes.map(({ affects: [{ kind, jsonPath }], category, status }) =>
        [kind + jsonPath, category, status].join(' '),
      ),
      [
        'Widget.spec.a default breaking',
        'Widget.spec.b renamed breaking',
        'Widget.spec.c removed accepted',
        'Widget.spec.d type breaking',
        'Widget.spec.e added compatible',
      ],
    );
    const { status, stdout } = calicoLsp(['diff', '--root', root]);
    assert.equal(status, 0);
    assert.match(stdout, /5 changes, \*\*4 breaking\*\* \(1 accepted\)\./);
    assert.match(stdout, /### Widget .*\n\n- \*\*Breaking:\*\* `spec.a` changed its default from none to 1/);
    assert.equal(calicoLsp(['diff', '--root', root, '--base', 'nope']).status, 2);
  });

  it('names the layers and generated files that are still to do', async () => {
    const field = ['v3/beacon.go', 'type BeaconSpec struct {', '$&\n\tGlow *bool `json:"glow,omitempty"`\n'];
    const unmarked = ['v3/beacon.go', /.*nonNamespaced\n/g, ''];
    const root = changed(example, {});
    assert.match(diffAsMarkdown(await diffIn(root)), /No Kind or field has changed\.$/);
    const { changes, layers, generated } = await diffIn(writeFiles(root, edited(example, field, unmarked)));
    assert.deepEqual(
      changes.map(({ description }) => description),
      ['was added (a boolean)'],
    );
    assert.deepEqual(
      layers.map(({ code }) => code),
      ['missing-non-namespaced'],
    );
    assert.ok(generated.some(({ path }) => path.endsWith('_beacons.yaml')));
  });

  it('names a generated file that it cannot compare', async () => {
    const files = { ...felix, ...GENERATOR, 'felix/docs/config-params.json': '{}\n' };
    const diff = await diffIn(changed(files, edited(files, [API, 'logs each', 'logs every'])));
    assert.deepEqual(diff.uncompared, [{ path: 'felix/docs/config-params.json', command: 'make -C felix gen-files' }]);
    assert.match(diffAsMarkdown(diff), /for 1 possibly stale generated file:/);
  });

  it('gives every path of a shared struct in one change', async () => {
    const api = (type) =>
      `${widgetWith('\tIn []Part `json:"in"`\n\tOut Part `json:"out"`\n')}\ntype Part struct {\n\tA ${type} \`json:"a"\`\n}\n`;
    const { changes } = await diffIn(widgetChanged(api('int'), api('bool')));
    assert.deepEqual(
      changes.map(({ affects }) => affects.map(({ jsonPath }) => jsonPath)),
      [['.spec.in[*].a', '.spec.out.a']],
    );
  });

  it('keeps workspace text as text, and stays short', async () => {
    const fields = Array.from({ length: 300 }, (_, index) => `\tF${index} int \`json:"f${index},omitempty"\`\n`);
    const marked = '\t// +kubebuilder:default="`` <img> @team [a](b) #1"\n\tA string `json:"a<b>,omitempty"`\n';
    const markdown = diffAsMarkdown(await diffIn(widgetChanged(widgetOf(''), widgetWith(marked + fields.join('')))));
    assert.match(markdown, /@team/);
    assert.doesNotMatch(markdown.replace(/(`+).*?(?<!`)\1(?!`)/g, ''), /[<@[]|#1/);
    assert.match(markdown, /And 251 more/);
  });

  it('is the command calico.apiDiff, with unsaved buffers', async () => {
    const editor = await Editor.start(widgetChanged(widgetOf('a'), widgetOf('a')));
    try {
      const ask = (...args) =>
        editor.request('workspace/executeCommand', { command: 'calico.apiDiff', arguments: args });
      await editor.open('v1/types.go', widgetOf('ab'));
      assert.match((await ask()).markdown, /`spec.b` was added/);
      await assert.rejects(ask({ base: 'nope' }), /no commit "nope"/);
    } finally {
      await editor.stop();
    }
  });
});
