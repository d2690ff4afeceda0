import * as fs from 'node:fs';
import { dirname } from 'node:path';
import type { Workspace } from './workspace.js';
import { WriteError } from './write.js';

/** Creates files, by path, and then runs the rest of a write. If either fails, they and their new directories go again. */
export function createFiles(workspace: Workspace, texts: ReadonlyMap<string, string>, rest: () => void): void {
  const created: string[] = [];
  try {
    for (const [path, text] of texts) {
      try {
        create(workspace, workspace.absolutePathOf(path), text, created);
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        throw new WriteError(`${path} ${code ? `cannot be created (${code})` : message}. No file was changed.`);
      }
    }
    rest();
  } catch (error) {
    for (const path of created) fs.rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

function create(workspace: Workspace, target: string, text: string, created: string[]): void {
  if (workspace.pathOf(target) === undefined) throw new Error('is outside the root');
  let existing = dirname(target);
  while (!fs.existsSync(existing)) existing = dirname(existing);
  if (workspace.pathOf(fs.realpathSync(existing)) === undefined)
    throw new Error('is reached through a symbolic link that leaves the root');
  const directory = fs.mkdirSync(dirname(target), { recursive: true });
  if (directory) created.push(directory);
  const descriptor = fs.openSync(target, 'wx');
  created.push(target);
  try {
    fs.writeFileSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}
