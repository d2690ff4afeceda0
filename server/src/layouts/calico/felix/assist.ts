// Hover and completion in the `config` tag of one of Felix's parameters.
import { touches } from '../../../base/span.js';
import type { Project } from '../../../go/project.js';
import { indexOf } from '../../../layers/index.js';
import { admittedBy, valuesOf } from './admitted.js';
import { CONFIG_TAG, parseConfigTag, type ConfigTag } from './config-tag.js';
import { inApiTerms } from './documented.js';
import { parameterNameOf, parametersOf } from './parameter.js';
import { FLAGS, PARAMETER_TYPES, parsersIn } from './parameter-types.js';
import { felixSitesIn } from './sites.js';
import type { DeclaredField } from '../../../api/schema/index.js';
import { spanOf } from '../../../syntax/markers/source.js';
import type { Source } from '../../../syntax/markers/types.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { meaningOf, type Choices, type Hover, type LinkTo, type Suggestion } from '../../../features/assistance.js';
import { code, link, paragraphs } from '../../../features/markdown.js';
import type { TagAssistant } from '../../../features/tags/assist.js';
import type { TagCursor } from '../../../features/tags/at.js';

/** Other libraries have a tag of this name, but none of this form. */
const FELIX_FORM = new RegExp(String.raw`\b${CONFIG_TAG}:"[\w*-]+(\([^)"]*\))?;`);

export const configTag: TagAssistant = { key: CONFIG_TAG, choices: configChoices, hover: configHover };

function configTagAt(file: SourceFile, { key, parts }: TagCursor): ConfigTag | undefined {
  if (!FELIX_FORM.test(file.go.sectionAt(key.offset)?.text ?? '')) return undefined;
  return parseConfigTag({ text: parts.map(({ text }) => text).join(), offset: parts[0]?.offset ?? key.offset });
}

function configChoices(project: Project, file: SourceFile, cursor: TagCursor, offset: number): Choices | undefined {
  const tag = cursor.index >= 0 ? configTagAt(file, cursor) : undefined;
  if (!tag) return undefined;
  const isHere = (part: Source | undefined): boolean => !!part && touches(spanOf(part), offset);
  const among = (parts: readonly Source[], suggestions: () => Suggestion[]): Choices | undefined => {
    const word = parts.find(isHere);
    const others = parts.filter((part) => part !== word).map(({ text }) => text.toLowerCase());
    return word && { word, suggestions: suggestions().filter(({ label }) => !others.includes(label.toLowerCase())) };
  };
  return (
    among([tag.type], () => types(project, file)) ??
    among(tag.options, () =>
      tag.type.text === 'oneof'
        ? valuesInApi(project, file, cursor)
        : described(PARAMETER_TYPES.get(tag.type.text)?.options ?? {}),
    ) ??
    among(tag.default ? [tag.default] : [], () => defaults(tag)) ??
    among(tag.flags, () => described(FLAGS))
  );
}

function configHover(
  project: Project,
  file: SourceFile,
  cursor: TagCursor,
  offset: number,
  linkTo: LinkTo,
): Hover | undefined {
  if (!configTagAt(file, cursor)) return undefined;
  const choices = configChoices(project, file, cursor, offset);
  const site = felixSitesIn(indexOf(project.snapshot)).find(({ struct }) => struct.file === file);
  const parameter = site && parametersOf(site.struct).get(cursor.fieldName.toLowerCase());
  const field = fieldFor(project, file, cursor);
  const name = field?.field.name;
  return {
    span: spanOf(choices?.word.text ? choices.word : cursor.key),
    markdown: paragraphs(
      choices && meaningOf(choices, linkTo),
      `${code(CONFIG_TAG)} tag: how the parameter is read, as ${code('type(options);default;flags')}.`,
      parameter &&
        [
          `Default ${code(inApiTerms(parameter, parameter.default))}`,
          code(parameter.environmentVariable),
          field && name ? `set by ${link(name.name, linkTo({ file: field.file, span: name }))}` : 'no field in the API',
        ].join(' · '),
    ),
  };
}

function described(meanings: Readonly<Record<string, string>>): Suggestion[] {
  return Object.entries(meanings).map(([label, documentation]) => ({ label, kind: 'value', documentation }));
}

/** Those that the package itself has, where its list is found. */
function types(project: Project, file: SourceFile): Suggestion[] {
  const parsers = parsersIn(project.packageOf(file));
  return [...(parsers.size > 0 ? parsers : PARAMETER_TYPES).keys()].map((label) => {
    const { goType, meaning } = PARAMETER_TYPES.get(label) ?? {};
    return { label, kind: 'value', detail: goType, documentation: meaning, declaredAt: parsers.get(label) };
  });
}

function defaults({ type, options }: ConfigTag): Suggestion[] {
  const words =
    type.text === 'oneof' ? options.map(({ text }) => text) : type.text.endsWith('bool') ? ['true', 'false'] : [];
  return words.map((label) => ({ label, kind: 'value', documentation: 'The default.' }));
}

/** By name, since a parameter whose tag is still empty is no parameter yet. */
function fieldFor(project: Project, file: SourceFile, { fieldName }: TagCursor): DeclaredField | undefined {
  return felixSitesIn(indexOf(project.snapshot))
    .flatMap(({ struct, links }) => (struct.file === file ? links : []))
    .find(({ field }) => parameterNameOf(field.field).toLowerCase() === fieldName.toLowerCase())?.field;
}

function valuesInApi(project: Project, file: SourceFile, cursor: TagCursor): Suggestion[] {
  const field = fieldFor(project, file, cursor);
  const values = field && valuesOf(field, admittedBy(project, field).schema)?.values;
  return (values ?? []).map((label) => ({ label, kind: 'value', detail: 'a value of the field in the API' }));
}
