// Adds the values of an enum in all their places: the constants, the Enum or pattern, the validate tag and the oneof.
import type { DeclaredField, Schema } from '../../../../api/schema/index.js';
import { isInDependency } from '../../../../api/dependencies.js';
import { lineAround } from '../../../../base/span.js';
import type { TextEdit } from '../../../../edit/text-edit.js';
import { constantsOf, type TypedConstant } from '../../../../go/constants.js';
import type { Project } from '../../../../go/project.js';
import { inWords, type Fix } from '../../../../rules/rule.js';
import { tagParts } from '../../../../rules/tags/tag-parts.js';
import { spanOf } from '../../../../syntax/markers/source.js';
import { valuesOf } from '../admitted.js';
import type { Parameter } from '../parameter.js';
import { optionFor } from '../values.js';
import { insertion, lineApart } from './lines.js';

/** The values are spelt as in the API. */
export function newValues(
  project: Project,
  { field, parameter, schema }: { field: DeclaredField; parameter: Parameter; schema: Schema },
  values: readonly string[],
): Fix | undefined {
  const { values: present = [], setting } = valuesOf(field, schema) ?? {};
  const lackingFrom = (list: readonly string[]): string[] => values.filter((value) => !list.includes(value));
  const appended = (file: TextEdit['file'], offset: number, separator: string, added: string[]): TextEdit[] =>
    added.length > 0 ? [insertion(file, offset, added.map((value) => separator + value).join(''))] : [];
  const lastOption = parameter.tag.options.at(-1);
  if (!lastOption || !values.every((value) => /^[a-z][\w-]*$/i.test(value))) return undefined;

  const options = values.filter((value) => !optionFor(parameter, value)).map(spellingLike(parameter, present));
  const edits = appended(parameter.file, spanOf(lastOption).end, ',', options);

  const check = tagParts(field.file, field.field, 'validate').find(({ text }) => /^oneof=[^|]*$/.test(text));
  if (check && check.span !== field.field.tag)
    edits.push(...appended(field.file, check.span.end, ' ', lackingFrom(check.text.split(/[= ']/))));

  if (setting && lackingFrom(present).length > 0) {
    const { file, marker } = setting.origin ?? {};
    if (!file || !marker?.value || isInDependency(file)) return undefined;
    const written = file.text.slice(marker.value.start, marker.value.end);
    const [separator, end] =
      setting.keyword === 'pattern'
        ? ['|', written.lastIndexOf(')')]
        : written.startsWith('{')
          ? [',', written.lastIndexOf('}')]
          : [';', written.length];
    edits.push(...appended(file, marker.value.start + end, separator, lackingFrom(present)));
  }

  const [type] = schema.namedTypes;
  const constants = type && !isInDependency(type.file) ? constantsOf(project, type) : [];
  const unnamed = lackingFrom(constants.map(({ value }) => String(value)));
  if (type) edits.push(...newConstants(project, constants, type.declaration.name.name, unnamed));
  return { title: `Add ${inWords(values)} everywhere`, edits };
}

/** Felix's code compares with the option as the tag spells it, which may be all in one case. */
function spellingLike(parameter: Parameter, values: readonly string[]): (value: string) => string {
  const shared = values.filter((value) => optionFor(parameter, value));
  const spellings = [(v: string) => v, (v: string) => v.toUpperCase(), (v: string) => v.toLowerCase()];
  return spellings.find((spell) => shared.every((value) => optionFor(parameter, value) === spell(value))) ?? String;
}

function newConstants(project: Project, constants: TypedConstant[], typeName: string, values: string[]): TextEdit[] {
  const last = constants.at(-1);
  if (!last) return [];
  const { file, declaration } = last;
  const inName = (value: string): string => value.replace(/(?:^|[-_])(.)/g, (_, first: string) => first.toUpperCase());
  const prefixes = constants.flatMap(({ declaration: { name }, value }) => {
    const suffix = inName(String(value));
    return name.name.toLowerCase().endsWith(suffix.toLowerCase()) ? name.name.slice(0, -suffix.length) : [];
  });
  const added = values
    .map((value) => ({ name: (prefixes.at(-1) ?? typeName) + inName(value), value }))
    .filter(({ name }) => !project.packageOf(file).declared(name));
  const section = file.go.sectionAt(declaration.start);
  if (added.length === 0 || !section) return [];
  const linesOf = (width: number): string[] =>
    added.map(({ name, value }) => `${name.padEnd(width)} ${typeName} = "${value}"`);
  if (section.name)
    return [
      insertion(
        file,
        lineEndOf(last),
        linesOf(0)
          .map((line) => `\nconst ${line}`)
          .join(''),
      ),
    ];

  // Lines with nothing but this type's constants can be aligned again without gofmt.
  const lines = section.text.split(/\r?\n/).slice(1, -1);
  const isPlain = lines.length === constants.length && lines.every((line) => /^\t\w+ +\w+ = "[^"]*"$/.test(line));
  const names = [
    ...added.map(({ name }) => name),
    ...(isPlain ? constants.map((each) => each.declaration.name.name) : []),
  ];
  const width = Math.max(...names.map(({ length }) => length));
  if (!isPlain) return [lineApart(file, section, declaration.name, linesOf(width).join('\n\t')) ?? []].flat();
  const padded = constants.flatMap(({ declaration: { name, type } }) => {
    const newText = ' '.repeat(width + 1 - name.name.length);
    return type && type.start - name.end !== newText.length
      ? { file, span: { start: name.end, end: type.start }, newText }
      : [];
  });
  return [
    ...padded,
    insertion(
      file,
      lineEndOf(last),
      linesOf(width)
        .map((line) => `\n\t${line}`)
        .join(''),
    ),
  ];
}

function lineEndOf({ file: { text }, declaration }: TypedConstant): number {
  const { end } = lineAround(text, declaration.end);
  return text[end - 1] === '\r' ? end - 1 : end;
}
