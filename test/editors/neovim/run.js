import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { installFromConda } from '../../support/conda.js';
import { onDisk, PROJECT } from '../../support/workspace.js';
import { besideGopls } from '../gopls.js';

export const VERSIONS = ['0.11', '0.12'];

/** Runs Lua in a real, headless Neovim whose directory is `root`, with the helpers of `user.lua`, and gives its result. */
export function inNeovim(root, scenario, version = VERSIONS.at(-1)) {
  const nvim = join(installFromConda(`nvim-${version}`, `nvim=${version}`), 'nvim');
  const args = [
    '--clean',
    '-n',
    '--headless',
    '-l',
    join(import.meta.dirname, 'user.lua'),
    join(PROJECT, 'client-neovim'),
  ];
  const env = { ...besideGopls(), XDG_STATE_HOME: onDisk({}), XDG_CACHE_HOME: onDisk({}) };
  const options = { cwd: root, env, input: scenario, encoding: 'utf8', timeout: 600_000 };
  const { status, stdout, stderr } = spawnSync(nvim, args, options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
