import assert from 'node:assert/strict';
import { allMarkers, NEWEST_CONTROLLER_GEN } from '../../server/src/catalog/index.js';
import { readMarker } from '../../server/src/catalog/read.js';
import { newTagName, parseNewTag } from '../../server/src/syntax/markers/gengo-new.js';
import { parseOldTag } from '../../server/src/syntax/markers/gengo-old.js';
import { jsonOf } from '../../server/src/syntax/markers/values.js';
import { assertAgreement } from './support/agreement.js';
import { gengoOracle } from './support/go.js';
import { Random } from './support/random.js';

const COUNT = 5000;
const INSERTIONS = [...' \t,:=()"`\\+-#._01xé', ' # why', ' // why', '=+', ': '];
const WORDS = ['a', 'k8s-ip', 'v1.2', 'true', 'false', 'é', 'a/b', '""', '"a, b"', '"\\""', '"\\n"', '`a\\\\b`'];
const NUMBERS = ['0', '7', '-1', '+2', '017', '08', '0x1F', '0X1', '0b11', '1.5', '1_0', '9223372036854775808'];
const VERBS = ['get', 'list', 'create', 'apply', 'patch', 'watch', 'delete', 'updateStatus', 'other'];

function functionTag(random) {
  const scalar = () => random.pick(random.pick([WORDS, NUMBERS]));
  const named = () => `${random.pick(['since', 'a.b'])}${random.pick([':', ': '])}${scalar()}`;
  const args = random.pick(['', '', '()', `(${scalar()})`, `(${random.several(1, 3, named).join(', ')})`]);
  const value = random.chance(0.2) ? `=${functionTag(random)}` : random.pick(['', `=${scalar()}`, `=${scalar()}`]);
  return `+${random.pick(allMarkers).name}${args}${value}`;
}

function clientTag(random) {
  const tags = allMarkers.filter(
    ({ name, replacedBy = '' }) => /^genclient/.test(name) || /^genclient/.test(replacedBy),
  );
  if (random.chance(0.5)) return random.pick(tags).example + random.pick(['', '', '=true', '=false']);
  const option = () => `,${random.pick(['verb', 'subresource', 'input', 'result', 'other'])}=${random.pick(VERBS)}`;
  return `+genclient:method=Do,verb=${random.pick(VERBS)}${random.several(0, 2, option).join('')}`;
}

function describeNewTag(marker, values) {
  const name = newTagName(marker.text);
  const { written, value, nested, errors } = parseNewTag(marker, values);
  const inner = nested && describeNewTag(nested, values);
  if (errors.length > 0 || inner?.rejected) return { name, rejected: true };
  const args = written.map((argument) => [argument.name, jsonOf(argument.value)]);
  return { name, args, value: value && jsonOf(value), nested: inner };
}

const READERS = {
  old(marker) {
    const { name, value } = parseOldTag(marker);
    return { name: name.text, value: value?.text ?? '' };
  },
  raw: (marker) => describeNewTag(marker, 'raw'),
  typed: (marker) => describeNewTag(marker, 'typed'),
  client({ text }) {
    const { errors } = readMarker(text, 0, { target: 'type', controllerGen: NEWEST_CONTROLLER_GEN });
    return { rejected: errors.length > 0 };
  },
};

describe("generated tags, against gengo's readers", () => {
  for (const [reader, read] of Object.entries(READERS)) {
    it(`${COUNT} get the same answer from the ${reader} reader`, () => {
      const random = new Random();
      const texts = random.distinct(COUNT, () => {
        let text = reader === 'client' ? clientTag(random) : functionTag(random);
        // The first letter stays, since no generator parses a tag that has no name.
        while (random.chance(0.4)) text = random.mutated(text, INSERTIONS, 2);
        return text;
      });
      const answers = gengoOracle()(texts.map((text) => ({ reader, text })));
      assert.ok(answers.filter(({ rejected }) => !rejected).length > COUNT / 10);
      assertAgreement(texts, answers, (text) => read({ text, offset: 0 }));
    });
  }
});
