import type { CelType } from '../../api/cel/types.js';
import { subjectsOf } from '../../api/cel/validations.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import type { Rule } from '../rule.js';
import { remarksOn } from './remarks.js';
import { forEachValidation } from './validations.js';

export const celOldSelf: Rule = {
  code: 'cel-old-self',
  summary: 'A CEL rule uses oldSelf where the API server cannot find the old value.',
  check: forEachValidation(function* (validation, { project }) {
    const { file, marker, expressions } = validation;
    const rule = expressions.find(({ name }) => name === 'rule');
    const subjects = subjectsOf(project, validation);
    const typing = rule && subjects[0]?.typingOf(rule);
    if (!typing) return;
    const { oldSelf } = typing;
    const optionalOldSelf = marker.args.get('optionalOldSelf');
    if (optionalOldSelf && !rule.written.value.includes('oldSelf') && typing.unknownNames.length === 0) {
      const message =
        'The rule does not use oldSelf, so an API server that knows optionalOldSelf will refuse the CRD. Remove optionalOldSelf.';
      yield { file, span: optionalOldSelf.nameSpan, severity: 'warning', message, kind: subjects[0]?.kind?.name };
    }
    const subject = subjects.find(({ collections }) => collections.some(cannotPair));
    const list = subject?.collections.find(cannotPair);
    if (!oldSelf || !list) return;
    yield {
      file,
      span: spanInFile(rule.written, oldSelf),
      severity: 'error',
      message:
        `This rule runs inside ${list.name}, a list whose old and new items cannot be paired, so the API server will refuse the CRD. ` +
        'Give the list +listType=map and a +listMapKey, or move the rule up to the list itself.',
      kind: subject?.kind?.name,
      related: remarksOn(list, 'This list is not a map list.'),
    };
  }),
};

function cannotPair({ kind, schema }: CelType): boolean {
  return kind === 'list' && !schema?.settingsOf('x-kubernetes-list-type').some(({ value }) => value === 'map');
}
