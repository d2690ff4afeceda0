import { VERSION_NAME } from '../../api/kind-types.js';
import { ExpressionTypes } from '../../go/expression-types.js';
import { memberOf } from '../../go/members.js';
import { dereferenced, underlying, type NamedType, type StructField, type Type } from '../../go/resolved.js';
import type { Project } from '../../go/project.js';
import { withoutComments } from '../../syntax/go/excerpt.js';
import type { Section } from '../../syntax/go/file.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { goFilesWith } from '../go-files.js';
import { inWords, type Finding, type Rule } from '../rule.js';

type Chain = readonly string[];

const conversionFiles = goFilesWith(') ConvertTo(', ') ConvertFrom(', 'func Convert_');

/** A variable and the selectors that follow it, with what is before and after them. */
const USE =
  /(return\s+&?)?(?<![\w.])([A-Za-z_]\w*)((?:\.\w+)*)(\s*(?:, *\w+ *)?:=|\s*[!=]= *nil|\s+\*?[\w.]+ *[,)\n])?/g;

export const conversionDropsField: Rule = {
  code: 'conversion-drops-field',
  summary: 'A hand-written conversion leaves out a field that both versions have.',
  check: conversionFiles.forEach((file, { project }) =>
    file.go.sections
      // One that calls generated code leaves the fields that match to it.
      .filter(
        ({ keyword, name, text }) =>
          keyword === 'func' && /^convert/i.test(name) && !/Convert_/.test(text.slice(text.indexOf('{'))),
      )
      .flatMap((section) => findingsIn(project, file, section)),
  ),
};

function findingsIn(project: Project, file: SourceFile, section: Section): Finding[] {
  const types = new ExpressionTypes(project);
  const uses = [...withoutComments(file.text, section, file.go.comments).source.matchAll(USE)];
  const variables = [...new Set(uses.map(([, , name = '']) => name))].flatMap((name) => {
    const end = section.end - 1;
    const type =
      section.locals.at(name, end) && dereferenced(types.typeOf(file, { kind: 'name', name, start: end, end }));
    return type?.kind === 'named' ? [{ name, type }] : [];
  });
  // The first two variables whose types are one name in two versions.
  const one = variables.find(({ type }) => variables.some((other) => areVersions(type, other.type)));
  const two = one && variables.find(({ type }) => areVersions(one.type, type));
  if (!one || !two) return [];
  const names = variables.filter(({ type }) => type.name === one.type.name).map(({ name }) => name);
  const chains = uses
    .filter(([, returned, name = '', selectors, after]) => names.includes(name) && (selectors || !(returned || after)))
    .map(([, , , selectors = '']) => selectors.split('.').slice(1));
  const dropped = chains.length > 0 ? droppedFrom(one.type, two.type, chains) : [];
  // A field that is named in a comment is left out on purpose, and one that is a literal's key is set.
  const paths = dropped.filter(
    (path) => !new RegExp(String.raw`(?://.*\b${path.at(-1)}\b)|\b${path.at(-1)}:`, 'i').test(section.text),
  );
  if (paths.length === 0) return [];
  const [subject, pronoun] = paths.length > 1 ? ['their values are', 'them'] : ['its value is', 'it'];
  return [
    {
      file,
      span: section.nameSpan,
      severity: 'warning',
      message: `${section.name} does not copy ${inWords(paths.map((path) => path.join('.')))}, which both versions of ${one.type.name} have, so ${subject} lost in conversion. Copy ${pronoun}, or name ${pronoun} in a comment that says why not.`,
    },
  ];
}

function areVersions(one: NamedType, two: NamedType): boolean {
  const isVersioned = ({ file }: NamedType): boolean => VERSION_NAME.test(file.directory.replace(/.*\//, ''));
  return one.name === two.name && one.file.directory !== two.file.directory && (isVersioned(one) || isVersioned(two));
}

function fieldsOf(type: Type): readonly StructField[] {
  const actual = underlying(dereferenced(type));
  return actual.kind === 'struct' ? actual.fields : [];
}

/** The outermost fields of both types that no chain of selectors reaches. A value that is used whole loses nothing. */
function droppedFrom(one: Type, two: Type, chains: readonly Chain[]): Chain[] {
  const firsts = chains.map(([first]) => first);
  const isMethod = (name: string): boolean => [one, two].some((type) => memberOf(type, name)?.kind === 'method');
  if (firsts.some((first) => first === undefined || isMethod(first))) return [];
  const declared = [...fieldsOf(one), ...fieldsOf(two)].map(({ name }) => name);
  const usesPromoted = firsts.some((first = '') => !declared.includes(first));
  return fieldsOf(one).flatMap((field) => {
    const other = fieldsOf(two).find(({ name }) => name === field.name);
    const isSerialised = /^\p{Lu}/u.test(field.name) && [field, other].every((each) => each?.tag('json') !== '-');
    if (!other || !isSerialised || field.name === 'TypeMeta' || (field.embedded && usesPromoted)) return [];
    const inner = chains.filter(([first]) => first === field.name).map((chain) => chain.slice(1));
    if (inner.length > 0) return droppedFrom(field.type, other.type, inner).map((path) => [field.name, ...path]);
    const isEmpty = [field, other].some(
      ({ type }) => underlying(type).kind === 'struct' && fieldsOf(type).length === 0,
    );
    return isEmpty ? [] : [[field.name]];
  });
}
