import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { environmentWith } from '../support/cli.js';
import { EXAMPLE, example, filesUnder, onDisk, PROJECT } from '../support/workspace.js';

describe('the demo', () => {
  it('shows a finding, its fix and the generated files, and leaves nothing behind', () => {
    const scratch = onDisk({});
    const options = { cwd: PROJECT, env: environmentWith({ TMPDIR: scratch }), stdio: 'pipe' };
    assert.match(
      String(execFileSync(process.execPath, ['server/demo.js'], options)),
      /\[unknown-marker\][^]*^\+.*Maximum=65535[^]*generate --write\n[^]*_beacons\.yaml/m,
    );
    assert.deepEqual([readdirSync(scratch), filesUnder(EXAMPLE)], [[], example]);
  });
});
