import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { ACCEPTED, INVALID_CRDS, PRUNED, REFUSED, TYPES, VALID_CRDS, widget } from '../fixtures/manifest-cases.js';
import { findingsIn } from '../support/analysis.js';
import { assertAgreement } from './support/agreement.js';
import { ApiServer } from './support/api-server.js';
import { generateCrds } from './support/generate-crds.js';
import { Random } from './support/random.js';

const GENERATED = Number(process.env.ORACLE_OBJECTS ?? 600);

const SCALARS = [
  ...'0 1 2 10 11 -1 -2 -8 +4 010 08 0o7 0x2 0b10 1_0 1_ _1 1e1 1E-1 2.0 2. .5 1.5 1:30 1.2.3 0x 2001-01-01'.split(' '),
  ...'y N yes No on Off OFF oN true False TRUE tRUE null Null ~ a abcd abcde a1 é On Auto TCP 5%'.split(' '),
  ...['""', '"1"', "'On'", '"Off"', '"null"', '[]', '{}'],
];
const FITTING = { size: '3', even: '4', name: 'ab', text: 't', ratio: '0.5', mode: 'Auto', enabled: 'no', target: '1' };

function generateSpec(random) {
  const scalar = (fitting) => (random.chance(0.6) ? fitting : random.pick(SCALARS));
  const map = (makers, most) => {
    const names = random.shuffled(Object.keys(makers)).slice(0, 1 + random.below(most));
    return `{${names.map((name) => `${name}: ${random.chance(0.05) ? random.pick(SCALARS) : makers[name]()}`).join(', ')}}`;
  };
  const list = (make) => `[${random.several(0, 3, make).join(', ')}]`;
  const port = () => map({ number: () => scalar('1'), protocol: () => scalar('TCP'), owner: () => 'me' }, 3);
  return map(
    {
      ...Object.fromEntries(Object.entries(FITTING).map(([name, fitting]) => [name, () => scalar(fitting)])),
      tags: () => list(() => scalar(random.pick(['a', 'b', 'c']))),
      ports: () => list(port),
      main: port,
      open: port,
      raw: port,
      limits: () => map({ a: () => scalar('1'), b: () => scalar('2') }, 2),
      note: () => map({ text: () => scalar('t'), remark: () => 't' }, 2),
      colour: () => scalar('red'),
    },
    3,
  );
}

describe('manifests, judged by a real API server', () => {
  let server, crd;
  before(async () => {
    crd = generateCrds(TYPES).crds.get('Widget');
    server = await ApiServer.start();
    await server.install(crd);
  });
  after(() => server?.stop());

  /** Once an object is refused, it does not matter what else would have been dropped. */
  const verdict = ({ accepted, dropped }) => (accepted ? { dropped } : 'refused');

  function ourVerdictOn(text) {
    const findings = findingsIn({ 'v1/types.go': TYPES, 'open/a.yaml': text });
    const pruned = findings.filter(({ code }) => code === 'pruned-field');
    const dropped = pruned.map(({ message }) => /no field (\S+),/.exec(message)[1]).sort();
    return verdict({ accepted: !findings.some(({ code }) => code === 'invalid-resource'), dropped });
  }

  async function compare(specs) {
    const texts = specs.map(widget);
    const real = [];
    for (const text of texts) real.push(verdict(await server.admit(crd, text)));
    assertAgreement(texts, real, ourVerdictOn);
    return real;
  }

  it('agrees on the table', () => compare([...ACCEPTED, ...[...REFUSED, ...PRUNED].map(([spec]) => spec)]));

  it('agrees on every scalar in every scalar field', () =>
    compare(Object.keys(FITTING).flatMap((name) => SCALARS.map((value) => `${name}: ${value}`))));

  it('agrees on generated objects', async () => {
    const random = new Random();
    const specs = random.distinct(GENERATED, () => generateSpec(random));
    const refused = (await compare(specs)).filter((each) => each === 'refused').length;
    assert.ok(refused > GENERATED / 5 && refused < GENERATED * 0.8, `${refused} refused`);
  });

  it('agrees on CRDs', async () => {
    const accepts = async (text) => (await server.judge(parse(text, { version: '1.1' }))).accepted;
    for (const text of VALID_CRDS) assert.ok(await accepts(text), text);
    for (const [text] of INVALID_CRDS) assert.ok(!(await accepts(text)), text);
  });
});
