import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PROJECT } from './workspace.js';

export const EXECUTABLE = join(PROJECT, 'dist', 'calico-lsp.js');

/** Reading extra certificates doubles the start of Node.js, and the product opens no connection. */
export function environmentWith(more = {}) {
  return { ...process.env, NODE_OPTIONS: '', NODE_EXTRA_CA_CERTS: undefined, ...more };
}

/** Mocha cannot interrupt a command that hangs. */
const HANG_MS = 300_000;

export function calicoLsp(args, { cwd = PROJECT, env = {} } = {}) {
  const options = {
    cwd,
    env: environmentWith(env),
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
