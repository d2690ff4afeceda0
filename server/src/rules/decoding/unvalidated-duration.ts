import { markersIn } from '../../api/markers.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import type { Field } from '../../syntax/go/ast.js';
import { apiStructsOf } from '../tags/api-structs.js';
import { fieldRule, innermostName, innermostSchema } from './field-rule.js';
import { BREAKS_LISTS, isUnguarded, V, whereToAdd } from './undecodable.js';

const CHECKS_TEXT = /^kubebuilder:validation:(?:items:)?(?:Pattern|Format|Enum|XValidation)$/;
const MIN_FIELDS_OF_A_CONVENTION = 3;

function isDuration({ type }: Field): boolean {
  return innermostName(type) === 'Duration';
}

/** A project with several durations and a check on none has that for its convention. */
const checksNoDuration = memoizeWeakly((project: Project): boolean => {
  const durations = apiStructsOf(project).flatMap(({ file, fields }) =>
    fields.filter(isDuration).map((field) => markersIn(file).on(field, 'controllerGen')),
  );
  return durations.length >= MIN_FIELDS_OF_A_CONVENTION && !durations.flat().some(({ name }) => CHECKS_TEXT.test(name));
});

export const unvalidatedDuration = fieldRule(
  'unvalidated-duration',
  'A metav1.Duration field accepts any string, also one that Go cannot parse.',
  isDuration,
  (api) => {
    const schema = innermostSchema(api.schema, api.field.type);
    if (!schema.wellKnown?.endsWith('/meta/v1.Duration') || schema.type !== 'string') return undefined;
    if ((['pattern', 'enum', 'format'] as const).some((keyword) => schema.get(keyword) !== undefined)) return undefined;
    if (!isUnguarded(api, schema)) return undefined;
    return {
      severity: checksNoDuration(api.project) ? 'info' : 'warning',
      slip: whereToAdd(api, schema),
      message: `The API server accepts any string in ${api.name}, even one that Go cannot parse, such as "1d". ${BREAKS_LISTS} ${whereToAdd(api, schema)} ${V}Type=string and ${V}Pattern=\`^(0|([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+)$\`.`,
    };
  },
);
