import { execFileSync } from 'node:child_process';
import { join, relative } from 'node:path';
import { onDisk } from '../support/workspace.js';

/** The subject in a clone of its checkout, which may be written to. `restore` takes back every change. */
export function cloneOf(subject) {
  const root = onDisk({});
  const git = (...args) => execFileSync('git', args, { cwd: root, stdio: 'pipe' });
  git('clone', '--quiet', '--shared', subject.root, '.');
  const inClone = (path) => join(root, relative(subject.root, path));
  return {
    ...subject,
    root,
    module: inClone(subject.module),
    directory: inClone(subject.directory),
    git,
    restore() {
      git('checkout', '--quiet', '.');
      git('clean', '--quiet', '--force', '-d');
    },
  };
}
