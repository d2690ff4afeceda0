import assert from 'node:assert/strict';
import { calicoLsp } from '../support/cli.js';
import { edited, filesUnder, onDisk } from '../support/workspace.js';
import { lightExample } from './gopls.js';

export const BEACON = 'api/pkg/apis/projectcalico/v3/beacon.go';
export const STORAGE = 'apiserver/pkg/registry/projectcalico/beacon/storage.go';

/** With a missing layer, characters of two UTF-16 units before an edit, and CRLF in an open and a closed file. */
export const FILES = edited(
  lightExample,
  ['storage_interface.go', /\tcase "projectcalico.org\/beacons":\n.*\n/],
  [BEACON, '// BeaconList is a list of Beacon', '// BeaconList is a 🛰 list of Beacon'],
  ['manifests/calicoctl.yaml', /\n/g, '\r\n'],
  ['manifests/apiserver.yaml', /\n/g, '\r\n'],
);

/** Asserts that `root` holds what a command makes of `FILES` with `--write`. */
export function assertWrittenAs(root, ...command) {
  const expected = onDisk(FILES);
  calicoLsp([...command, '--write', '--root', expected]);
  assert.deepEqual(filesUnder(root), filesUnder(expected));
}
