import assert from 'node:assert/strict';
import { Editor } from '../support/editor.js';
import { edited, example, onDisk, pathOf } from '../support/workspace.js';

const files = {
  ...edited(
    example,
    ['resourcemgr/harbor.go'],
    ['v3/beacon.go', 'type Beacon struct {', '/* ☃𝄞 */ type Beacon struct {'],
  ),
  'samples/beacon.yaml':
    'apiVersion: other.io/v1\nkind: Beacon # theirs\n---\nkind: Beacon # ours\napiVersion: projectcalico.org/v3\n',
};
const path = (ending) => pathOf(files, ending);
const BEACON = path('v3/beacon.go');
const DECLARATION = `${BEACON}: Beacon`;
const MARKDOWN = { capabilities: { textDocument: { hover: { contentFormat: ['markdown'] } } } };

describe('navigation', () => {
  let editor;
  before(async () => (editor = await Editor.start(onDisk(files), MARKDOWN)));
  after(() => editor.stop());

  const places = async (...question) =>
    (await editor.ask(...question))?.map((location) => editor.describe(location)) ?? null;

  it("goes from a Kind's declaration to each registration", async () => {
    const found = await places('definition', BEACON, 'type Bea‸con struct');
    const some = [
      `${path('v3/register.go')}: Beacon`,
      `${path('model/resource.go')}: apiv3.KindBeacon`,
      `${path('storage_interface.go')}: "projectcalico.org/beacons"`,
      `${path('calico-node-rbac.yaml')}: beacons`,
      `${path('crd/projectcalico.org_beacons.yaml')}: Beacon`,
    ];
    assert.deepEqual(
      some.filter((place) => !found.includes(place)),
      [],
    );
    assert.deepEqual(
      found.filter((place) => place === DECLARATION || /harbor|relay/i.test(place)),
      [],
    );
  });

  const registrations = {
    'v3/register.go': '&BeaconLi‸st{}',
    'model/resource.go': '"beac‸ons"',
    'resources/beacon.go': '"Beac‸ons"',
    'k8s/client.go': 'resources.NewBeaconCl‸ient',
    'beacon/strategy.go': ') Namespace‸Scoped',
    'storage_interface.go': 'ca‸se "projectcalico.org/beacons"',
    'v1/beacon_types.go': 'type ‸Beacon struct',
    'resourcemgr/beacon.go': '"bc‸n"',
    'updateprocessors/beaconprocessor.go': 'v3.Bea‸con)',
    'calico-node-rbac.yaml': '- beaco‸ns',
    '02-role-tigera-operator.yaml': 'beacons.crd.proj‸ectcalico.org',
    'crd/crd.projectcalico.org_beacons.yaml': 'plural: bea‸cons',
    'samples/beacon.yaml': 'Bea‸con # ours',
  };
  for (const [ending, cursor] of Object.entries(registrations)) {
    it(`goes back from ${cursor} in ${ending}`, async () => {
      assert.deepEqual(await places('definition', path(ending), cursor), [DECLARATION]);
    });
  }

  it('has no answer elsewhere', async () => {
    assert.equal(await places('definition', 'samples/beacon.yaml', 'Bea‸con # theirs'), null);
    assert.equal(await places('definition', BEACON, 'Host str‸ing'), null);
    assert.equal(await editor.ask('hover', BEACON, 'type BeaconSp‸ec'), null);
    assert.equal(
      await editor.request('textDocument/hover', {
        textDocument: { uri: 'untitled:1' },
        position: { line: 0, character: 0 },
      }),
      null,
    );
  });

  it('lists all registrations from any of them', async () => {
    const all = await places('definition', BEACON, 'type Bea‸con struct');
    const from = [path('manifests/calicoctl.yaml'), '- beac‸ons'];
    assert.deepEqual(await places('implementation', ...from), all);
    assert.deepEqual(await places('references', ...from, { context: { includeDeclaration: true } }), [
      DECLARATION,
      ...all,
    ]);
  });

  it("shows a Kind's names and checklist, linked", async () => {
    const { contents } = await editor.ask('hover', path('v3/harbor.go'), 'type Har‸bor struct');
    assert.match(contents.value, /\*\*Harbor\*\* · `projectcalico.org\/v3` · Cluster\n\nplural `harbors`/);
    assert.match(contents.value, /✗ \[calicoctl resource manager\]/);
    const [, uri, line] = /\[Backend model\]\((\S+)#L(\d+)\)/.exec(contents.value);
    assert.match(files[editor.pathOf(uri)].split('\n')[line - 1], /registerResourceInfo.*KindHarbor/);
  });

  it('counts layers above a Kind, with a command that lists them', async () => {
    const [lens, ...others] = await editor.request('textDocument/codeLens', {
      textDocument: { uri: editor.uriOf(path('v3/harbor.go')) },
    });
    assert.deepEqual(others, []);
    assert.match(lens.command.title, /^\d+ of \d+ layers, 1 missing$/);
    const listed = await editor.request('workspace/executeCommand', lens.command);
    assert.deepEqual(
      listed.filter(({ status }) => status === 'missing').map(({ layer }) => layer),
      ['calicoctl'],
    );
    assert.deepEqual(
      await editor.request('workspace/executeCommand', { ...lens.command, arguments: ['Harbor'] }),
      listed,
    );
  });

  it('refuses a command that it does not have, or that has no target', async () => {
    await assert.rejects(editor.request('workspace/executeCommand', { command: 'calico.nothing' }), /no command/);
    await assert.rejects(
      editor.request('workspace/executeCommand', { command: 'calico.goToRegistration' }),
      /Expected/,
    );
  });

  it('lists the Kinds of a file', async () => {
    const symbols = await editor.request('textDocument/documentSymbol', {
      textDocument: { uri: editor.uriOf(BEACON) },
    });
    assert.deepEqual(
      symbols.map(({ location }) => editor.describe(location)),
      [DECLARATION],
    );
  });

  const searches = {
    bcn: ['Beacon'],
    harbors: ['Harbor'],
    relaypolcy: ['RelayPolicy'],
    rlp: ['RelayPolicy'],
    zzz: [],
    '': ['Beacon', 'Harbor', 'RelayPolicy'],
  };
  for (const [query, names] of Object.entries(searches)) {
    it(`finds ${names.join(', ') || 'nothing'} by "${query}"`, async () => {
      assert.deepEqual(
        (await editor.request('workspace/symbol', { query })).map(({ name }) => name),
        names,
      );
    });
  }
});

describe('a client with no picker of its own', () => {
  it('is asked which registration, and then to show it', async () => {
    const editor = await Editor.start(onDisk(files), { capabilities: { window: { showDocument: { support: true } } } });
    editor.connection.onRequest('window/showMessageRequest', ({ actions }) =>
      actions.find(({ title }) => title === 'Backend model'),
    );
    const shown = new Promise((resolve) =>
      editor.connection.onRequest('window/showDocument', (place) => (resolve(place), { success: true })),
    );
    await editor.request('workspace/executeCommand', {
      command: 'calico.goToRegistration',
      arguments: [{ kind: 'Beacon', prompt: true }],
    });
    const { uri, selection } = await shown;
    assert.equal(editor.describe({ uri, range: selection }), `${path('model/resource.go')}: apiv3.KindBeacon`);
    await editor.stop();
  });
});

describe('beside gopls', () => {
  it('answers definition only in markers, strings and YAML, until it is told that gopls has gone', async () => {
    const editor = await Editor.start(onDisk(files), { initializationOptions: { besideGopls: true } });
    const count = async (ending, cursor) => (await editor.ask('definition', path(ending), cursor))?.length ?? 0;
    assert.equal(await count('model/resource.go', 'apiv3.KindBea‸con'), 0);
    assert.equal(await count('model/resource.go', '"bea‸cons"'), 1);
    assert.equal(await count('v1/harbor_types.go', 'scope=Clu‸ster'), 1);
    assert.equal(await count('manifests/apiserver.yaml', '- bea‸cons'), 1);
    await editor.notify('workspace/didChangeConfiguration', { settings: { calico: { besideGopls: false } } });
    assert.equal(await count('model/resource.go', 'apiv3.KindBea‸con'), 1);
    await editor.stop();
  });
});
