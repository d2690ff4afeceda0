import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';

/** Fails with the first few questions to which our answer, once written as JSON, is not the real one. */
export function assertAgreement(questions, realAnswers, answerOf) {
  const json = (value) => JSON.parse(JSON.stringify(value));
  const disagreements = questions
    .map((question, index) => ({ question, real: json(realAnswers[index]), ours: json(answerOf(question)) }))
    .filter(({ real, ours }) => !isDeepStrictEqual(real, ours));
  const shown = disagreements.slice(0, 12).map((disagreement) => JSON.stringify(disagreement));
  assert.ok(shown.length === 0, `${disagreements.length} of ${questions.length} differ:\n${shown.join('\n')}`);
}
