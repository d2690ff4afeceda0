// Writes the parameter for a field, from its type, its markers and its documented default.
import type { DeclaredField } from '../../../../api/schema/index.js';
import type { TextEdit } from '../../../../edit/text-edit.js';
import type { Project } from '../../../../go/project.js';
import type { Fix } from '../../../../rules/rule.js';
import type { Node } from '../../../../syntax/go/ast.js';
import { docLinesAbove } from '../../../../syntax/go/comments.js';
import { tagValue } from '../../../../syntax/go/struct-tag.js';
import { admittedBy, documentedDefaultOf, rangeOf, unitOf, valuesOf, type Admitted } from '../admitted.js';
import { CONFIG_TAG } from '../config-tag.js';
import { asDefault } from '../documented.js';
import { hasCommaInRange, NAME_TAG, parameterNameOf, type Parameter } from '../parameter.js';
import { PARAMETER_TYPES, parsersIn } from '../parameter-types.js';
import { parityTestOf } from '../parity-test.js';
import type { FelixSite } from '../sites.js';
import { whyRefused, type Parser } from '../values.js';
import { insertion, lineApart, settingTag } from './lines.js';

type Shape = Parser & { readonly goType: string };

export function newParameter(site: FelixSite, field: DeclaredField): Fix | undefined {
  const { project } = site.registry;
  const { file, declaration } = site.struct;
  const name = parameterNameOf(field.field);
  const admitted = admittedBy(project, field);
  const shape = shapeOf(project, site, field, admitted);
  const known = parsersIn(project.packageOf(file));
  const struct = declaration.type;
  if (!shape || (known.size > 0 && !known.has(shape.type)) || struct.kind !== 'struct') return undefined;
  if (!/^\p{Lu}[\p{L}\d_]*$/u.test(name) || struct.fields.some((each) => each.name.name === name)) return undefined;
  if (project.packageOf(file).method(declaration.name.name, name)) return undefined;

  const [min, max = ''] = shape.options[0]?.split(':') ?? [];
  const written = shape.type === 'int' && min !== undefined && hasCommaInRange(file) ? [min, max] : shape.options;
  const options = written.length > 0 ? `(${written.join()})` : '';
  const tag = `${CONFIG_TAG}:${JSON.stringify(`${shape.type}${options};${defaultOf(shape, field, admitted)}`)}`;
  const earlier = site.links.filter((link) => link.parameter && link.field.field.start < field.field.start).at(-1);
  const neighbour = earlier?.parameter ?? site.links.find((link) => link.parameter)?.parameter;
  const line = neighbour && lineApart(file, struct, neighbour.field, `${name} ${shape.goType} \`${tag}\``);
  if (!line) return undefined;
  const needsTime = shape.goType.includes('time.') && !file.go.imports.some(({ path }) => path === 'time');
  const imports = needsTime ? [insertion(file, file.go.packageClause?.end ?? 0, '\n\nimport "time"')] : [];
  return { title: `Add the parameter ${name}`, edits: [...imports, line, ...inParityTest(site, field, name)] };
}

/** For a field that was renamed. Felix's code and its users' environment variables then stay as they are. */
export function keptParameter(site: FelixSite, field: DeclaredField, { name }: Parameter): Fix | undefined {
  const edit = settingTag(field, NAME_TAG, name);
  return edit && { title: `Keep the parameter ${name}`, edits: [edit, ...inParityTest(site, field, name)] };
}

function shapeOf(project: Project, site: FelixSite, field: DeclaredField, admitted: Admitted): Shape | undefined {
  const { schema, sent } = admitted;
  const of = (type: string, options: readonly string[] = []): Shape => ({
    type,
    options,
    goType: PARAMETER_TYPES.get(type)?.goType ?? 'string',
  });
  if (sent === 'boolean') return of('bool');
  if (sent === 'number') return of('float');
  if (sent === 'duration') return of(unitOf(field));
  if (sent === 'integer') {
    const { min, max } = rangeOf(field, schema);
    const bounds = [min, max].map((bound) => (Number.isSafeInteger(bound) ? bound : ''));
    return of('int', bounds.join('') === '' ? [] : [bounds.join(':').replace(/:$/, '')]);
  }
  const values = sent === 'string' ? valuesOf(field, schema)?.values : undefined;
  if (values?.length && values.every((value) => /^[^\s,;()`]+$/.test(value))) return of('oneof', values);
  // Any other struct is sent by a converter, which is a person's to write.
  const isPrinted = (schema.items ?? schema).get('x-kubernetes-int-or-string') === true;
  if (!sent && !isPrinted) return undefined;
  const plain =
    sent === 'list' ? 'string-slice' : sent === 'map' ? 'keyvaluelist' : schema.items ? undefined : 'string';
  return likeSibling(project, site, field, admitted) ?? (plain && of(plain));
}

/** The parameter of the fields that have the same type and the same checks, if all of those agree. */
function likeSibling(project: Project, site: FelixSite, field: DeclaredField, { sent }: Admitted): Shape | undefined {
  const textOf = ({ file }: DeclaredField, node: Node): string => file.text.slice(node.start, node.end);
  const checksOf = (each: DeclaredField): string =>
    (tagValue(each.field, 'validate') ?? '').replace(/\bomitempty,?/, '') +
    (admittedBy(project, each).schema.get('pattern') ?? '');
  const keyOf = (each: DeclaredField): string => `${textOf(each, each.field.type).replace('*', '')} ${checksOf(each)}`;
  if (sent && checksOf(field) === '') return undefined;
  const [first, ...others] = site.links.flatMap((link) => (keyOf(link.field) === keyOf(field) && link.parameter) || []);
  if (!first || others.some(({ type }) => type !== first.type)) return undefined;
  const options = first.type === 'regexp' ? ['nil-on-empty'] : [];
  return { type: first.type, options, goType: textOf(first, first.field.type) };
}

function defaultOf(shape: Shape, field: DeclaredField, { schema }: Admitted): string {
  const marked = schema.get('default');
  const prose = docLinesAbove(field.file.go, field.field.start).join(' ');
  const inProse = /\bdefaults?(?: value)?(?: is| to|:) +["`]?([\w.]*\w)/i.exec(prose)?.[1];
  const documented =
    (typeof marked === 'object' ? undefined : marked?.toString()) ??
    documentedDefaultOf(field)?.text ??
    // In a sentence, only a word that the type restricts is known for a value.
    (inProse && whyRefused(shape, '?') ? inProse : undefined);
  const text = documented && asDefault(shape, documented);
  if (text && !/[;`]/.test(text) && !whyRefused(shape, text)) return text;
  return shape.type === 'bool' ? 'false' : '';
}

/** Felix's test has its own table of the fields whose parameter has another name. */
function inParityTest(site: FelixSite, { field }: DeclaredField, name: string): TextEdit[] {
  const { file, renamed } = (name !== field.name.name && parityTestOf(site.registry, site)) || {};
  const last = renamed?.elements.at(-1);
  if (!file || !renamed || !last || renamed.elements.some(({ key }) => key?.kind === 'string' && key.value === name))
    return [];
  return [lineApart(file, renamed, last, `"${name}": "${field.name.name}",`) ?? []].flat();
}
