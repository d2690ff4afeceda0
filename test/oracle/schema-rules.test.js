import assert from 'node:assert/strict';
import { withFix } from '../support/fixes.js';
import { invalid, NEWER, sourceOf, valid } from '../support/schema-cases.js';
import { pinned, schemaFindingsIn } from '../support/schema.js';
import { ApiServer } from './support/api-server.js';
import { generateCrds } from './support/generate-crds.js';

function findingsOn(text, version) {
  return schemaFindingsIn({ 'types.go': text, ...pinned(version) });
}

/** Every case, and what each fix makes of it, each with a Kind of its own. */
function sourcesFor(version) {
  return [...Object.values(invalid).flat(), ...valid]
    .map(([source]) => sourceOf(source))
    .flatMap((text) => {
      const fixes = findingsOn(text, version).flatMap(({ fix }) => fix ?? []);
      return [text, ...fixes.map((fix) => withFix({}, fix)['types.go'])];
    })
    .map((text, index) => text.replace('type Widget ', `type Widget${index} `));
}

function claimOf(findings) {
  const error = findings.find(({ severity }) => severity === 'error');
  if (!error) return 'accepted';
  if (/refuses (the|a) CRD/.test(error.message)) return 'the API server refuses';
  return /controller-gen.* fails/.test(error.message) ? 'controller-gen fails' : error.message;
}

describe('the schema rules', () => {
  let server;
  before(async () => (server = await ApiServer.start()));
  after(() => server?.stop());

  for (const version of ['v0.18.0', 'v0.22.0', NEWER]) {
    it(`give an error exactly where controller-gen ${version} or the API server does, and name the right one`, async () => {
      const sources = sourcesFor(version);
      const files = Object.fromEntries(sources.map((text, index) => [`case${index}/types.go`, text]));
      const { crds, errors } = generateCrds(files, version);
      const disagreements = [];
      for (const [index, text] of sources.entries()) {
        const failure = errors.find((line) => new RegExp(`\\bcase${index}\\b`).test(line));
        const verdict = failure ? undefined : await server.judge(crds.get(`Widget${index}`));
        const outcome = failure ? 'controller-gen fails' : verdict.accepted ? 'accepted' : 'the API server refuses';
        const claim = claimOf(findingsOn(text, version));
        const markers = text.match(/\+(?!groupName|kubebuilder:object).*|Value .*/g).join(' ');
        if (claim !== outcome) disagreements.push(`${markers}: ${claim}, but ${outcome} ${failure ?? verdict.message}`);
      }
      assert.deepEqual(disagreements, []);
    });
  }
});
