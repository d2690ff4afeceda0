import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PROJECT } from './workspace.js';

export const EXECUTABLE = join(PROJECT, 'dist', 'calico-lsp.js');

/** Mocha cannot interrupt a command that hangs. */
const HANG_MS = 300_000;

export function calicoLsp(args, { cwd = PROJECT, env = {} } = {}) {
  const options = {
    cwd,
    env: { ...process.env, NODE_OPTIONS: '', ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: HANG_MS,
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, [EXECUTABLE, ...args], options);
  return { status, stdout, stderr };
}

export function jsonOf(command, root, ...args) {
  return JSON.parse(calicoLsp([command, ...args, '--root', root, '--format', 'json']).stdout);
}
