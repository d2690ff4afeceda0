import assert from 'node:assert/strict';
import { join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { pinned } from '../support/schema.js';
import { filesUnder, onDisk, PROJECT } from '../support/workspace.js';
import { generateCrds, GO_MOD } from './support/generate-crds.js';
import { generatedTypes } from './support/generated-types.js';
import { Random } from './support/random.js';
import { CONTROLLER_GEN_VERSIONS } from './support/versions.js';

const below = (directory, files) => Object.entries(files).map(([path, text]) => [`${directory}/${path}`, text]);

const sources = Object.fromEntries([
  ...Object.entries(filesUnder(join(PROJECT, 'test', 'fixtures', 'schema'))),
  ...below('orchards', filesUnder(join(PROJECT, 'test', 'fixtures', 'crds'))),
  ['random/v1/types.go', generatedTypes(new Random(), 40)],
]);

function byName(stream) {
  return new Map(stream.split(/^(?=---\n)/m).map((text) => [/^ {2}name: (.*)/m.exec(text)[1], text]));
}

describe('calico-lsp crd', () => {
  for (const version of CONTROLLER_GEN_VERSIONS) {
    it(`prints what controller-gen ${version} does, byte for byte`, () => {
      const { text, errors } = generateCrds(sources, version);
      const root = onDisk({ ...sources, ...pinned(version), 'go.mod': GO_MOD });
      const { stdout, stderr } = calicoLsp(['crd', '--root', root]);
      assert.deepEqual([errors, stderr], [[], '']);
      const [ours, theirs] = [byName(stdout), byName(text)];
      assert.deepEqual([...ours.keys()].sort(), [...theirs.keys()].sort());
      for (const [name, expected] of theirs) assert.equal(ours.get(name), expected, name);
    });
  }
});
