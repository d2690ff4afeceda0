import assert from 'node:assert/strict';
import { CEL_FUNCTIONS } from '../../server/src/api/cel/functions.js';
import { celCost } from '../../server/src/rules/cel/cel-cost.js';
import { applyRule } from '../../server/src/rules/diagnose.js';
import { field, INVALID, rule, struct, VALID, widget } from '../fixtures/cel-cases.js';
import { findingsIn, snapshotOf } from '../support/analysis.js';
import { ApiServer } from './support/api-server.js';
import { generateCrds } from './support/generate-crds.js';
import { generateRuleFile } from './support/generated-rules.js';
import { Random } from './support/random.js';

const GENERATED = Number(process.env.ORACLE_RULES ?? 600);
const RELEASE = Number((process.env.ORACLE_KUBERNETES ?? '1.34').slice(2));

/** How the API server words what each rule reports. The first match counts. */
const WORDINGS = {
  'cel-syntax':
    /Syntax error|invalid \w+ (argument|literal)|instantiation failed|duplicate variable|reserved identifier|argument (to has|must be|is not)|not specified|valid path|to 'all'/,
  'cel-unknown-field': /undefined field|not support field selection|undeclared reference|valid path/,
  'cel-unknown-function': /undeclared reference|no matching overload/,
  'cel-type-mismatch':
    /no matching overload|expected type|must evaluate to a (bool|string)|range of a comp|clause|too many arg|out of range|type information/,
  'cel-old-self': /uncorrelatable|may not be set if oldSelf/,
  'cel-cost': /exceeds budget/,
};

/** The Kind's spec becomes a list of specs, which multiplies the cost of every rule in it. */
function repeated(source, times) {
  return source.replace(/\tSpec Spec/, `\t// +kubebuilder:validation:MaxItems=${times}\n\tSpec []Spec`);
}

/** The fewest repeats at which a cost is reported, if there is such a number. */
function repeatsToReport(source) {
  const isReported = (times) => applyRule(celCost, snapshotOf({ 'types.go': repeated(source, times) })).length > 0;
  let [silent, reported] = [1, 2 ** 24];
  if (isReported(silent) || !isReported(reported)) return undefined;
  while (reported - silent > 1) {
    const middle = ((silent + reported) / 2) | 0;
    if (isReported(middle)) reported = middle;
    else silent = middle;
  }
  return reported;
}

describe('the CEL rules, judged by a real API server', () => {
  let server;
  before(async () => (server = await ApiServer.start()));
  after(() => server?.stop());

  /** Each source goes through real controller-gen, as a package of its own. */
  async function verdictsOn(sources) {
    const { crds, errors } = generateCrds(
      Object.fromEntries(sources.map((source, n) => [`p${n}/types.go`, source.replaceAll('Widget', `Widget${n}`)])),
    );
    assert.deepEqual(errors, []);
    const verdicts = [];
    for (const [n, source] of sources.entries()) {
      const ours = findingsIn({ 'types.go': source }).filter(
        ({ code }) => code.startsWith('cel-') && code !== 'cel-missing-has',
      );
      verdicts.push({ source, ours, ...(await server.judge(crds.get(`Widget${n}`))) });
    }
    return verdicts;
  }

  const shown = (verdicts) =>
    verdicts.slice(0, 5).map(({ source, ours, message }) => `${source}${ours[0]?.message}\n${message}\n`);
  const assertNone = (verdicts) =>
    assert.ok(verdicts.length === 0, `${verdicts.length}:\n${shown(verdicts).join('\n')}`);

  it('accepts every valid case', async () => {
    assertNone((await verdictsOn(VALID)).filter(({ accepted }) => !accepted));
  });

  for (const [code, cases] of Object.entries(INVALID)) {
    it(`refuses every case of ${code}`, async () => {
      const verdicts = await verdictsOn(cases.map(([source]) => source));
      assertNone(verdicts.filter(({ message }) => !WORDINGS[code].test(message)));
    });
  }

  it('has the functions that are listed, but for those of later releases', async () => {
    const names = CEL_FUNCTIONS.map(({ name, parameters, isMethod }) => {
      const call = `${isMethod ? 'dyn(self).' : ''}${name}(${parameters.replace(/\w+/g, 'self')})`;
      return [name, name === 'has' ? 'has(self.on)' : call.replace('self, self, self', 'key, value, self')];
    });
    const verdicts = await verdictsOn(
      names.map(([, call]) => widget(struct('Spec', field('On', 'bool', 'on'), rule(call)))),
    );
    const absent = names.filter((_, n) => verdicts[n].message.includes('undeclared reference')).map(([name]) => name);
    assert.deepEqual(
      absent,
      CEL_FUNCTIONS.filter(({ since }) => since > RELEASE).map(({ name }) => name),
    );
  });

  it(`refuses all that is reported among ${GENERATED} generated rules, and at most 1% more`, async () => {
    const random = new Random();
    const verdicts = await verdictsOn(random.distinct(GENERATED, () => generateRuleFile(random)));
    assertNone(verdicts.filter(({ accepted, ours }) => accepted && ours.length > 0));

    const refused = verdicts.filter(({ accepted }) => !accepted);
    const reasonOf = ({ message }) => Object.keys(WORDINGS).find((code) => WORDINGS[code].test(message)) ?? 'other';
    const caught = (some) => some.filter(({ ours }) => ours.length > 0).length;
    for (const reason of new Set(refused.map(reasonOf).sort())) {
      const some = refused.filter((verdict) => reasonOf(verdict) === reason);
      console.log(`      ${reason}: caught ${caught(some)} of ${some.length}`);
    }
    console.log(`      ${refused.length} of ${verdicts.length} are refused`);
    if (caught(refused) < 0.99 * refused.length) assertNone(refused.filter(({ ours }) => ours.length === 0));
    assert.ok(refused.length > GENERATED / 3 && refused.length < (GENERATED * 2) / 3);
  });

  it('refuses each rule for its cost at the very size at which that is reported', async () => {
    const random = new Random();
    const sources = [...VALID, ...random.distinct(GENERATED / 2, () => generateRuleFile(random))];
    const limits = sources
      .filter((source) => !source.includes('oldSelf'))
      .map((source) => ({ source, times: repeatsToReport(source) }))
      .filter(({ times }) => times);
    const over = await verdictsOn(limits.map(({ source, times }) => repeated(source, times)));
    assertNone(over.filter(({ accepted }) => accepted));
    const under = await verdictsOn(limits.map(({ source, times }) => repeated(source, times - 1)));
    console.log(`      ${limits.length} rules`);
    assertNone(under.filter(({ message }) => WORDINGS['cel-cost'].test(message)));
    assert.ok(limits.length > GENERATED / 6);
  });
});
