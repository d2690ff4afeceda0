import { releaseFor } from '../../api/cel/release.js';
import type { CelType } from '../../api/cel/types.js';
import { subjectsOf } from '../../api/cel/validations.js';
import type { Rule } from '../rule.js';
import { allOf } from '../units.js';
import { onMarkers, REFUSED, type CelFault, type TypedExpression } from './check.js';
import { remarksOn } from './remarks.js';
import { forEachValidation } from './validations.js';

/** Earlier API servers drop the argument. */
const OPTIONAL_OLD_SELF_SINCE = 30;

export const celOldSelf: Rule = {
  code: 'cel-old-self',
  summary: 'A CEL rule uses oldSelf where the API server cannot find the old value.',
  check: allOf(
    forEachValidation(function* (validation, { project }) {
      const { file, marker, expressions } = validation;
      const optionalOldSelf = marker.args.get('optionalOldSelf');
      const rule = expressions.find(({ name }) => name === 'rule');
      if (!optionalOldSelf || !rule || rule.written.value.includes('oldSelf')) return;
      const [subject] = subjectsOf(project, validation);
      if (subject?.typingOf(rule)?.unknownNames.length !== 0) return;
      const message =
        'The rule does not use oldSelf, so an API server that knows optionalOldSelf will refuse the CRD. Remove optionalOldSelf.';
      const severity = (releaseFor(project, file)?.minor ?? 0) >= OPTIONAL_OLD_SELF_SINCE ? 'error' : 'warning';
      yield { file, span: optionalOldSelf.nameSpan, severity, message, kind: subject.kind?.name };
    }),
    onMarkers(unpairedOldSelf),
  ),
};

export function unpairedOldSelf({ name, typing, collections }: TypedExpression): CelFault[] {
  const list = name === 'rule' && collections.find(cannotPair);
  const span = list && typing.oldSelf;
  if (!span) return [];
  const message =
    `This rule runs inside ${list.name ?? 'self'}, a list whose old and new items cannot be paired, ${REFUSED}. ` +
    'Give the list +listType=map and a +listMapKey, or move the rule up to the list itself.';
  return [{ span, severity: 'error', message, related: remarksOn(list, 'This list is not a map list.') }];
}

function cannotPair({ kind, schema }: CelType): boolean {
  return kind === 'list' && !schema?.settingsOf('x-kubernetes-list-type').some(({ value }) => value === 'map');
}
