import assert from 'node:assert/strict';
import { Editor } from '../support/editor.js';
import { edited, example, onDisk } from '../support/workspace.js';

describe('the tree of Kinds', () => {
  let editor;
  before(async () => {
    const files = edited(example, ['storage_interface.go', /\tcase "projectcalico.org\/beacons":\n.*\n/]);
    editor = await Editor.start(onDisk(files), { initializationOptions: { notifyIndexed: true } });
  });
  after(() => editor.stop());

  it('lists the Kinds, each of which is a target for its layers', async () => {
    const kinds = await editor.request('calico/kinds', {});
    assert.deepEqual(
      kinds.map(({ kind, isComplete }) => `${kind} ${isComplete}`),
      ['Beacon false', 'Harbor true', 'RelayPolicy true'],
    );
    const missing = (await editor.request('calico/layers', kinds[0])).filter(({ status }) => status === 'missing');
    assert.deepEqual(
      missing.map(({ places }) => places.map(({ path }) => path)),
      [['apiserver/pkg/storage/calico/storage_interface.go']],
    );
    assert.equal((await editor.request('calico/kinds')).length, 3);
  });

  it('gives only the Kind at a position', async () => {
    const at = async (marked) =>
      (await editor.request('calico/kinds', editor.at('manifests/calicoctl.yaml', marked))).map(({ kind }) => kind);
    assert.deepEqual(await at('- ‸harbors'), ['Harbor']);
    assert.deepEqual(await at('‸apiVersion'), []);
  });

  it('says when it has caught up with a change', async () => {
    const notified = new Promise((resolve) => editor.connection.onNotification('calico/indexed', resolve));
    await editor.open('manifests/calicoctl.yaml');
    await assert.doesNotReject(notified);
  });
});
