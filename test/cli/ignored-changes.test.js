import assert from 'node:assert/strict';
import { jsonOf } from '../support/cli.js';
import { git } from '../support/git.js';
import { widgetOf as types } from '../support/widget.js';
import { onDisk, writeFiles } from '../support/workspace.js';

const BARE = '// +calico-lsp:ignore=breaking-change\n';

/** Commits each text but the last, which stays on disk. Gives the fields that are reported as lost since the first. */
function lostAfter(...texts) {
  const root = onDisk({});
  git(root, 'init');
  for (const [index, text] of texts.entries()) {
    writeFiles(root, { 'v1/types.go': text });
    if (index === texts.length - 1) break;
    git(root, 'add', '.');
    git(root, 'commit', '-m', 'next');
  }
  const { diagnostics } = jsonOf('check', root, '--base', `HEAD~${texts.length - 2}`);
  return diagnostics.map(({ message }) => /lost its field (\w+)/.exec(message)?.[1] ?? message).join('');
}

describe('an ignore of a breaking change', () => {
  it('covers only the change that it names', () => {
    const named = '// +calico-lsp:ignore=breaking-change:removed-c -- Never released.\n';
    assert.equal(lostAfter(types('abc'), types('a', named)), 'b');
  });

  it('covers, without a name, the change that it came with', () => {
    assert.equal(lostAfter(types('abc'), types('ab', BARE)), '');
    assert.equal(lostAfter(types('abc'), types('a', BARE + BARE)), '');
  });

  it('is used up once the base has it, wherever it has moved', () => {
    assert.equal(lostAfter(types('ab', BARE), `\n\n${types('a', BARE)}`), 'b');
  });

  it('covers no later change, against a base from before both', () => {
    assert.equal(lostAfter(types('abcd'), types('abc', BARE), types('ab', BARE), types('a', BARE)), 'bc');
    assert.equal(lostAfter(types('abcd'), types('abc', BARE), types('ab', BARE + BARE), types('a', BARE + BARE)), 'b');
  });

  it('does not choose between two changes that it came with', () => {
    assert.equal(lostAfter(types('abc'), types('a', BARE)), 'bc');
  });
});
