// What each generator that we do not have reads of the types. Its output is stale only if that has changed.
import { fieldsOf, isKind } from '../../api/kind-types.js';
import type { Span } from '../../base/span.js';
import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { SourceFile } from '../../workspace/source-file.js';

export interface SourceType {
  readonly file: SourceFile;
  readonly declaration: TypeDeclaration;
}

/** One line for each thing that is read, from the hand-written files and the generated file as it is. */
export type Shape = (sources: readonly SourceFile[], output: SourceFile) => string[];

const typesIn = (sources: readonly SourceFile[]): SourceType[] =>
  sources.flatMap((file) => file.go.types.map((declaration) => ({ file, declaration })));

const textOf = ({ text }: SourceFile, { start, end }: Span): string => text.slice(start, end).replace(/\s+/g, ' ');

/** The comment lines right above the line of an offset. */
function commentAbove({ text }: SourceFile, offset: number): string[] {
  const lines: string[] = [];
  for (let end = text.lastIndexOf('\n', offset - 1); end > 0;) {
    const start = text.lastIndexOf('\n', end - 1);
    const line = /^\s*\/\/(.*)/.exec(text.slice(start + 1, end))?.[1];
    if (line === undefined) break;
    lines.unshift(line.trim());
    end = start;
  }
  return lines;
}

const proseOf = (lines: readonly string[]): string => lines.filter((line) => !line.startsWith('+')).join(' ');

function linesMatching(pattern: RegExp): Shape {
  return (sources) => sources.flatMap(({ text }) => text.match(pattern) ?? []).map((line) => line.trim());
}

/** A line for each struct, and one for each of its fields. */
function perField(
  types: readonly SourceType[],
  describe: (file: SourceFile, field: Field) => unknown,
  describeType: (type: SourceType) => unknown = () => '',
): string[] {
  return types
    .filter(({ declaration }) => declaration.type.kind === 'struct')
    .flatMap((type) => {
      const { file, declaration } = type;
      const fields = fieldsOf(declaration).flatMap((field) => describe(file, field) ?? []);
      return [describeType(type), ...fields].map((each) => `${declaration.name.name} ${JSON.stringify(each)}`);
    });
}

const signatureOf = (file: SourceFile, field: Field): string => `${field.name.name} ${textOf(file, field.type)}`;
const isSerialised = (field: Field): boolean => tagValue(field, 'json') !== '-';

/** A type is converted if both sides have one of its name, which the output shows for all but a new one. */
export const conversions: Shape = (sources, output) => {
  const types = typesIn(sources);
  const hasPeer = ({ file, declaration: { name } }: SourceType): boolean =>
    output.includes(`_${name.name}_To_`) ||
    types.some((other) => other.declaration.name.name === name.name && other.file.directory !== file.directory);
  const converted = types.filter(hasPeer);
  const places = converted.map(({ file, declaration }) => `${file.directory} ${declaration.name.name}`);
  return [...places, ...perField(converted, signatureOf), ...linesMatching(/^func Convert_\w+/gm)(sources, output)];
};

/** Only the fields that lead to a default have code. */
export const defaulters: Shape = (sources, output) => {
  const functions = linesMatching(/^func SetDefaults_\w+/gm)(sources, output);
  const types = typesIn(sources);
  const defaultOf = (file: SourceFile, field: Field): string | undefined =>
    commentAbove(file, field.start).find((line) => line.startsWith('+default='));
  const defaulted = new Set([...functions, output.text].flatMap((text) => text.match(/(?<=SetDefaults_)\w+/g) ?? []));
  const leads = (file: SourceFile, field: Field): boolean =>
    !!defaultOf(file, field) || defaulted.has(/\w*$/.exec(textOf(file, field.type))?.[0] ?? '');
  for (let size = -1; size < defaulted.size;) {
    size = defaulted.size;
    for (const { file, declaration } of types)
      if (fieldsOf(declaration).some((field) => leads(file, field))) defaulted.add(declaration.name.name);
  }
  const leading = types.filter(({ declaration }) => defaulted.has(declaration.name.name));
  const describe = (file: SourceFile, field: Field): unknown =>
    leads(file, field) ? `${signatureOf(file, field)} ${defaultOf(file, field)}` : undefined;
  return [...functions, ...perField(leading, describe)];
};

const messagesIn = (sources: readonly SourceFile[]): SourceType[] =>
  typesIn(sources).filter(
    ({ file, declaration: { name } }) =>
      /^\p{Lu}/u.test(name.name) && !commentAbove(file, name.start).includes('+protobuf=false'),
  );

const wireFormOf = (file: SourceFile, field: Field): string | undefined =>
  tagValue(field, 'protobuf') === '-' ? undefined : `${signatureOf(file, field)} ${tagValue(field, 'protobuf')}`;

export const protobufMessages: Shape = (sources) => perField(messagesIn(sources), () => undefined);

export const protobufCode: Shape = (sources) => perField(messagesIn(sources), wireFormOf);

/** It repeats each comment, markers and all. */
export const protobufSchema: Shape = (sources) =>
  perField(
    messagesIn(sources),
    (file, field) => wireFormOf(file, field)?.concat(...commentAbove(file, field.start)),
    ({ file, declaration }) => commentAbove(file, declaration.name.start),
  );

export const swaggerDocs: Shape = (sources) =>
  perField(
    typesIn(sources.filter(({ path }) => path.endsWith('/types.go'))),
    (file, field) => {
      const prose = proseOf(commentAbove(file, field.start));
      return prose && isSerialised(field) ? `${tagValue(field, 'json')?.split(',')[0]} ${prose}` : undefined;
    },
    ({ file, declaration }) => proseOf(commentAbove(file, declaration.name.start)),
  );

export const apiReference: Shape = (sources) =>
  perField(
    typesIn(sources).filter(({ declaration }) => fieldsOf(declaration).some((field) => tagValue(field, 'json'))),
    (file, field) =>
      isSerialised(field)
        ? `${tagValue(field, 'json')?.split(',')[0]} ${textOf(file, field.type).replace('*', '')} ${proseOf(commentAbove(file, field.start))}`
        : undefined,
    ({ file, declaration }) => proseOf(commentAbove(file, declaration.name.start)),
  );

export const kindNames: Shape = (sources) =>
  typesIn(sources).flatMap(({ declaration }) => (isKind(declaration) ? declaration.name.name : []));

export const lifecycle = linesMatching(/\+k8s:prerelease-lifecycle-gen:.*/g);

export const validations: Shape = (sources) =>
  perField(typesIn(sources), (file, field) => {
    const tags = commentAbove(file, field.start).filter((line) => /^\+k8s:(?![\w-]+-gen)/.test(line));
    return tags.length > 0 ? [signatureOf(file, field), ...tags] : undefined;
  }).filter((line) => !line.endsWith('""'));

export const roles: Shape = (...read) => [...new Set(linesMatching(/\+kubebuilder:rbac:.*/g)(...read))];

export const webhooks = linesMatching(/\+kubebuilder:webhook:.*/g);
