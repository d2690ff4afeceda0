import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installFromConda } from '../../support/conda.js';
import { unpackFromDebian } from '../../support/debian.js';
import { onDisk, PROJECT } from '../../support/workspace.js';
import { besideGopls } from '../gopls.js';

export const CLIENT = join(PROJECT, 'client-emacs');
const PACKAGES = ['lsp-mode', 'go-mode', 'yaml-mode', 'dash', 'f', 'ht', 'lv', 'markdown-mode', 's', 'spinner'];

export function emacs() {
  return join(installFromConda('emacs', 'emacs=30'), 'emacs');
}

function loadPathIn(prefix) {
  const sources = join(prefix, 'usr/share/emacs/site-lisp/elpa-src');
  return readdirSync(sources).flatMap((name) => ['-L', join(sources, name)]);
}

/** Debian's own Emacs is too old for Eglot. Uncompiled, lsp-mode takes many seconds to load. */
export function debianPackages() {
  const compile = (prefix) => {
    const files = ['dash', 'lsp-protocol', 'lsp-mode', 'lsp-completion', 'markdown-mode', 'go-mode'].join(' ');
    const form = `(dolist (name '(${files})) (byte-compile-file (locate-library (format "%s.el" name))))`;
    execFileSync(emacs(), ['-Q', '--batch', ...loadPathIn(prefix), '--eval', form], { stdio: 'pipe' });
  };
  const names = PACKAGES.map((name) => `elpa-${name}`);
  return loadPathIn(unpackFromDebian('elpa', names, compile));
}

/** Evaluates Lisp in a real Emacs whose directory is `root`, with the helpers of `user.el`, and gives its result. */
export function inEmacs(root, scenario) {
  const home = onDisk({ 'scenario.el': `(progn ${scenario})` });
  const args = ['-Q', '--batch', ...debianPackages(), '-L', CLIENT, '-l', join(import.meta.dirname, 'user.el')];
  const { status, stdout, stderr } = spawnSync(emacs(), [...args, '--eval', '(user-run "~/scenario.el")'], {
    cwd: root,
    env: { ...besideGopls(), HOME: home, LC_ALL: 'C.UTF-8' },
    encoding: 'utf8',
    input: '',
    timeout: 600_000,
  });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
