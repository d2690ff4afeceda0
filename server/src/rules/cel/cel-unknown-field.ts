import { findFunction, isMethodOf } from '../../api/cel/functions.js';
import {
  celTypeOfProperty,
  elementOf,
  fieldOf,
  fieldsOf,
  VISIBLE_METADATA,
  type CelType,
} from '../../api/cel/types.js';
import type { Scope } from '../../api/cel/typing.js';
import { subjectsOf, type Validation } from '../../api/cel/validations.js';
import type { Project } from '../../go/project.js';
import { OBJECT_META, type Property } from '../../api/schema/index.js';
import type { Word } from '../../syntax/cel/ast.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import { parseFieldPath } from '../../syntax/cel/field-path.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { allOf, mapFindings } from '../units.js';
import { refusal } from './cel-syntax.js';
import { onMarkers, placed, REFUSED, suggestion, type CelFault, type TypedExpression } from './check.js';
import { forEachValidation } from './validations.js';

type Properties = ReadonlyMap<string, Property>;

const MOST_LISTED = 8;

export const celUnknownField: Rule = {
  code: 'cel-unknown-field',
  summary: 'A CEL expression or field path names a field or variable that is not there.',
  // Nothing fails over a type that no Kind uses, though it will once one does.
  check: mapFindings(
    allOf(
      onMarkers(unknownFields),
      forEachValidation((validation, { project }) => inFieldPath(project, validation)),
    ),
    (finding) => (finding.kind ? finding : { ...finding, severity: 'warning' }),
  ),
};

export function* unknownFields({ typing }: TypedExpression): Iterable<CelFault> {
  for (const name of typing.unknownNames) {
    const { word: span } = name;
    if (name.what === 'field') yield noSuchField(span, name.within, fieldsOf(name.within));
    else if (name.what === 'variable')
      yield { span, severity: 'error', message: noSuchVariable(span.text, name.scope) };
    else if (name.what === 'hidden-field') {
      const message = `${span.text} has no type in the schema, which hides it from CEL, ${REFUSED}. Give it a type, or leave it out of the rule.`;
      yield { span, severity: 'error', message };
    }
  }
}

function noSuchVariable(text: string, scope: Scope): string {
  const [holder] = [...scope].find(([, type]) => fieldOf(type, text)) ?? [];
  const names = [...scope.keys()];
  const advice = holder ? `Write ${holder}.${text}.` : (suggestion(text, names) ?? `There are only ${inWords(names)}.`);
  return `There is no variable ${text}, ${REFUSED}. ${advice}`;
}

function noSuchField(word: Word, within: CelType, properties: Properties): CelFault {
  const { text } = word;
  const same = (name: string | undefined): boolean => name?.toLowerCase() === text.toLowerCase();
  const [meant, ...others] = [...properties]
    .filter(([name, { declared }]) => name !== text && (same(name) || same(declared?.field.name.name)))
    .map(([name]) => name);
  const isCertain = meant !== undefined && others.length === 0;
  const advice = isCertain ? `Its name here is ${meant}.` : adviceFor(text, within, [...properties.keys()]);
  const holder = within.name ?? within.schema?.namedTypes[0]?.declaration.name.name ?? 'this value';
  return {
    span: word,
    severity: 'error',
    message: `There is no field ${text} in ${holder}, ${REFUSED}. ${advice}`,
    replacement: isCertain ? meant : undefined,
  };
}

function adviceFor(text: string, { kind, schema, name }: CelType, names: readonly string[]): string {
  if (schema === VISIBLE_METADATA) return 'A rule can read only metadata.name and metadata.generateName.';
  if (schema?.wellKnown === OBJECT_META) return 'A fieldPath cannot go inside the metadata.';
  if (text === name) return `The rule is on ${name}, so that is self. Remove .${text}, or move the rule to the struct.`;
  const method = findFunction(text, true);
  if (method && isMethodOf(method, kind)) return `To call the function, write ${text}().`;
  if (kind === 'list') return 'It is a list, and only its items can have fields.';
  if (names.length === 0)
    return 'Its schema has no fields. To reach the fields beside it, put the rule on their struct.';
  const listed = names.length > MOST_LISTED ? 'Use the JSON name of one of its fields.' : `It has ${inWords(names)}.`;
  return suggestion(text, names) ?? listed;
}

function inFieldPath(project: Project, validation: Validation): Finding[] {
  const { file, fieldPath } = validation;
  if (!fieldPath || parseFieldPath(fieldPath.value).error) return [];
  for (const { self, kind } of subjectsOf(project, validation)) {
    const fault = fieldPathFault(fieldPath.value, self);
    if (fault) return [placed(fault, { file, span: spanInFile(fieldPath, fault.span), kind: kind?.name })];
  }
  return [];
}

export function fieldPathFault(fieldPath: string, self: CelType): CelFault | undefined {
  const { steps, error } = parseFieldPath(fieldPath);
  if (error) return { span: error, ...refusal('fieldPath', error.message) };
  const [step, within] = firstMissing(self, steps) ?? [];
  return step && within && noSuchField(step, within, within.schema?.properties ?? new Map());
}

/** A path is followed in the schema as it is written: names are not escaped, and no metadata is supplied. */
function firstMissing(self: CelType, steps: readonly Word[]): [Word, CelType] | undefined {
  let within = self;
  for (const [index, step] of steps.entries()) {
    const { schema } = within;
    const isOwnMetadata = index === 1 && self.isResource && !self.name && schema?.wellKnown === OBJECT_META;
    if (!schema || (within.kind === 'unknown' && !isOwnMetadata)) return undefined;
    const property = schema.properties?.get(step.text);
    if (property) within = celTypeOfProperty(property);
    else if (schema.values) within = elementOf(within);
    else return schema.members?.complete === false ? undefined : [step, within];
  }
  return undefined;
}
