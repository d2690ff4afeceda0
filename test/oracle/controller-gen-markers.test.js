import assert from 'node:assert/strict';
import { isControllerGen } from '../../server/src/catalog/availability.js';
import { readMarker } from '../../server/src/catalog/read.js';
import { jsonOf } from '../../server/src/syntax/markers/values.js';
import { assertAgreement } from './support/agreement.js';
import { generateMarkers } from './support/generated-markers.js';
import { controllerToolsOracle } from './support/go.js';
import { Random } from './support/random.js';
import { CONTROLLER_GEN_VERSIONS } from './support/versions.js';

const COUNT = 20000;

/** Go cannot tell an argument that was left out from one that holds its zero value. */
function withoutZeroValues(values) {
  const isZero = (value) => !value || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => name === '' || !isZero(value)));
}

/** What Go holds where we have no value: only `groupName` and `default` can parse without one. */
function absentValue({ name }) {
  return { groupName: '', default: null }[name];
}

function ourAnswer({ text, target }, controllerGen) {
  const read = readMarker(text, 0, { target, controllerGen });
  const marker = read.takenFor ?? read;
  const { name, errors } = marker;
  // The real parser takes a marker on a refused target, if it is well formed, and the generator stops later.
  if (marker.ignored && errors[0]?.reason === 'refused') return ourAnswer({ text }, controllerGen);
  if (!marker.readBy.some(isControllerGen)) return { verdict: 'ignored' };
  if (errors.length > 0) return { verdict: 'rejected', name };
  const values = Object.fromEntries(marker.written.map((argument) => [argument.name, jsonOf(argument.value)]));
  values[''] = marker.value ? jsonOf(marker.value) : absentValue(marker);
  return { verdict: 'accepted', name, values: withoutZeroValues(values) };
}

for (const version of CONTROLLER_GEN_VERSIONS) {
  describe(`generated markers, against the parser of controller-gen ${version}`, () => {
    let ask, questions, answers;
    before(() => {
      ask = controllerToolsOracle(version);
      questions = generateMarkers(new Random(), COUNT);
      answers = ask(questions).map((answer) => ({
        ...answer,
        values: answer.values && withoutZeroValues(answer.values),
      }));
    });

    it('include plenty with each verdict', () => {
      for (const verdict of ['accepted', 'rejected', 'ignored']) {
        assert.ok(answers.filter((answer) => answer.verdict === verdict).length > COUNT / 10, verdict);
      }
    });

    it(`get the same verdict and values, all ${COUNT} of them`, () => {
      assertAgreement(questions, answers, (question) => ourAnswer(question, version));
    });

    it('are accepted once their only error is repaired', () => {
      const repaired = questions.flatMap(({ text, target }) => {
        const { errors, readBy } = readMarker(text, 0, { target, controllerGen: version });
        const repair = errors.length === 1 && readBy.some(isControllerGen) && errors[0].replacement;
        return repair ? [{ target, text: text.slice(0, repair.start) + repair.text + text.slice(repair.end) }] : [];
      });
      assert.ok(repaired.length > 100);
      const verdicts = ask(repaired).map(({ verdict }) => verdict);
      assertAgreement(repaired, verdicts, () => 'accepted');
    });
  });
}
