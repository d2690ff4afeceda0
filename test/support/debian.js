import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './workspace.js';

/**
 * Unpacks Debian packages under `.ci/tools`, without their dependencies, unless they are there, and returns the
 * directory. `prepare` may finish the installation before it counts as done.
 */
export function unpackFromDebian(folder, packages, prepare) {
  const prefix = join(PROJECT, '.ci', 'tools', folder);
  if (existsSync(prefix)) return prefix;
  const cwd = `${prefix}.partial`;
  rmSync(cwd, { recursive: true, force: true });
  // With package lists of its own, apt-get needs no root and waits for no lock.
  const lists = join(cwd, 'lists');
  mkdirSync(join(lists, 'partial'), { recursive: true });
  const options = ['--quiet', '-o', `Dir::State::Lists=${lists}`, '-o', `Dir::Cache=${lists}`];
  execFileSync('apt-get', [...options, 'update'], { cwd, stdio: 'pipe' });
  execFileSync('apt-get', [...options, 'download', ...packages], { cwd, stdio: 'pipe' });
  rmSync(lists, { recursive: true });
  for (const archive of readdirSync(cwd)) execFileSync('dpkg', ['--extract', archive, '.'], { cwd });
  prepare(cwd);
  renameSync(cwd, prefix);
  return prefix;
}
