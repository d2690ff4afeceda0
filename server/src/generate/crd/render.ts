import { withLineEndingsOf } from '../../base/line-endings.js';
import { lentSchema } from './lending.js';
import { commandOf, crdTargetsOf, whyUndescribed, type CrdTarget } from './targets.js';
import { committedCrdIn } from '../../api/crd-files.js';
import { stringify } from 'yaml';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { YamlWriter } from '../yaml-edit.js';
import { deriveCrd, pluralOf, type Crd } from '../../api/crd/definition.js';
import { documentOf, hidesKeywords, type CrdDocument } from '../../api/crd/document.js';
import type { CrdOptions } from '../../api/crd/invocations.js';
import { withDependencies } from '../../api/with-dependencies.js';
import { moduleToDownload } from '../../api/dependencies.js';
import { generatorProfileOf } from '../../api/generator-profile.js';
import { apiPackagesOf, kindTypesIn } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { readYamlDocument } from '../../syntax/block-yaml.js';
import { goYamlOf } from '../../syntax/go-yaml.js';
import { listOf, recordAt, type Json, type JsonRecord } from '../../base/json.js';

/** A CRD, derived with the types of other modules and completed from the committed file. */
export interface RenderedCrd extends CrdDocument {
  readonly target: CrdTarget;
  readonly crd: Crd;
  readonly committed: Json | undefined;
  /** Why the document is not all that the generator would write. */
  readonly shortfall: string | undefined;
}

const derivedIn = memoizeWeakly((project: Project) =>
  memoizeWeakly((target: CrdTarget): Crd | undefined => {
    const [first, ...others] = target.versions.flatMap(({ name, type }) => {
      const goPackage = project.packages.get(type.file.directory);
      const found = goPackage && kindTypesIn(goPackage).find((each) => each.name === type.name);
      return found ? { name, type: found } : [];
    });
    return first && deriveCrd(withDependencies(project, first.type.file), { ...target, versions: [first, ...others] });
  }),
);

/** From the types of any snapshot, such as an earlier one. Undefined if that has no such Kind. */
export function crdAt(project: Project, target: CrdTarget): Crd | undefined {
  return derivedIn(project)(target);
}

/** For `documentOf`. The lenders are the other CRDs that the same release of the generator wrote. */
export function lenderFor(
  project: Project,
  target: CrdTarget,
  options: CrdOptions,
): (type: string) => JsonRecord | undefined {
  const versionOf = ({ versions }: CrdTarget): string => generatorProfileOf(versions[0].type.file).version;
  return memoize((type: string) => {
    const lenders = crdTargetsOf(project).flatMap((each) => {
      const { committed } = each;
      const crd = committed && versionOf(each) === versionOf(target) && !whyUndescribed(each) && crdAt(project, each);
      return crd ? { target: each, crd, options: optionsFor(each, committed, committedCrdIn(committed)) } : [];
    });
    return lentSchema(type, options, lenders);
  });
}

/** Of a target of this very project. It is derived once, for all rules and commands. */
export function crdOf(project: Project, target: CrdTarget): Crd {
  return crdAt(project, target) ?? deriveCrd(project, target);
}

export function renderCrd(project: Project, target: CrdTarget): RenderedCrd {
  const crd = crdOf(project, target);
  const committed = target.committed && committedCrdIn(target.committed);
  const options = { ...optionsFor(target, target.committed, committed), exactIntegers: true };
  const document = documentOf(
    crd,
    { ...options, lend: lenderFor(project, target, options) },
    committed ?? typeMetaFor(crd, target),
  );
  return { ...document, target, crd, committed, shortfall: shortfallOf(project, [{ ...document, crd }]) };
}

/** A new CRD has the `apiVersion` and `kind` of the one beside it, which serves if TypeMeta is not on disk. */
function typeMetaFor({ versions }: Crd, { model }: CrdTarget): Json | undefined {
  if (!model || versions.some(({ root }) => hidesKeywords(root) || root.unreadInlined.length === 0)) return undefined;
  const [first] = listOf(recordAt(committedCrdIn(model), 'spec')?.['versions']);
  const { apiVersion, kind } = recordAt(first, 'schema', 'openAPIV3Schema', 'properties') ?? {};
  if (!apiVersion || !kind) return undefined;
  const schema = { openAPIV3Schema: { properties: { apiVersion, kind } } };
  return { spec: { versions: versions.map(({ name }) => ({ name, schema })) } };
}

