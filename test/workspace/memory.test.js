import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { forgetRecent } from '../../server/src/base/memoize.js';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { workspaceAt } from '../../server/src/service/index.js';
import { query } from '../../server/src/workspace/query.js';
import '../support/analysis.js';
import { layoutExample, onDisk } from '../support/workspace.js';

const files = layoutExample('kubebuilder');

async function isFreed(reference) {
  // A WeakRef holds its target until the end of the turn.
  await nextTurn();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return reference.deref() === undefined;
}

describe("a workspace's memory", () => {
  it('keeps no snapshot from before the generator changed', async () => {
    const workspace = workspaceAt(onDisk(files));
    const analysed = (release) => {
      workspace.setBuffer('Makefile', `CONTROLLER_TOOLS_VERSION ?= ${release}\n`);
      diagnose(workspace.snapshot);
      return new WeakRef(workspace.snapshot);
    };
    const first = analysed('v0.17.0');
    analysed('v0.18.0');
    assert.ok(await isFreed(first));
  });

  it('once shrunk, keeps no result that only an earlier snapshot was asked for', async () => {
    const workspace = workspaceAt(onDisk({}));
    const fileAt = query((snapshot, path) => snapshot.file(path));
    workspace.setBuffer('a.yaml', 'a: 1\n');
    const file = new WeakRef(fileAt(workspace.snapshot, 'a.yaml'));
    workspace.setBuffer('a.yaml', undefined);
    workspace.shrink();
    assert.ok(await isFreed(file));
  });

  it('can be shrunk without a change in the findings after the next edit', () => {
    const path = 'api/v1/groupversion_info.go';
    const [warm, cold] = [workspaceAt(onDisk(files)), workspaceAt(onDisk(files))];
    diagnose(warm.snapshot);
    warm.shrink();
    forgetRecent();
    const [after, expected] = [warm, cold].map((workspace) => {
      workspace.setBuffer(path, files[path].replace('+groupName=', '+groupName=other.'));
      return diagnose(workspace.snapshot).map(({ file, span, message }) => `${file.path}:${span.start} ${message}`);
    });
    assert.notDeepEqual(expected, []);
    assert.deepEqual(after, expected);
  });

  it('holds all of a large file', () => {
    const text = `# é\n${'a: 1\n'.repeat(50_000)}last: true\n`;
    const file = workspaceAt(onDisk({ 'large.yaml': text })).snapshot.file('large.yaml');
    assert.deepEqual([file.includes('last: true'), file.text === text], [true, true]);
  });
});
