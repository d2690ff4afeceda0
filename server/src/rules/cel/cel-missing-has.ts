import { omissionsIn, testsFor, type Omission } from '../../api/cel/omissions.js';
import { subjectsOf, type Subject, type Validation } from '../../api/cel/validations.js';
import { RULES } from '../../api/crd/flatten.js';
import type { KindType } from '../../api/kind-types.js';
import { UNREAD_JSON } from '../../api/schema/stored.js';
import { shown, type Json } from '../../base/json.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import { haveSameItems, query } from '../../workspace/query.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Rule, Severity } from '../rule.js';
import { remarksOn } from './remarks.js';
import { forEachValidation } from './validations.js';

const omissionsOf = memoizeWeakly(omissionsIn);

export const celMissingHas: Rule = {
  code: 'cel-missing-has',
  summary: 'A CEL rule reads an optional field without has(), and so refuses objects that leave it out.',
  check: forEachValidation(function* (validation, { project }) {
    const rule = validation.expressions.find(({ name }) => name === 'rule');
    if (!rule) return;
    for (const subject of subjectsOf(project, validation)) {
      const { kind } = subject;
      const typing = subject.typingOf(rule);
      const omissions = (typing ? omissionsOf(typing) : []).filter((each) => !isAskedAbove(each, subject));
      const severity = severityOf(omissions, validation, kind && !mayBeMutated(project, kind));
      for (const { selection, field, example } of omissions) {
        const read = rule.written.value.slice(selection.start, selection.end);
        yield {
          file: validation.file,
          span: spanInFile(rule.written, selection),
          severity,
          slip: `the rule at ${validation.marker.start}`,
          message:
            `${field.name} is optional, but this rule reads it without has(), so the API server refuses ${typing?.oldSelf ? 'to update ' : ''}a value such as ${sketchOf(example)} with "no such key". ` +
            `Test has(${read}) first, or give the field a default, or make it required.`,
          kind: kind?.name,
          related: remarksOn(field, 'This field is optional and has no default.'),
        };
      }
      if (omissions.length > 0) return;
    }
  }),
};

const DEMANDS_FIELD = /FieldValueRequired|\bmust (?:specify|be (?:set|specified))|\b(?:is|are) required/;

/** Where the rule itself says that the field is needed, the object is refused as meant, only in other words. */
function severityOf(omissions: readonly Omission[], { marker }: Validation, isSeenAsSent = false): Severity {
  if (omissions.some(({ passesAsZero }) => passesAsZero)) return isSeenAsSent ? 'warning' : 'info';
  return DEMANDS_FIELD.test(marker.text) ? 'hint' : 'info';
}

const mutatingWebhooksIn = query(
  (snapshot: Snapshot) => snapshot.search('', 'mutating=true', ({ isGo, isTest }) => isGo && !isTest),
  haveSameItems,
);

/** A mutating webhook runs before the rules do, and may set the field. */
function mayBeMutated({ snapshot }: Project, { name }: KindType): boolean {
  return mutatingWebhooksIn(snapshot).some((file) => file.includes(name));
}

/** A rule further out may see to it that the field is set. */
function isAskedAbove({ selection }: Omission, { parents }: Subject): boolean {
  return parents.some((schema) =>
    schema
      .settingsOf(RULES)
      .some(({ value: { rule } }) => typeof rule === 'string' && testsFor(rule, selection.field.text)),
  );
}

/** Without the fields whose values do not matter. */
function sketchOf(example: Json): string {
  return shown(
    JSON.parse(JSON.stringify(example, (_, value: Json) => (value === UNREAD_JSON ? undefined : value))) as Json,
  );
}