/** What no invocation settles, the file shows. So it does whether a later step strips the descriptions. */
export function optionsFor(target: CrdTarget, file: SourceFile | undefined, json: Json | undefined): CrdOptions {
  const invocation = target.invocations.findLast((each) => each.directory === file?.directory) ?? target.invocation;
  if (!file || json === undefined) return invocation ?? {};
  const preserves = recordAt(json, 'spec')?.['preserveUnknownFields'];
  // A column may have a description too, but not one as deep as a schema's.
  const isBare =
    !/^ {10,}description: /m.test(file.text) ||
    (!/^ {12,}description: /m.test(file.text) && !file.includes('APIVersion defines'));
  const isWhole = invocation?.isOneOfSeveral || invocation?.directory !== file.directory;
  const limit =
    isWhole && file.includes('APIVersion defines') && invocation?.maxDescriptionLength === 0
      ? undefined
      : invocation?.maxDescriptionLength;
  return {
    ...invocation,
    maxDescriptionLength: isBare ? 0 : limit,
    preserveUnknownFields:
      invocation?.preserveUnknownFields ?? (typeof preserves === 'boolean' ? preserves : undefined),
  };
}

/** Gives the cause for the first CRD, and the modules that any of them needs. */
export function shortfallOf(
  project: Project,
  crds: readonly Pick<RenderedCrd, 'crd' | 'incomplete'>[],
): string | undefined {
  const fault = crds[0]?.crd.faults[0];
  if (fault) return `${fault.problem} at ${fault.file.path}:${fault.file.lines.positionAt(fault.span.start).line + 1}`;
  const [first] = crds[0]?.incomplete ?? [];
  if (first === undefined) return undefined;
  const modules = new Set(
    crds.flatMap(({ crd, incomplete }) =>
      [...incomplete].flatMap(
        (name) => moduleToDownload(project, crd.source.versions[0].type.file, name.replace(/\.\w+$/, '')) ?? [],
      ),
    ),
  );
  const remedy = modules.size > 0 ? `; run \`go mod download ${[...modules].join(' ')}\`` : '';
  return `the declaration of ${first} is not on disk${remedy}`;
}

export function pathOf(target: CrdTarget): string {
  return target.path ?? `${target.group}_${pluralOf(target)}.yaml`;
}

/** As controller-gen writes it. */
export function generatedText({ json }: RenderedCrd): string {
  return `---\n${goYamlOf(json)}`;
}

/** As the repository keeps it: laid out like its other CRDs or, with none to go by, as its profile says. */
export async function committedText({ json, target }: RenderedCrd): Promise<string> {
  const model = target.model?.text;
  const { prettier } = generatorProfileOf(target.versions[0].type.file);
  const header = model ? /^(?:(?:#.*|---|)\r?\n)*/.exec(model)?.[0] : prettier ? '' : '---\n';
  const text = await writerLike(target, model)(json);
  return header + withLineEndingsOf({ text: model ?? '' }, text);
}

/** Writes YAML as controller-gen does, or as the formatter that has been over the model does. */
export function writerLike(target: CrdTarget, model: string | undefined): YamlWriter {
  const { prettier } = generatorProfileOf(target.versions[0].type.file);
  const indentSeq = model ? /^ {2}versions:\r?\n {4}- /m.test(model) : !!prettier;
  const isUnfolded = !prettier && /^ *description: [^|>](?:\S* ){25}/m.test(model ?? '');
  return async (json) => {
    const text = goYamlOf(json);
    if (isUnfolded)
      return stringify(readYamlDocument(text), { indentSeq, lineWidth: 0, singleQuote: true, version: '1.1' });
    const dense = target.invocation?.dropsBlankLines ? text.replace(/^\n/gm, '') : text;
    return indentSeq ? prettified(dense) : dense;
  };
}

async function prettified(text: string): Promise<string> {
  const { formatYaml } = await import('./prettier.js');
  const formatted = await formatYaml(text).catch(() => text);
  // Prettier can garble a description whose first line is indented.
  return readYamlDocument(formatted) === undefined ? text : formatted;
}

/** What is generated from the same types besides the CRDs. */
export function whatIsLeft(project: Project, targets: readonly CrdTarget[]): string {
  const api = apiPackagesOf(project).find((each) => each.package === targets[0]?.versions[0].type.package);
  const command = api ? commandOf(project, api, 'code') : 'make generate';
  return `\`${command}\` must still update deepcopy, clients, OpenAPI and apply configurations, where the repository has them. \`calico-lsp generate --write\` does so too.`;
}
