import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { workspaceAt } from '../../server/src/service/engine.js';
import { ACCEPTED, REFUSED } from '../fixtures/written-crds.js';
import { caseIn } from '../support/cases.js';
import { errorsIn, itGivesEachVerdict } from '../support/verdicts.js';
import { onDisk } from '../support/workspace.js';
import { ApiServer } from './support/api-server.js';
import { run } from './support/go.js';
import { Random } from './support/random.js';
import { judgedCases, workspaceOf } from './support/verdicts.js';

const COUNT = Number(process.env.ORACLE_VERDICTS ?? 300);
const VERSION = process.env.ORACLE_CONTROLLER_GEN ?? 'v0.23.0';

describe('the verdict on a package that uses k8s.io/api', () => {
  itGivesEachVerdict(true, () => {
    const cwd = onDisk(caseIn('verdicts', 'common'));
    run('go', ['mod', 'download', 'k8s.io/api', 'k8s.io/apimachinery'], { cwd });
    return workspaceAt(cwd);
  });
});

describe('the verdicts of controller-gen and the API server', () => {
  let server;
  before(async () => (server = await ApiServer.start()));
  after(() => server?.stop());

  it('are those of the tables of hand-written CRDs', async () => {
    for (const text of [...REFUSED.map(([each]) => each), ...ACCEPTED]) {
      const { accepted, message } = await server.judge(parse(text));
      assert.equal(accepted, ACCEPTED.includes(text), text + message);
    }
  });

  it(`are ours on ${COUNT} generated packages: no false error, and 99% of the refusals`, async () => {
    const origin = workspaceAt(onDisk({ 'go.mod': '' }));
    const cases = (await judgedCases(new Random(), COUNT, VERSION, server)).map((each) => ({
      ...each,
      error: errorsIn(workspaceOf(each.source, VERSION), origin)[0]?.message,
    }));
    const refused = cases.filter(({ refusal }) => refusal);
    const missed = refused.filter(({ error }) => !error);
    console.log(`      ${refused.length} refused, of which ${missed.length} missed`);
    assert.deepEqual(
      cases.filter(({ refusal, error }) => error && !refusal),
      [],
    );
    assert.ok(refused.length > COUNT / 3, 'too few are refused');
    assert.ok(missed.length <= refused.length / 100, JSON.stringify(missed, null, 2));
  });
});
