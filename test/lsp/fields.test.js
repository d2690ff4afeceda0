import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FELIX_CONFIG, PARAMETERS } from '../fixtures/felix-config.js';
import { gates, TYPES } from '../fixtures/gates.js';
import { calicoLsp } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { example, onDisk, pathOf, writeFiles } from '../support/workspace.js';

const DECLARATION = [TYPES, 'Num‸ber int    `json:"number,omitempty"'];
const SITES = [
  [TYPES, 'p.num‸ber'],
  [TYPES, 'JSONPath=".spec.main.num‸ber'],
  [TYPES, 'listMapKey=num‸ber'],
  [TYPES, 'gtefield=Num‸ber'],
  [TYPES, 'default={num‸ber'],
  ['samples/gate.yaml', '- num‸ber: 3'],
  ['client/gates/v1/port.go', 'WithNum‸ber'],
];

describe('fields in the editor', () => {
  let editor;
  const execute = (command, argument) => editor.request('workspace/executeCommand', { command, arguments: [argument] });
  const pathsIn = ({ changes, documentChanges }) =>
    (documentChanges?.map(({ textDocument }) => textDocument.uri) ?? Object.keys(changes)).map((uri) =>
      editor.pathOf(uri),
    );
  before(async () => (editor = await Editor.start(onDisk(gates))));
  after(() => editor.exit());

  it("goes to a field's layers from its declaration and from each of them", async () => {
    const registrations = await execute('calico.goToRegistration', editor.at(...DECLARATION));
    const rows = registrations.map(({ layer, path, range }) => `${layer} ${path}:${range.start.line}`);
    assert.deepEqual(rows, [...new Set(rows)]);
    assert.deepEqual(
      [...new Set(registrations.map(({ layer }) => layer))],
      [
        'declaration',
        'twin',
        'validate-tag',
        'cel-rule',
        'print-column',
        'selectable-field',
        'scale',
        'list-key',
        'field-constraint',
        'default',
        'custom-resource',
        'apply-configuration',
      ],
    );
    for (const site of SITES) {
      assert.deepEqual(await execute('calico.goToRegistration', editor.at(...site)), registrations, site[1]);
      const [{ range }] = await editor.ask('definition', ...site);
      assert.equal(range.start.line, editor.at(...DECLARATION).position.line, site[1]);
    }
    assert.equal(
      (await execute('calico.goToRegistration', editor.at(TYPES, 'self.num‸ber')))[0].kind,
      'GateSpec.Number',
    );
  });

  it('renames from the declaration, a manifest and a use', async () => {
    for (const at of [DECLARATION, SITES[5], ['run/run.go', 'Backup.Num‸ber']]) {
      assert.equal((await editor.ask('prepareRename', ...at)).placeholder, 'Number');
      assert.equal(pathsIn(await editor.ask('rename', ...at, { newName: 'PortID' })).length, 8);
    }
    await assert.rejects(editor.ask('rename', ...DECLARATION, { newName: 'Last' }), /already/);
    assert.equal(await editor.ask('prepareRename', 'run/run.go', 'socket struct{ Num‸ber'), null);
  });

  it('leaves Go code to gopls, and offers a command there', async () => {
    await editor.notify('workspace/didChangeConfiguration', { settings: { calico: { besideGopls: true } } });
    assert.equal(await editor.ask('prepareRename', ...DECLARATION), null);
    assert.equal((await editor.ask('prepareRename', TYPES, 'json:"num‸ber,omitempty"')).placeholder, 'Number');
    const { textDocument, position } = editor.at(...DECLARATION);
    const context = { diagnostics: [], only: ['refactor'] };
    const range = { start: position, end: position };
    const [{ title, command }] = await editor.request('textDocument/codeAction', { textDocument, range, context });
    assert.equal(title, 'Rename field Port.Number');
    for (const target of [command.arguments[0], { field: 'Port.Number' }]) {
      const result = await execute(command.command, {
        ...target,
        newName: 'PortID',
        jsonName: 'id',
        apply: false,
        diff: true,
      });
      assert.match(result.diff, /^\+ {4}- id: 3$/m);
    }
    await assert.rejects(execute(command.command, command.arguments[0]), /needs newName/);
  });

  it('shows the layers in hover, with the Felix parameter', async () => {
    const calico = await Editor.start(onDisk({ ...example, [FELIX_CONFIG]: PARAMETERS }));
    const { contents } = await calico.ask('hover', pathOf(example, 'v3/beacon.go'), '\tPro‸tocol BeaconProtocol');
    await calico.stop();
    const text = contents.value ?? contents;
    assert.match(text, /Felix parameter: config_params.go .*environment variable FELIX_PROTOCOL, default ICMP/);
    assert.match(text, /Print columns: [^]*calicoctl columns: [^]*Generated code: [^]*CRDs: /);
  });
});

describe('renaming a field on the command line', () => {
  it('prints a diff or writes it, and says whether the field was released', () => {
    const root = onDisk(gates);
    const rename = (...args) => calicoLsp(['rename', ...args, '--root', root]);
    git(root, 'init', '--quiet');
    git(root, 'add', '.');
    git(root, 'commit', '--quiet', '--message', 'Start');
    git(root, 'tag', 'v1.0.0');
    const preview = rename('Port.Number', 'PortID');
    assert.match(
      preview.stderr,
      /The field is in the latest release, v1\.0\.0: stored objects lose the value of number/,
    );
    writeFiles(root, { 'rename.diff': preview.stdout });
    git(root, 'apply', 'rename.diff');
    const { status, stderr } = rename('Port.PortID', 'Value', '--json', 'portValue', '--write');
    assert.equal(status, 0);
    assert.match(stderr, /portId is not in the latest release, v1\.0\.0/);
    assert.match(readFileSync(join(root, 'samples/gate.yaml'), 'utf8'), /- portValue: 3/);
    assert.equal(rename('Port.Value', 'Other', '--plural', 'others').status, 2);
    assert.equal(rename('Gate', 'Door', '--json', 'door').status, 2);
  });
});
