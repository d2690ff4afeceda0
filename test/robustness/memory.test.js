import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { diagnoseInSteps } from '../../server/src/rules/diagnose.js';
import { finished } from '../../server/src/base/steps.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import '../support/analysis.js';
import { EXAMPLE, LAYOUTS } from '../support/workspace.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

describe('a spell of typing', () => {
  for (const [root, ending] of [
    [EXAMPLE, 'v3/beacon.go'],
    [EXAMPLE, 'k8s/client.go'],
    [EXAMPLE, 'calicoctl.yaml'],
    [LAYOUTS, 'v1/oven_types.go'],
  ]) {
    it(`in ${ending} keeps only a few snapshots alive`, async () => {
      const workspace = workspaceAt(root);
      const { path, text } = workspace.snapshot.files.find((file) => file.path.endsWith(ending));
      const snapshots = Array.from({ length: 24 }, (_, edit) => {
        workspace.setBuffer(path, text + '\n'.repeat(edit));
        const { snapshot } = workspace;
        for (const file of [snapshot.file(path), undefined]) finished(diagnoseInSteps(snapshot, file));
        return new WeakRef(snapshot);
      });
      await nextTurn();
      collectGarbage();
      const alive = snapshots.filter((each) => each.deref());
      // V8's compiler may still hold a few; a leak keeps them all.
      assert.ok(alive.length <= 8, `${alive.length} are alive`);
      assert.equal(alive.at(-1).deref(), workspace.snapshot);
    });
  }
});
