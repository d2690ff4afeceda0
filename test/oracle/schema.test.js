import assert from 'node:assert/strict';
import { join } from 'node:path';
import { asOpenApi, kindSchemas, pinned } from '../support/schema.js';
import { filesUnder, PROJECT } from '../support/workspace.js';
import { generateCrds } from './support/generate-crds.js';

const sources = filesUnder(join(PROJECT, 'test', 'fixtures', 'schema'));

function withoutDescriptions(schema) {
  return JSON.parse(JSON.stringify(schema, (key, value) => (key === 'description' ? undefined : value)));
}

describe('the derived schema', () => {
  for (const version of ['v0.18.0', 'v0.22.0', 'v0.23.0']) {
    it(`is the one that controller-gen ${version} writes`, () => {
      const { crds, errors } = generateCrds(sources, version);
      const derived = kindSchemas({ ...sources, ...pinned(version), 'go.mod': 'module example.com/oracle\n' });
      assert.deepEqual(errors, []);
      assert.deepEqual([...derived.keys()].sort(), [...crds.keys()].sort());
      for (const [kind, crd] of crds)
        assert.deepEqual(
          asOpenApi(derived.get(kind)),
          withoutDescriptions(crd.spec.versions[0].schema.openAPIV3Schema),
        );
    });
  }
});
