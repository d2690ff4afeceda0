import { commandsOf, whyUndescribed, type CrdTarget } from './targets.js';
import { committedCrdIn } from '../../model/crd-files.js';
import { deriveCrd, pluralOf, type Crd } from '../../model/crd/definition.js';
import { documentOf, type CrdDocument } from '../../model/crd/document.js';
import type { CrdOptions } from '../../model/crd/invocations.js';
import { moduleToDownload, withDependencies } from '../../model/dependencies.js';
import { generatorProfileOf } from '../../model/generator-profile.js';
import { apiPackagesOf } from '../../model/kind-types.js';
import type { Project } from '../../model/project.js';
import { readYamlDocument } from '../../syntax/block-yaml.js';
import { goYamlOf } from '../../syntax/go-yaml.js';
import { recordAt, type Json } from '../../syntax/json.js';

/** A CRD, derived with the types of other modules and completed from the committed file. */
export interface RenderedCrd extends CrdDocument {
  readonly target: CrdTarget;
  readonly crd: Crd;
  readonly committed: Json | undefined;
  /** Why the document is not all that the generator would write. */
  readonly shortfall: string | undefined;
}

export function renderCrd(project: Project, target: CrdTarget): RenderedCrd {
  const crd = deriveCrd(withDependencies(project, target.versions[0].type.file), target);
  const committed = target.committed && committedCrdIn(target.committed);
  // TypeMeta is always described, unless descriptions are turned off.
  const isBare = committed !== undefined && !target.committed?.includes('APIVersion defines');
  const options = optionsFor(target, committed, isBare);
  // A file without descriptions cannot lend those of the types that are not on disk.
  const document = documentOf(crd, options, isBare && options.maxDescriptionLength !== 0 ? undefined : committed);
  return { ...document, target, crd, committed, shortfall: shortfallOf(project, [{ ...document, crd }]) };
}

/** What no Makefile settles, the committed file shows. */
function optionsFor({ invocation }: CrdTarget, committed: Json | undefined, isBare: boolean): CrdOptions {
  if (invocation)
    return invocation.isOneOfSeveral && committed && !isBare
      ? { ...invocation, maxDescriptionLength: undefined }
      : invocation;
  const preserves = recordAt(committed, 'spec')?.['preserveUnknownFields'];
  return {
    maxDescriptionLength: isBare ? 0 : undefined,
    preserveUnknownFields: typeof preserves === 'boolean' ? preserves : undefined,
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

/** Why a file must be left to the repository's generator. */
export function whyLeftAlone(target: CrdTarget): string | undefined {
  const cause = whyUndescribed(target);
  return cause && `${cause}. Run \`${target.command}\``;
}

/** As the repository keeps it: laid out like its other CRDs or, with none to go by, as its profile says. */
export async function committedText({ json, target }: RenderedCrd): Promise<string> {
  const model = target.model?.text;
  const { prettier } = generatorProfileOf(target.versions[0].type.file);
  const header = model ? /^(?:(?:#.*|---|)\r?\n)*/.exec(model)?.[0] : prettier ? '' : '---\n';
  let text = goYamlOf(json);
  if (target.invocation?.dropsBlankLines) text = text.replace(/^\n/gm, '');
  if (model ? /^ {2}versions:\r?\n {4}- /m.test(model) : prettier) text = await prettified(text);
  return header + (model?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

async function prettified(text: string): Promise<string> {
  const { formatYaml } = await import('./prettier.js');
  const formatted = await formatYaml(text).catch(() => text);
  // Prettier can garble a description whose first line is indented.
  return readYamlDocument(formatted) === undefined ? text : formatted;
}

/** What is generated from the same types besides the CRDs. */
export function whatIsLeft(project: Project, targets: readonly CrdTarget[]): string {
  const isCalico = targets.some(({ versions }) => generatorProfileOf(versions[0].type.file).name === 'calico');
  const copies = isCalico ? 'the copies of the CRDs in manifests and charts' : 'any copies of the CRDs';
  const api = apiPackagesOf(project).find((each) => each.package === targets[0]?.versions[0].type.package);
  // Asking the layout builds the index, which Calico's CRDs do not need.
  const command = api && !isCalico ? commandsOf(project, api).code : 'make generate';
  return `\`${command}\` must still update deepcopy, clients, OpenAPI and apply configurations, where the repository has them, and ${copies}.`;
}
