import assert from 'node:assert/strict';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { fixAll } from '../../server/src/rules/fix.js';
import { missingLayer } from '../../server/src/rules/registration/gaps.js';
import { snapshotOf } from '../support/analysis.js';
import { bareKinds } from '../support/bare-kinds.js';
import { gofmt } from '../support/scaffold.js';
import { example } from '../support/workspace.js';

describe('adding the layers of several Kinds', () => {
  it('writes the same lines as adding them one Kind at a time', () => {
    // Not in order, and three with a plural that the generators have to be told.
    const names = ['Zither', 'Yurt', 'Anchor', 'IPProxy', 'Abbey', 'DockPass'];
    const first = snapshotOf({ ...example, 'api/pkg/apis/projectcalico/v3/bare.go': bareKinds('v3', names) });
    const fixed = (snapshot, isWanted) => {
      const findingsIn = (each) => diagnose(each, [missingLayer]).filter(({ kind }) => isWanted(kind));
      return fixAll(snapshot, gofmt, { unsafe: true, findingsIn });
    };
    const linesOf = ({ files }) => Object.fromEntries(files.map(({ path, text }) => [path, text.split('\n').sort()]));
    const together = fixed(first, () => true);
    const inTurn = names.reduce((snapshot, name) => fixed(snapshot, (kind) => kind === name).snapshot, first);
    assert.deepEqual(together.left, []);
    assert.ok(together.changes.created.size > names.length);
    assert.deepEqual(linesOf(together.snapshot), linesOf(inTurn));
  });
});
