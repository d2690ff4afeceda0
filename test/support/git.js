import { execFileSync } from 'node:child_process';
import { writeFiles } from './workspace.js';

export const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

export function git(cwd, ...args) {
  return execFileSync('git', [...IDENTITY, ...args], { cwd, stdio: 'pipe' });
}

export function commitFiles(root, files) {
  git(writeFiles(root, files), 'add', '.');
  git(root, 'commit', '--message', 'Change');
}
