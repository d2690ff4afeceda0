import assert from 'node:assert/strict';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { edited, example, goFile, onDisk, pathOf, writeFiles } from '../support/workspace.js';

const BEACON = pathOf(example, 'v3/beacon.go');
const MODEL = pathOf(example, 'model/resource.go');
const REGISTRATION = 'registerResourceInfo[apiv3.Beacon](apiv3.KindBeacon, "beacons")';
const broken = edited(example, [MODEL, REGISTRATION]);
const MISSING = [`${BEACON} missing-layer`];
const LONE_KIND = goFile(
  '// +genclient\n// +kubebuilder:resource:scope=Cluster\n// +kubebuilder:object:root=true\ntype Kiln struct {\n\tmetav1.TypeMeta `json:",inline"`\n\tmetav1.ObjectMeta `json:"metadata"`\n}',
);
const folderOf = (root) => ({ uri: pathToFileURL(root).href, name: 'folder' });

describe('the server', () => {
  let editor;
  afterEach(() => editor.stop());

  const reported = async () => (await editor.findings()).map(({ path, code }) => `${path} ${code}`);

  /** File events arrive when the system sees fit. */
  async function eventually(expected) {
    for (let tries = 0; tries < 200 && String(await reported()) !== String(expected); tries++) await sleep(25);
    assert.deepEqual(await reported(), expected);
  }

  it("sends the findings on an open file's markers first, in a large workspace", async () => {
    const filler = Array.from({ length: 1000 }, (_, index) => [`filler/f${index}.go`, 'package filler\n']);
    const files = edited(broken, [BEACON, '// +genclient\n', '$&// +kubebuilder:resourse:scope=Cluster\n']);
    editor = await Editor.start(onDisk({ ...files, ...Object.fromEntries(filler) }));
    await editor.open(BEACON);
    assert.deepEqual(
      (await editor.nextDiagnostics(BEACON)).map(({ code }) => code),
      ['unknown-marker'],
    );
    assert.deepEqual(await reported(), [`${BEACON} unknown-marker`, ...MISSING]);
  });

  it('pushes what `check` prints, for closed files too, and shows progress meanwhile', async () => {
    const root = onDisk(broken);
    editor = await Editor.start(root, { capabilities: { window: { workDoneProgress: true } } });
    const [pushed, ...others] = await editor.findings();
    const [printed] = jsonOf('check', root).diagnostics;
    assert.deepEqual(others, []);
    assert.deepEqual(
      [pushed.path, pushed.range.start.line + 1, pushed.message],
      [printed.path, printed.line, printed.message],
    );
    assert.equal(editor.pathOf(pushed.relatedInformation[0].location.uri), MODEL);
    assert.match(pushed.codeDescription.href, /docs\/rules\/missing-layer\.md$/);
    await editor.findings();
    assert.deepEqual([editor.progress[0].kind, editor.progress.at(-1).kind], ['begin', 'end']);
  });

  it('shows nothing in a project with no API types', async () => {
    const root = onDisk({ 'go.mod': 'module m\n', 'main.go': 'package main\n\n// +1\n', 'ci.yaml': 'on: push\n' });
    editor = await Editor.start(root, { capabilities: { window: { workDoneProgress: true } } });
    await editor.open('main.go');
    await editor.open('ci.yaml');
    assert.deepEqual(await reported(), []);
    await editor.findings();
    assert.deepEqual([editor.progress, editor.logs], [[], []]);
  });

  it('counts unsaved buffers, and goes back to the disk when they close', async () => {
    editor = await Editor.start(onDisk(example));
    await editor.open(MODEL);
    await editor.replace(MODEL, REGISTRATION, '');
    assert.deepEqual(await reported(), MISSING);
    await editor.close(MODEL);
    assert.deepEqual(await reported(), []);
  });

  it('answers each version of a buffer with its diagnostics, whole, even if they are the same', async () => {
    editor = await Editor.start(onDisk(broken));
    const codesAfter = async (change) =>
      (await change.then(() => editor.nextDiagnostics(BEACON))).map(({ code }) => code);
    assert.deepEqual(await codesAfter(editor.open(BEACON)), ['missing-layer']);
    assert.deepEqual(await codesAfter(editor.replace(BEACON, 'probes to', 'pings to')), ['missing-layer']);
    assert.deepEqual(await codesAfter(editor.replace(BEACON, 'Minimum=1', 'Minimun=1')), [
      'missing-layer',
      'unknown-marker',
    ]);
  });

  it('indexes a file that exists only in a buffer, in a directory that does not exist yet', async () => {
    editor = await Editor.start(onDisk(example));
    await editor.open('new/v1/kiln.go', LONE_KIND);
    assert.deepEqual(await reported(), ['new/v1/kiln.go missing-non-namespaced']);
  });

  it('follows the disk with no file events from the editor', async () => {
    const root = onDisk(example);
    editor = await Editor.start(root);
    assert.deepEqual(await reported(), []);
    writeFiles(root, { [MODEL]: broken[MODEL] });
    await eventually(MISSING);

    // As a branch switch or `make generate` does: a whole tree goes, and another takes its place.
    rmSync(join(root, 'libcalico-go'), { recursive: true });
    renameSync(join(onDisk(example), 'libcalico-go'), join(root, 'libcalico-go'));
    await eventually([]);
    writeFiles(root, { [MODEL]: broken[MODEL] });
    await eventually(MISSING);

    writeFiles(root, { '.calico-lsp.yaml': 'rules: { missing-layer: off }' });
    await eventually([]);
    writeFiles(root, { 'deep/new/v1/kiln.go': LONE_KIND });
    await eventually(['deep/new/v1/kiln.go missing-non-namespaced']);
    writeFiles(root, { '.gitignore': 'deep/' });
    await eventually([]);
  });

  it('takes a subdirectory for its whole repository', async () => {
    const root = onDisk({ ...broken, '.git/HEAD': '' });
    editor = await Editor.start(root, { rootUri: pathToFileURL(join(root, 'api')).href });
    assert.deepEqual(await reported(), MISSING);
  });

  it('indexes a folder on its own if the repository around it ignores it', async () => {
    const root = onDisk({ '.git/HEAD': '', '.gitignore': 'scratch/', 'scratch/kiln.go': LONE_KIND });
    editor = await Editor.start(join(root, 'scratch'));
    assert.deepEqual(await reported(), ['kiln.go missing-non-namespaced']);
  });

  it('serves several folders, as they come and go', async () => {
    const [first, second] = [onDisk(broken), onDisk({ 'kiln.go': LONE_KIND })];
    const workspaceFolders = [folderOf(first), folderOf(join(first, 'api'))];
    editor = await Editor.start(first, { workspaceFolders, capabilities: { workspace: { workspaceFolders: true } } });
    const change = (event) =>
      editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed: [], ...event } });
    const codes = async () => (await editor.findings()).map(({ code }) => code);
    await change({ added: [folderOf(second)] });
    assert.deepEqual(await codes(), ['missing-layer', 'missing-non-namespaced']);
    await change({ removed: workspaceFolders });
    assert.deepEqual(await codes(), ['missing-non-namespaced']);
  });

  it('serves a lone file, and says nothing of its neighbours', async () => {
    editor = await Editor.start(onDisk({ 'kiln.go': LONE_KIND, 'oven.go': LONE_KIND.replace('Kiln', 'Oven') }), {
      rootUri: null,
    });
    await editor.open('kiln.go');
    assert.deepEqual(await reported(), ['kiln.go missing-non-namespaced']);
    await editor.close('kiln.go');
    assert.deepEqual(await reported(), []);
  });

  it('finds the repository of a file that is opened with no folder', async () => {
    editor = await Editor.start(onDisk(broken), { rootUri: null });
    await editor.open(BEACON);
    assert.deepEqual(await reported(), MISSING);
  });

  it('keeps to the URIs of a root that is reached through a symbolic link', async () => {
    const link = join(onDisk({}), 'link');
    symlinkSync(onDisk(example), link, 'dir');
    editor = await Editor.start(link);
    await editor.open(MODEL, broken[MODEL]);
    assert.deepEqual(await reported(), MISSING);
  });

  it('marks a mistake in the settings file, and goes on without that setting', async () => {
    editor = await Editor.start(onDisk({ ...broken, '.calico-lsp.yaml': 'rules:\n  missing-layr: off\n' }));
    const messages = (await editor.findings()).map(({ message }) => message.slice(0, 31));
    assert.deepEqual(messages, ['Beacon is not registered in the', 'There is no rule "missing-layr"']);
  });

  it('answers every request in broken Go and YAML', async () => {
    editor = await Editor.start(onDisk(example));
    const texts = {
      [BEACON]: example[BEACON].slice(0, 700) + '\n`"{(\0',
      'manifests/apiserver.yaml': '{{ a: [*x, &\n\t- "',
    };
    for (const [path, text] of Object.entries(texts)) {
      await editor.open(path, text);
      const end = editor.at(path, `${text}‸`);
      for (const method of ['hover', 'definition', 'implementation'])
        assert.equal(await editor.request(`textDocument/${method}`, end), null);
    }
    assert.deepEqual(new Set((await editor.findings()).map(({ code }) => code)), new Set(['unparsable-file']));
  });
});
