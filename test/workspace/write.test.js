import assert from 'node:assert/strict';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { Workspace } from '../../server/src/workspace/workspace.js';
import { writeTexts } from '../../server/src/workspace/write.js';
import { filesUnder, onDisk } from '../support/workspace.js';

describe('writing texts', () => {
  function assertRefused(path, meddle, message) {
    const top = onDisk({ 'root/a.go': 'old', 'root/b/b.go': 'old', 'outside/b.go': 'old' });
    meddle(top);
    const before = filesUnder(top);
    const texts = new Map(['a.go', path].map((each) => [SourceFile.withText(each, 'old'), 'new']));
    assert.throws(() => writeTexts(new Workspace(join(top, 'root')), texts), message);
    assert.deepEqual(filesUnder(top), before);
  }

  it('refuses a file that changed since it was read', () =>
    assertRefused('b/b.go', (top) => writeFileSync(join(top, 'root/b/b.go'), 'typed'), /has changed/));

  it('refuses a file that is gone', () => assertRefused('b/b.go', (top) => rmSync(join(top, 'root/b/b.go')), /ENOENT/));

  it('refuses a path through a link', () =>
    assertRefused('c/b.go', (top) => symlinkSync(join(top, 'outside'), join(top, 'root/c')), /symbolic link/));

  it('refuses a path outside the root', () => assertRefused('../outside/b.go', () => {}, /outside the root/));
});
