import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { edited, EXAMPLE, example, goFile, onDisk, pathOf, writeFiles } from '../support/workspace.js';

const SLIP = '// +kubebuilder:validation:Pattern=`^a\\\\.b$`\n';
const typesWith = (names, comment = '') =>
  goFile(comment + [...names].map((name) => `${SLIP}type ${name} string\n`).join('\n'));
const linesOf = ({ line, related }) => [line, ...related.map((each) => each.line)];

describe('a repeated mistake', () => {
  it('is one finding for each file, with the other places and a fix for all', () => {
    const found = jsonOf('check', onDisk({ 'a.go': typesWith('ABC'), 'b.go': typesWith('D') })).diagnostics;
    assert.deepEqual(found.map(linesOf), [[4, 7, 10], [4]]);
    assert.match(found[0].message, /same mistake in 2 more places\.$/);
    assert.deepEqual([found[0].fix.edits.map(({ line }) => line), found[0].fix.safe], [[4, 7, 10], false]);
  });

  it('is still reported where an ignore marker does not cover it', () => {
    const root = onDisk({ 'a.go': typesWith('ABC', '// +calico-lsp:ignore=pattern-quoting\n') });
    assert.deepEqual(jsonOf('check', root).diagnostics.map(linesOf), [[8, 11]]);
  });

  it('is reported at a copy that is new since the base', () => {
    const root = onDisk({ 'a.go': typesWith('AB') });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Base']]) git(root, ...args);
    writeFiles(root, { 'a.go': typesWith('ABC') });
    assert.deepEqual(jsonOf('check', root, '--base', 'HEAD').diagnostics.map(linesOf), [[10]]);
  });

  it('is one problem in an editor, where each place offers the fix for all', async () => {
    const text = typesWith('ABC');
    const editor = await Editor.start(onDisk({ 'a.go': text }));
    try {
      assert.equal((await editor.findings()).length, 1);
      await editor.open('a.go');
      assert.deepEqual(
        (await editor.findings()).map(({ severity }) => severity === 4),
        [false, true, true],
      );
      const [uri, start] = [editor.uriOf('a.go'), { line: 6, character: 0 }];
      const params = { textDocument: { uri }, range: { start, end: start }, context: { diagnostics: [] } };
      const [one, all] = await editor.request('textDocument/codeAction', params);
      assert.equal(one.edit.changes[uri].length, 1);
      assert.equal(
        TextDocument.applyEdits(editor.document('a.go'), all.edit.changes[uri]),
        text.replaceAll('\\\\', '\\'),
      );
    } finally {
      await editor.stop();
    }
  });
});

describe('a hint', () => {
  it('is only counted by check, unless it is asked for', () => {
    const cwd = onDisk(edited(example, ['v3/beacon.go', '// +genclient:nonNamespaced\n']));
    const { status, stdout, stderr } = calicoLsp(['check'], { cwd });
    assert.deepEqual([status, stdout], [0, '']);
    assert.match(stderr, /0 notes\.\nNot shown: 1 hint, .* --hints/);
    for (const flags of ['--hints', '--rule=missing-non-namespaced', '--format=json'])
      assert.match(calicoLsp(['check', flags], { cwd }).stdout, /hint/, flags);
  });
});

describe('check --format github', () => {
  it("puts errors first, and writes a job summary in which a workspace's text is inert", () => {
    const model = pathOf(example, 'model/resource.go');
    const cwd = onDisk(edited(example, [model, '"beacons"', '"a|<b>"'], ['v3/beacon.go', 'Maximum=', 'Maximun=']));
    const env = { GITHUB_STEP_SUMMARY: join(onDisk({ summary: 'Earlier.\n' }), 'summary') };
    assert.match(calicoLsp(['check', '--format', 'github'], { cwd, env }).stdout, /^::error .*\n::warning /);
    assert.match(
      readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
      /^Earlier\.\n[^]*1 error[^]*^\| error .*a\\\|\\<b\\>.*\n\| warning /m,
    );
  });
});

describe('an editor', () => {
  let editor;
  before(async () => {
    const files = edited(
      example,
      ['model/resource.go', /.*KindBeacon.*\n/],
      ['v3/beacon.go', 'Maximum=3600', 'Maximum=60'],
    );
    editor = await Editor.start(onDisk(files));
  });
  after(() => editor.stop());

  it('is told of an action, and not of our command', async () => {
    const { message } = (await editor.findings()).find(({ code }) => code === 'stale-crd');
    assert.match(message, /Run the action "Update generated files"/);
    assert.doesNotMatch(message, /calico-lsp/);
  });

  it('gets missing registrations first, and generated ones last', async () => {
    const command = { command: 'calico.goToRegistration', arguments: [{ kind: 'Beacon' }] };
    const found = await editor.request('workspace/executeCommand', command);
    assert.match(found.map(({ status, generated }) => (generated ? 'g' : status[0])).join(''), /^mp+g+$/);
    for (const { title, generated } of found) assert.equal(generated, title.startsWith('Generated'), title);
  });
});

describe('the table of kinds', () => {
  const table = (root, COLUMNS) => calicoLsp(['kinds', '--root', root], { env: { COLUMNS } }).stdout;

  it('fits the terminal, and still says where a layer is missing', () => {
    const narrow = table(onDisk(edited(example, ['model/resource.go', /.*KindBeacon.*\n/])), '80');
    assert.ok(narrow.split('\n').every(({ length }) => length <= 80));
    assert.match(narrow, /^Beacon +Cluster +✗ \d+\/\d+ +missing: Backend$/m);
    assert.match(table(EXAMPLE, '200'), /^Kind +Scope +Type +Generated/m);
  });
});
