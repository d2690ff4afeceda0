import assert from 'node:assert/strict';
import { Editor } from '../support/editor.js';
import { example, onDisk, pathOf } from '../support/workspace.js';

const TYPES = pathOf(example, 'v3/beacon.go');
const CRDS = ['projectcalico.org_beacons.yaml', 'crd.projectcalico.org_beacons.yaml'].map((name) =>
  pathOf(example, name),
);

describe('CRDs in the editor', () => {
  let editor;
  const preview = (target) =>
    editor.request('workspace/executeCommand', { command: 'calico.previewCrd', arguments: [target] });
  const definitions = async (path, marked) =>
    (await editor.ask('definition', path, marked))?.map((each) => editor.describe(each));

  before(async () => {
    editor = await Editor.start(onDisk(example));
    await editor.open(TYPES);
    await editor.replace(TYPES, 'Maximum=3600', 'Maximum=60');
  });
  after(() => editor.stop());

  it('previews both CRDs of a Kind from the buffer', async () => {
    const expected = CRDS.map((path) => ({ path, text: example[path].replace('maximum: 3600', 'maximum: 60') }));
    for (const target of [{ kind: 'Beacon' }, editor.at(TYPES, 'Host ‸string')])
      assert.deepEqual(await preview(target), { kind: 'Beacon', crds: expected });
    assert.equal(await preview({ kind: 'Nothing' }), null);
  });

  it("shows a field's path and its schema, with its type's markers", async () => {
    const { contents } = await editor.ask('hover', TYPES, '\tPro‸tocol BeaconProtocol');
    assert.match(contents.value ?? contents, /\.spec\.protocol in Beacon[^]*Optional[^]*default: ICMP\s+enum:/);
  });

  it('goes from a field to its properties, and back', async () => {
    assert.deepEqual(
      (await definitions(TYPES, '\tHo‸st string')).slice(-2),
      CRDS.map((path) => `${path}: host`),
    );
    assert.deepEqual(await definitions(CRDS[1], ' interval‸Seconds:'), [`${TYPES}: IntervalSeconds`]);
  });

  it("leaves a field's name to gopls, but not its tag", async () => {
    await editor.notify('workspace/didChangeConfiguration', { settings: { calico: { besideGopls: true } } });
    assert.equal(await definitions(TYPES, '\tHo‸st string'), undefined);
    assert.equal((await definitions(TYPES, 'json:"ho‸st"')).length, 5);
  });
});
