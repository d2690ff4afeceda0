import assert from 'node:assert/strict';
import { brokenRules } from '../../server/src/api/cel/broken-rules.js';
import { celTypeOf } from '../../server/src/api/cel/types.js';
import { schemasOf } from '../../server/src/api/schema/index.js';
import { projectOf } from '../../server/src/go/project.js';
import { judgeRule } from '../../server/src/rules/cel/judge.js';
import { field, rule, struct, widget } from '../fixtures/cel-cases.js';
import { ACCEPTED, INVALID_DEFAULTS, REFUSED, TYPES, VALID_DEFAULTS } from '../fixtures/cel-resources.js';
import { findingsIn, snapshotOf } from '../support/analysis.js';
import { ApiServer } from './support/api-server.js';
import { generateCrds } from './support/generate-crds.js';
import { generateExpression } from './support/generated-expressions.js';
import { generateResource } from './support/generated-resources.js';
import { Random } from './support/random.js';

const V = '+kubebuilder:validation:';
const GENERATED = Number(process.env.ORACLE_OBJECTS ?? 300);

const TEXTS = [
  '',
  'a',
  'A b ',
  'é😀a',
  'a,b,c',
  '12',
  '-1.5',
  'true',
  '1h30m',
  '10.0.0.1',
  '10.0.0.0/8',
  '::FFFF',
  'ff02::1',
  '01.2.3.4',
  '::/0',
];
const MORE_TEXTS = [
  '1Ki',
  '2e3',
  '5K',
  '1.2.3',
  'v1.2',
  'https://a.example:1/b',
  '/a',
  'a/b',
  '2024-02-29T23:59:59.5Z',
  '%s',
  'uuid',
];
const anyText = (random) => random.pick([...TEXTS, ...MORE_TEXTS]);
const anyInt = (random) => random.pick([0, 1, 2, 3, -1, 2 ** 52]);

/** By the generator's name for a type: the Go type, a value, and the markers. */
const FIELDS = {
  string: ['string', anyText, `${V}MaxLength=30`],
  int: ['int64', anyInt],
  bool: ['bool', (random) => random.chance(0.5)],
  ints: ['[]int64', (random) => random.several(0, 3, () => anyInt(random)), `${V}MaxItems=3`],
  strings: [
    '[]string',
    (random) => random.several(0, 3, () => anyText(random)),
    `${V}MaxItems=3`,
    `${V}items:MaxLength=30`,
  ],
  map: [
    'map[string]int64',
    (random) => (random.chance(0.8) ? { [random.pick(['a', 'b'])]: anyInt(random) } : {}),
    `${V}MaxProperties=3`,
  ],
  duration: ['string', (random) => random.pick(['0s', '90m', '-1.5h']), `${V}Format=duration`],
  timestamp: ['metav1.Time', (random) => random.pick(['2024-12-31T23:30:00-01:00', '1999-01-01T00:00:00Z'])],
  bytes: ['[]byte', (random) => random.pick(['YQ==', 'YWJj']), `${V}MaxLength=8`],
};

function sourceWith(rules) {
  const fields = Object.entries(FIELDS).map(([name, [type, , ...markers]]) =>
    field(`F${name}`, type, `${name},omitempty`, ...markers),
  );
  const spec = struct('Spec', fields.join(''), ...rules.map((text, n) => rule(text, `,message="#${n}"`)));
  return widget(spec, '+kubebuilder:resource:scope=Cluster').replaceAll('Widget', 'Sample');
}

function specIn(source) {
  const project = projectOf(snapshotOf({ 'types.go': source }));
  return schemasOf(project).ofType(project.packages.get('').type('Spec'));
}

describe('the evaluation of CEL, judged by a real API server', () => {
  let server, crd;
  before(async () => {
    crd = generateCrds(TYPES).crds.get('Widget');
    server = await ApiServer.start();
    await server.install(crd);
  });
  after(() => server?.stop());

  it('refuses and accepts the objects of the table', async () => {
    for (const [text] of REFUSED) assert.equal((await server.admit(crd, text)).accepted, false, text);
    for (const text of ACCEPTED) assert.equal((await server.admit(crd, text)).accepted, true, text);
  });

  it('refuses and accepts the defaults of the table', async () => {
    const sources = [...INVALID_DEFAULTS.map(([source]) => source), ...VALID_DEFAULTS];
    const { crds } = generateCrds(
      Object.fromEntries(sources.map((source, n) => [`p${n}/types.go`, source.replaceAll('Widget', `Widget${n}`)])),
    );
    for (const [n, source] of sources.entries()) {
      const { message } = await server.judge(crds.get(`Widget${n}`));
      assert.match(message, n < INVALID_DEFAULTS.length ? /\.default/ : /^$/, source);
    }
  });

  it(`agrees on ${GENERATED} generated objects`, async () => {
    const random = new Random();
    let refused = 0;
    for (const text of random.distinct(GENERATED, () => JSON.stringify(generateResource(random, crd)))) {
      const { accepted } = await server.admit(crd, text);
      const ours = findingsIn({ 'v1/types.go': TYPES, 'open/a.yaml': text }).filter(
        ({ code }) => code === 'invalid-resource',
      );
      assert.equal(ours.length === 0, accepted, text);
      refused += Number(!accepted);
    }
    assert.ok(refused > GENERATED / 5 && refused < GENERATED * 0.8, `${refused} refused`);
  });

  it(`agrees on each of ${GENERATED * 2} generated rules, for 20 values`, async () => {
    const random = new Random();
    const values = Object.keys(FIELDS).map((type) => ({ type, text: `self.${type}` }));
    const schema = specIn(sourceWith([]));
    const compiles = (text) => judgeRule(schema, { rule: text }).faults.length === 0;
    const rules = random.distinct(GENERATED * 2, () => {
      const text = generateExpression(random, 'bool', values, 2 + random.below(3));
      return compiles(text) ? text : 'true';
    });
    const source = sourceWith(rules);
    const sample = generateCrds(source).crds.get('Sample');
    await server.install(sample);
    const self = celTypeOf(specIn(source));
    const differences = [];
    let undecided = 0;
    for (let round = 0; round < 20; round++) {
      const present = Object.entries(FIELDS).filter(() => random.chance(0.95));
      const spec = Object.fromEntries(present.map(([name, [, make]]) => [name, make(random)]));
      const object = { apiVersion: 'example.com/v1', kind: 'Sample', metadata: { name: 'a' }, spec };
      const { causes } = await server.admit(sample, JSON.stringify(object));
      const broken = brokenRules(self, spec);
      for (const [n, text] of rules.entries()) {
        const cause = causes.find(({ message }) => message.endsWith(`: #${n}`));
        const found = broken.find(({ message }) => message === `#${n}`);
        const theirs = !cause ? 'true' : /rule: #\d+$/.test(cause.message) ? 'error' : 'false';
        const ours = !found ? 'true' : (found.stop?.cause ?? 'false');
        if (ours === 'limit' || ours === 'unread') undecided++;
        else if (ours !== theirs)
          differences.push({
            text,
            ours: found?.stop?.message ?? ours,
            theirs: cause?.message ?? theirs,
            spec: JSON.stringify(spec),
          });
      }
    }
    console.log(`      not decided: ${undecided} of ${20 * rules.length}`);
    assert.deepEqual([...new Map(differences.map((each) => [each.text, each])).values()], []);
    assert.ok(undecided < rules.length * 2);
  });
});
