import { structValidators } from '../layers/validator.js';
import type { CalicoRegistry } from '../registry.js';
import type { Kind } from '../../../layers/layer.js';
import { fieldsOf } from '../../../api/kind-types.js';
import { markersIn, type Marker } from '../../../api/markers.js';
import { nameLocation, type DeclaredType } from '../../../go/package.js';
import type { Project } from '../../../go/project.js';
import { typeMarkers } from '../../../api/type-markers.js';
import { namedTypesIn } from '../../../go/types.js';
import type { Field, TypeDeclaration } from '../../../syntax/go/ast.js';
import { tagValue } from '../../../syntax/go/struct-tag.js';
import { inWords, type Rule } from '../../../rules/rule.js';
import { allOf, forEachOf } from '../../../rules/units.js';
import { inCalico } from './in-calico.js';
import { memoizeWeakly } from '../../../base/memoize.js';

const SKIPPED = 'is skipped for clients that write projectcalico.org/v3 CRDs directly';

function isConstraint({ name }: Marker): boolean {
  return /^kubebuilder:validation:(?!Optional|Required|Type)/.test(name);
}

/** Each struct that goes into a v3 CRD, with the first Kind that it is part of. */
const structsInCrds = memoizeWeakly((registry: CalicoRegistry) => {
  const found = new Map<TypeDeclaration, DeclaredType & { kind: Kind }>();
  const visit = (type: DeclaredType, kind: Kind): void => {
    if (found.has(type.declaration) || type.file.directory !== kind.type.file.directory) return;
    found.set(type.declaration, { file: type.file, declaration: type.declaration, kind });
    for (const field of fieldsOf(type.declaration)) {
      for (const part of namedTypesIn(registry.project, { file: type.file, node: field.type })) visit(part, kind);
    }
  };
  for (const kind of registry.kinds) if (registry.yieldsCrd(kind)) visit(kind.type, kind);
  return found;
});

function isCheckedOnlyByTag(project: Project, type: DeclaredType, field: Field): boolean {
  const checks = tagValue(field, 'validate')
    ?.split(',')
    .filter((check) => !/^(omitempty|omitnil|dive|required|-|)$/.test(check));
  if (!checks?.length) return false;
  const markers = [
    ...markersIn(type.file).on(field, 'controllerGen'),
    ...namedTypesIn(project, { file: type.file, node: field.type }).flatMap((each) =>
      typeMarkers(each, 'controllerGen'),
    ),
    ...typeMarkers(type, 'controllerGen').filter(({ text }) =>
      text.includes(`self.${tagValue(field, 'json')?.split(',')[0]}`),
    ),
  ];
  return !markers.some(isConstraint);
}

const validators = forEachOf(inCalico(structValidators), function* ({ file, call, type, registry }, { project }) {
  const kind = structsInCrds(registry).get(type.declaration)?.kind;
  // A validator of the whole Kind is mostly about its Spec.
  const spec =
    type.declaration === kind?.type.declaration && kind.type.spec
      ? namedTypesIn(project, { file: type.file, node: kind.type.spec.type })
      : [];
  if (!kind || [type, ...spec].some((each) => typeMarkers(each, 'controllerGen').some(isConstraint))) return;
  const { name } = type.declaration.name;
  const message = `${name} has a Go struct validator but no validation marker of its own, so that check ${SKIPPED}. Where possible, repeat the check in +kubebuilder:validation:XValidation rules.`;
  yield {
    file,
    span: call,
    kind: kind.name,
    severity: 'hint',
    message,
    related: [{ ...nameLocation(type), message: 'The markers go here.' }],
  };
});

const tags = forEachOf(
  inCalico((registry) => [...structsInCrds(registry).values()]),
  function* (type, { project }) {
    const fields = fieldsOf(type.declaration).filter((field) => isCheckedOnlyByTag(project, type, field));
    if (fields.length === 0) return;
    const names = fields.map((field) => field.name.name);
    const listed = inWords(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);
    const message = `In ${type.declaration.name.name}, only a validate tag checks ${listed}, and that check ${SKIPPED}. Where possible, repeat the check in +kubebuilder:validation markers.`;
    const related =
      fields.length > 1
        ? fields.map((field) => ({
            file: type.file,
            span: field.name,
            message: `validate:"${tagValue(field, 'validate')}"`,
          }))
        : [];
    yield {
      file: type.file,
      span: fields[0]?.name ?? type.declaration.name,
      kind: type.kind.name,
      severity: 'hint',
      message,
      related,
    };
  },
);

export const goOnlyValidation: Rule = {
  code: 'go-only-validation',
  summary: 'Validation lives only in the Go validator, which v3 CRDs bypass.',
  check: allOf(validators, tags),
};
