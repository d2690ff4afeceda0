import assert from 'node:assert/strict';
import { finished } from '../../server/src/base/steps.js';
import { latestRelease } from '../../server/src/workspace/releases.js';
import { git } from '../support/git.js';
import { onDisk } from '../support/workspace.js';

describe('the latest release', () => {
  it('is found on release branches, and is never one that was made later', () => {
    const root = onDisk({ 'README.md': '' });
    assert.equal(finished(latestRelease(root)), undefined);
    const commit = (...tags) => {
      git(root, 'commit', '--quiet', '--allow-empty', '--message', `Change ${tags}`);
      for (const tag of tags) git(root, 'tag', tag);
    };
    git(root, 'init', '--quiet', '--initial-branch', 'main');
    commit('start');
    assert.equal(finished(latestRelease(root)), undefined);
    for (const minor of [9, 10]) {
      git(root, 'checkout', '--quiet', '-b', `release-${minor}`);
      commit(`v1.${minor}.0`);
      commit();
      git(root, 'checkout', '--quiet', 'main');
      commit(`v1.${minor + 1}.0-0.dev`, `chart-v2.${minor}.0`);
    }
    assert.equal(finished(latestRelease(root)), 'v1.10.0');
    assert.equal(finished(latestRelease(root, 'main~1')), 'v1.9.0');
    assert.equal(finished(latestRelease(root, 'release-9')), 'v1.9.0');
    assert.equal(finished(latestRelease(root, 'v1.9.0')), 'v1.9.0');
    assert.equal(finished(latestRelease(root, 'start')), undefined);
  });
});
