import assert from 'node:assert/strict';
import { calicoLsp } from '../support/cli.js';
import { commitFiles, git } from '../support/git.js';
import { edited, filesUnder, onDisk } from '../support/workspace.js';
import { lightExample } from './gopls.js';

export const BEACON = 'api/pkg/apis/projectcalico/v3/beacon.go';
export const STORAGE = 'apiserver/pkg/registry/projectcalico/beacon/storage.go';
export const MISSING_LAYER = ['storage_interface.go', /\tcase "projectcalico.org\/beacons":\n.*\n/];

/** With a missing layer, characters of two UTF-16 units before an edit, and CRLF in an open and a closed file. */
export const FILES = edited(
  lightExample,
  MISSING_LAYER,
  [BEACON, '// BeaconList is a list of Beacon', '// BeaconList is a 🛰 list of Beacon'],
  ['manifests/calicoctl.yaml', /\n/g, '\r\n'],
  ['manifests/apiserver.yaml', /\n/g, '\r\n'],
);

/** What a user answers to New Kind, the same as a command, and where the cursor ends up. */
export const NEW_KIND = {
  words: 'Cactus cacti cac',
  shape: 'Namespaced, with status',
  command: ['new', 'Cactus', '--plural', 'cacti', '--short-name', 'cac', '--scope', 'Namespaced', '--status'],
  place: [BEACON.replace('beacon', 'cactus'), 'type Cactus struct {'],
};

/** What a command makes of some files with `--write`. */
export function writtenBy(command, files = FILES) {
  const root = onDisk(files);
  const { status, stderr } = calicoLsp([...command, '--write', '--root', root]);
  assert.equal(status, 0, stderr);
  return filesUnder(root);
}

/** Asserts that `root` holds what a command makes of `FILES` with `--write`. */
export function assertWrittenAs(root, ...command) {
  assert.deepEqual(filesUnder(root), writtenBy(command));
}

/** The paths of the files that hold some text on disk. */
export function pathsWith(root, text) {
  return Object.entries(filesUnder(root)).flatMap(([path, content]) => (content.includes(text) ? path : []));
}

/** Makes a checkout of `root`, with all of its files committed. */
export function committed(root) {
  git(root, 'init');
  commitFiles(root, {});
  return root;
}
