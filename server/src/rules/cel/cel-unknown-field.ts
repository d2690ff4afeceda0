import { findFunction } from '../../api/cel/functions.js';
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
import type { Location } from '../../workspace/source-file.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { suggestion, unknownNamesIn } from './unknown-names.js';
import { forEachValidation } from './validations.js';

type Fault = Omit<Finding, 'severity'>;
type Properties = ReadonlyMap<string, Property>;

const REFUSED = 'so the API server will refuse the CRD.';
const MOST_LISTED = 8;

export const celUnknownField: Rule = {
  code: 'cel-unknown-field',
  summary: 'A CEL expression or field path names a field or variable that is not there.',
  // Nothing fails over a type that no Kind uses, though it will once one does.
  check: forEachValidation((validation, { project }) =>
    [...inExpressions(project, validation), ...inFieldPaths(project, validation)].map((fault) => ({
      ...fault,
      severity: fault.kind ? 'error' : 'warning',
    })),
  ),
};

function* inExpressions(project: Project, validation: Validation): Iterable<Fault> {
  for (const [name, where] of unknownNamesIn(project, validation)) {
    const { text } = name.word;
    if (name.what === 'field') yield noSuchField(where, text, name.within, fieldsOf(name.within));
    else if (name.what === 'variable') yield { ...where, message: noSuchVariable(text, name.scope) };
    else if (name.what === 'hidden-field') {
      const message = `${text} has no type in the schema, which hides it from CEL, ${REFUSED} Give it a type, or leave it out of the rule.`;
      yield { ...where, message };
    }
  }
}

function noSuchVariable(text: string, scope: Scope): string {
  const [holder] = [...scope].find(([, type]) => fieldOf(type, text)) ?? [];
  const names = [...scope.keys()];
  const advice = holder ? `Write ${holder}.${text}.` : (suggestion(text, names) ?? `There are only ${inWords(names)}.`);
  return `There is no variable ${text}, ${REFUSED} ${advice}`;
}

function noSuchField(where: Location, text: string, within: CelType, properties: Properties): Fault {
  const same = (name: string | undefined): boolean => name?.toLowerCase() === text.toLowerCase();
  const [meant, ...others] = [...properties]
    .filter(([name, { declared }]) => name !== text && (same(name) || same(declared?.field.name.name)))
    .map(([name]) => name);
  const isCertain = meant !== undefined && others.length === 0;
  const advice = isCertain ? `Its name here is ${meant}.` : adviceFor(text, within, [...properties.keys()]);
  const holder = within.name ?? within.schema?.namedTypes[0]?.declaration.name.name ?? 'this value';
  return {
    ...where,
    message: `There is no field ${text} in ${holder}, ${REFUSED} ${advice}`,
    fix: isCertain
      ? { title: `Change to ${meant}`, edits: [{ file: where.file, span: where.span, newText: meant }] }
      : undefined,
  };
}

function adviceFor(text: string, { kind, schema, name }: CelType, names: readonly string[]): string {
  if (schema === VISIBLE_METADATA) return 'Of the metadata, a rule sees only name and generateName.';
  if (schema?.wellKnown === OBJECT_META) return 'A fieldPath cannot go inside the metadata.';
  if (text === name) return `The rule is on ${name}, so that is self. Remove .${text}, or move the rule to the struct.`;
  if (findFunction(text, true)?.receivers?.includes(kind)) return `To call the function, write ${text}().`;
  if (kind === 'list') return 'It is a list, and only its items can have fields.';
  if (names.length === 0)
    return 'Its schema has no fields. To reach the fields beside it, put the rule on their struct.';
  const listed = names.length > MOST_LISTED ? 'Use the JSON name of one of its fields.' : `It has ${inWords(names)}.`;
  return suggestion(text, names) ?? listed;
}

function* inFieldPaths(project: Project, validation: Validation): Iterable<Fault> {
  const { file, fieldPath } = validation;
  const { steps = [], error } = fieldPath ? parseFieldPath(fieldPath.value) : {};
  if (!fieldPath || error) return;
  for (const { self, kind } of subjectsOf(project, validation)) {
    const [step, within] = firstMissing(self, steps) ?? [];
    if (!step || !within) continue;
    const where = { file, span: spanInFile(fieldPath, step), kind: kind?.name };
    yield noSuchField(where, step.text, within, within.schema?.properties ?? new Map());
    break;
  }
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
