// What the Go sources settle of each entry of the reference.
import { posix } from 'node:path';
import { descriptionAt, type CrdNode } from '../../../../api/crd/nodes.js';
import { memoizeRecent } from '../../../../base/memoize.js';
import type { Project } from '../../../../go/project.js';
import { unalias, type Type } from '../../../../go/resolved.js';
import { Types } from '../../../../go/types.js';
import type { DeclaredField } from '../../../../api/schema/index.js';
import { docLinesAbove } from '../../../../syntax/go/comments.js';
import { tagValue } from '../../../../syntax/go/struct-tag.js';
import { valuesInPattern } from '../admitted.js';
import { parameterNameOf, type Parameter } from '../parameter.js';
import { whyRefused } from '../values.js';
import { parsedDefaultOf } from './defaults.js';
import { encodingOf } from './encodings.js';
import { marshalled, type Draft, type Phrase } from './entry.js';
import type { Wording } from './wording.js';

/** Why no reference can be given. */
export class Uncertain extends Error {}

interface Property {
  readonly name: string;
  readonly node: CrdNode;
  readonly declared: DeclaredField;
}

export function draftsOf(project: Project, parameters: Iterable<Parameter>, spec: CrdNode, wording: Wording): Draft[] {
  const properties = new Map<string, Property>();
  for (const [name, node] of spec.properties ?? []) {
    const { declared } = node;
    if (declared) properties.set(parameterNameOf(declared.field), { name, node, declared });
    if (/\.AllOf\b/.test(wording.code) && node.keywords['allOf'] && !node.keywords['enum'] && node.schema.get('enum'))
      throw new Uncertain(`${name} has an Enum on both its field and its type`);
  }
  return [...parameters]
    .filter(({ name }) => properties.has(name) || !wording.unlisted.has(name))
    .map((parameter) => draftOf(project, parameter, properties.get(parameter.name), wording))
    .sort((a, b) => (a.NameConfigFile < b.NameConfigFile ? -1 : 1));
}

function draftOf(project: Project, parameter: Parameter, property: Property | undefined, wording: Wording): Draft {
  const { name, type, isLocal } = parameter;
  if (!parameter.tag.isWellFormed || (parameter.default && whyRefused(parameter, parameter.default)))
    throw new Uncertain(`Felix cannot read the config tag of ${name}`);
  if (!property && !isLocal && !name.startsWith('Debug')) throw new Uncertain(`the parameter ${name} has no field`);
  if (property?.node.unread) throw new Uncertain(`the declaration of ${property.node.unread} is not on disk`);

  const group = groupOf(name, wording);
  const parsedType = reflectedTypeOf(project, parameter);
  const goType = property ? reflectedTypeOf(project, property.declared) : '';
  const copied = { key: `${type} (${parameter.options.join()}) ${parsedType} ${parameter.default}` };
  const [printed, json] = parsedDefaultOf(parameter, parsedType) ?? [copied, copied];
  const { schema, values } = property ? schemaOf(property, goType, wording) : { schema: '', values: null };
  if (property && type === 'oneof' && !values && needsEnum(property.name, wording))
    throw new Uncertain(`Felix's generator refuses ${property.name}, which has a oneof parameter and no Enum`);
  return {
    Group: group.replace(/^[\d ]+/, ''),
    GroupWithSortPrefix: group,
    NameConfigFile: name,
    NameEnvVar: parameter.environmentVariable,
    NameYAML: property?.name ?? '',
    NameGoAPI: property?.declared.field.name.name ?? '',
    StringSchema: encodingOf(project, parameter),
    StringDefault: parameter.default,
    ParsedDefault: printed,
    ParsedDefaultJSON: json,
    ParsedType: parsedType,
    YAMLType: property ? jsonTypeOf(property.node) : '',
    YAMLSchema: wording.overrides.get(goType) ?? schema,
    YAMLEnumValues: values,
    YAMLDefault: property ? yamlDefaultOf(parameter, { parsedType, goType, values }, wording) : '',
    Required: parameter.isRequired,
    OnParseFailure: parameter.exitsIfInvalid ? 'Exit' : 'ReplaceWithDefault',
    AllowedConfigSources: isLocal ? 'LocalOnly' : 'All',
    Description: property
      ? sentenceOf(property.declared.field.name.name, inParagraphs(descriptionAt(property.node), wording))
      : isLocal
        ? sentenceOf(name, commentOn(parameter))
        : { key: `for debugging ${/\.Description = (".*Not exposed.*")/.exec(wording.code)?.[1]}` },
    UserEditable: true,
    GoType: goType,
  };
}

function needsEnum(jsonName: string, { code }: Wording): boolean {
  return /HasPrefix\(\w+\.StringSchema, "One of:"\)/.test(code) && !code.includes(`"${jsonName}"`);
}

/** The generator tries the patterns in no fixed order. */
function groupOf(name: string, { groups, otherGroup }: Wording): string {
  const matches = (pattern: string): boolean => {
    try {
      return new RegExp(pattern).test(name);
    } catch {
      throw new Uncertain(`the pattern ${pattern} of a group cannot be read`);
    }
  };
  const [title = otherGroup, other] = new Set(
    groups.filter(({ pattern }) => matches(pattern)).map((each) => each.title),
  );
  if (title === undefined || other) throw new Uncertain(`${name} does not belong to exactly one group`);
  return title;
}

