import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './workspace.js';

/** Installs conda-forge packages under `.ci/tools`, unless they are there, and returns the directory of their programs. */
export function installFromConda(folder, ...packages) {
  const prefix = join(PROJECT, '.ci', 'tools', folder);
  if (!existsSync(join(prefix, 'bin'))) {
    execFileSync('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      ...packages,
    ]);
  }
  return join(prefix, 'bin');
}
