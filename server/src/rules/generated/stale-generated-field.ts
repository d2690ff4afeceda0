import { underlying, type Type } from '../../go/resolved.js';
import { commandOf } from '../../generate/crd/targets.js';
import { applyConfigurationsOf, deepCopiesOf, openApiOf, type Coverage } from '../../api/generated-code.js';
import { apiPackagesOf, fieldsOf, isKind, type ApiPackage } from '../../api/kind-types.js';
import { markersIn, named } from '../../api/markers.js';
import { nameLocation, type DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { jsonTagOf } from '../../api/schema/index.js';
import { Types } from '../../go/types.js';
import type { Field, Node } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { isExported } from '../tags/api-structs.js';
import { forEachOf } from '../units.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Index } from '../../layers/index.js';
import type { SourceFile } from '../../workspace/source-file.js';

interface Output {
  readonly title: string;
  readonly effect: string;
  readonly coverage: Coverage;
  readonly lacks: (field: Field) => boolean;
  /** What it has that the struct no longer does. */
  readonly leftovers: readonly string[];
}

function filesWithFields({ project }: Index): { file: SourceFile; api: ApiPackage }[] {
  return apiPackagesOf(project).flatMap((api) =>
    api.package.files
      .filter((file) => !file.isGenerated && file.includes('json:"') && !file.go.unclosed)
      .map((file) => ({ file, api })),
  );
}

const outputsOf = memoizeWeakly((project: Project) =>
  memoize((api: ApiPackage) => ({
    deepCopies: deepCopiesOf(api),
    openApi: openApiOf(project, api),
    apply: applyConfigurationsOf(project, api),
  })),
);

export const staleGeneratedField: Rule = {
  code: 'stale-generated-field',
  summary: 'Generated deepcopy, OpenAPI or apply configuration code does not have the fields of its struct.',
  needs: { uses: ['served', 'deepcopy', 'openapi'], ofPackage: true },
  check: forEachOf(filesWithFields, function* ({ file, api }, { project }) {
    const { deepCopies, openApi, apply } = outputsOf(project)(api);
    for (const declaration of file.go.types) {
      const type = { file, declaration };
      if (declaration.type.kind !== 'struct' || file.go.sectionAt(declaration.start)?.parsed.error) continue;
      const { name } = declaration.name;
      const outputs = [
        deepCopyOutput(project, type, deepCopies(name)),
        jsonOutput(type, openApi(name), 'OpenAPI schema', 'an aggregated API server does not publish or track it'),
        jsonOutput(type, apply(name), 'apply configuration', 'server-side apply clients cannot set it'),
      ].flat();
      // A type may be declared once for each platform.
      if (outputs.length > 0 && api.package.type(name)?.declaration === declaration)
        yield* findingsOn(type, outputs, () => commandOf(project, api, 'code'));
    }
  }),
};

function* findingsOn(type: DeclaredType, outputs: readonly Output[], command: () => string): Generator<Finding> {
  const { file, declaration } = type;
  const about = (stale: readonly Output[], problem: string): Omit<Finding, 'file' | 'span'> => ({
    severity: 'warning',
    kind: isKind(declaration) ? declaration.name.name : undefined,
    message: `The generated ${inWords(stale.map(({ title }) => title))} of ${declaration.name.name} ${problem}. Run \`${command()}\`.`,
    related: stale.map(({ coverage, title }) => ({
      file: coverage.file,
      span: coverage.span,
      message: `The ${title}.`,
    })),
  });
  for (const field of fieldsOf(declaration)) {
    const stale = outputs.filter(({ lacks }) => lacks(field));
    const problem = `${stale.length > 1 ? 'lack' : 'lacks'} ${field.name.name}, so ${stale[0]?.effect}`;
    if (stale.length > 0) yield { file, span: field.name, ...about(stale, problem) };
  }
  const stale = outputs.filter(({ leftovers }) => leftovers.length > 0);
  const [first] = stale;
  if (!first) return;
  const effect = first.title === 'deepcopy' ? 'the package does not compile' : 'clients are offered what Go drops';
  const problem = `still ${stale.length > 1 ? 'have' : 'has'} ${inWords(first.leftovers)}, so ${effect}`;
  yield { ...nameLocation(type), ...about(stale, problem) };
}

function deepCopyOutput(
  project: Project,
  { file, declaration }: DeclaredType,
  coverage: Coverage | undefined,
): Output[] {
  if (!coverage) return [];
  const fields = new Set(fieldsOf(declaration).map(({ name }) => name.name));
  return [
    {
      title: 'deepcopy',
      effect: 'copies share it, and changing one changes the others, even in an informer cache',
      coverage,
      lacks: ({ name, type }) =>
        !coverage.names.has(name.name) && name.name !== '_' && holdsReference(new Types(project).resolve(file, type)),
      leftovers: [...coverage.names].filter((name) => !fields.has(name) && !name.startsWith('DeepCopy')),
    },
  ];
}

/** Whether assigning a value leaves part of it shared. False for a type that cannot be read. */
function holdsReference(type: Type, seen = new Set<Node>()): boolean {
  const actual = underlying(type);
  if (actual.kind !== 'struct') return /^(pointer|map|slice)$/.test(actual.kind);
  if (seen.has(actual.declaration)) return false;
  seen.add(actual.declaration);
  return actual.fields.some((field) => holdsReference(field.type, seen));
}

function jsonOutput(type: DeclaredType, coverage: Coverage | undefined, title: string, effect: string): Output[] {
  // A type that gives its own schema has no properties.
  if (!coverage || coverage.names.size === 0) return [];
  const { file, declaration } = type;
  const fields = fieldsOf(declaration);
  const isOptedOut = (field: Field): boolean =>
    named(markersIn(file).on(field, 'gengo'), 'k8s:openapi-gen').length > 0 || !isExported(field);
  const names = new Set(fields.flatMap((field) => [jsonTagOf(field)?.name, field.name.name]));
  const seesAll = fields.every((field) => !field.embedded && tagValue(field, 'json') !== undefined);
  const lacks = (field: Field): boolean => {
    const tag = jsonTagOf(field);
    return !!tag && !tag.inline && !field.embedded && !coverage.names.has(tag.name) && !isOptedOut(field);
  };
  return [
    {
      title,
      effect,
      coverage,
      lacks,
      leftovers: seesAll ? [...coverage.names].filter((name) => !names.has(name)) : [],
    },
  ];
}