/** As `reflect` prints it: with the package's own name, whatever it is imported as. */
function reflectedTypeOf(project: Project, { file, field }: DeclaredField): string {
  const print = (written: Type, depth = 0): string => {
    const type = depth < 10 ? unalias(written) : undefined;
    const part = (element: Type): string => print(element, depth + 1);
    if (type?.kind === 'basic') return type.name === 'byte' ? 'uint8' : type.name === 'rune' ? 'int32' : type.name;
    if (type?.kind === 'pointer') return `*${part(type.element)}`;
    if (type?.kind === 'slice') return `[]${part(type.element)}`;
    if (type?.kind === 'map') return `map[${part(type.key)}]${part(type.element)}`;
    if (type?.kind === 'named' && type.typeArguments.length === 0)
      return `${project.packageOf(type.file).name}.${type.name}`;
    if (type?.kind === 'unknown' && type.importPath) return `${posix.basename(type.importPath)}.${type.name}`;
    throw new Uncertain(`the type of ${field.name.name} cannot be read`);
  };
  return print(new Types(project).resolve(file, field.type));
}

function jsonTypeOf({ keywords }: CrdNode): string {
  const { type, anyOf = [] } = keywords as { type?: string; anyOf?: { type?: string }[] };
  return type ?? anyOf.flatMap((each) => each.type ?? []).join(' or ');
}

const sentencesIn = memoizeRecent(
  (code: string) => code.match(/^\w+ = (fmt\.Sprintf\()?"(One of|String).*/gm)?.join(),
  4,
);

function schemaOf(
  { node, declared }: Property,
  goType: string,
  { clauses, code }: Wording,
): { schema: string | Phrase; values: string[] | null } {
  const { pattern = '', enum: constants = [] } = node.keywords as { pattern?: string; enum?: unknown[] };
  // The key has the generator's sentences, so that a change to them is not missed.
  const sentences = sentencesIn(code);
  const oneOf = (words: string[]): Phrase => ({ key: `one of ${sentences}`, varying: words.join(', ') });
  if (constants.length > 0) {
    // Earlier releases print a string without its quotes.
    const print = /Sprintf\(.*\.Raw\)/.test(code) ? marshalled : String;
    const values = constants.map((each) => `\`${print(each)}\``).sort();
    return { schema: oneOf(values), values };
  }
  const strings = clauses.get(goType)?.find((clause) => !clause.code.includes('YAMLDefault'))?.strings;
  if (strings?.length) {
    // Pairs of a word of the validate tag and its sentence, and then the sentence for any other.
    const checks = tagValue(declared.field, 'validate') ?? '';
    const at = strings.findIndex((word, index) => index % 2 === 0 && checks.includes(word));
    return { schema: (at < 0 ? undefined : strings[at + 1]) ?? strings.at(-1) ?? '', values: null };
  }
  if (!strings && !pattern) return { schema: '', values: null };
  if (pattern === '' || pattern === '^.*') return { schema: { key: `any string ${sentences}` }, values: null };
  const values = valuesInPattern(pattern)?.sort();
  return values
    ? { schema: oneOf(values.map((value) => `\`${value}\``)), values }
    : { schema: { key: `pattern ${sentences}`, varying: `\`${pattern}\`` }, values: null };
}

function yamlDefaultOf(
  parameter: Parameter,
  { parsedType, goType, values }: { parsedType: string; goType: string; values: readonly string[] | null },
  { clauses }: Wording,
): Draft['YAMLDefault'] {
  const clause = [parameter.name, parsedType]
    .flatMap((label) => clauses.get(label) ?? [])
    .find(({ code }) => code.includes('.YAMLDefault = '));
  const onlyFor = clause && /\.GoType == "([^"]+)"/.exec(clause.code)?.[1];
  const source = clause && /\.YAMLDefault = \w+\.(\w+)/.exec(clause.code)?.[1];
  if (!clause || (onlyFor && onlyFor !== goType)) return '';
  if (source === 'ParsedDefault' || source === 'ParsedDefaultJSON') return { copyOf: source };
  if (source !== 'StringDefault') throw new Uncertain(`the default of ${parameter.name} in YAML cannot be worked out`);
  return values?.find((value) => value.toLowerCase() === parameter.default.toLowerCase()) || parameter.default;
}

/** Earlier releases make a paragraph of each line. */
function inParagraphs(description: string, { code }: Wording): string {
  return /\.Description, true\)/.test(code) ? description.replace(/\s*\n\s*/g, '\n\n') : description;
}

/** As Go's `CommentGroup.Text` gives it. */
function commentOn({ file, field }: Parameter): string {
  return docLinesAbove(file.go, field.start)
    .filter((line) => !/^(line |extern |export |[a-z0-9]+:[a-z0-9])/.test(line))
    .map((line) => line.replace(/^ /, '').trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}

/** The reference drops the field's name and the documented default, and makes a sentence of the rest. */
function sentenceOf(name: string, comment: string): string {
  const whole = comment.trim();
  if (whole === '') return '';
  const text = (whole.startsWith(name) ? whole.slice(name.length) : whole)
    .replace(/^\s*[,:]*\s*(is )?/, '')
    .replace(/\[default[^\]]+\]/gi, '')
    .replace(/ +/g, ' ')
    .trim();
  // The generator fails on an empty text, and garbles a first letter of several bytes.
  if (!/^[ -~]/.test(text)) throw new Uncertain(`the comment on ${name} does not start with a plain word`);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/([.!?]|\.\))$/.test(text) ? '' : '.');
}
