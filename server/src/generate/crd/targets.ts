import { posix } from 'node:path';
import { isBuilt, isGeneratorInput } from '../../go/build.js';
import { NEWEST_CONTROLLER_GEN } from '../../catalog/index.js';
import { crdNamesIn } from '../../api/crd-files.js';
import { markersNamed, pluralOf, type CrdSource, type VersionSource } from '../../api/crd/definition.js';
import { invocationsOf, type Invocation } from '../../api/crd/invocations.js';
import { generatorProfileOf } from '../../api/generator-profile.js';
import { apiPackagesOf, INTERNAL_VERSION, type ApiPackage, type KindType } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { groupBy } from '../../base/group-by.js';
import { isAtLeast } from '../../syntax/markers/versions.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import { isPackageSkipped } from '../../layers/common/type-evidence.js';
import { registriesOf } from '../../layers/index.js';
import type { Registry } from '../../layers/registry.js';
import { commandFor, type Purpose } from '../../layers/commands.js';

/** Earlier releases derive descriptions and required fields in other ways. */
const OLDEST_DESCRIBED = 'v0.17.0';

/** A CRD that the Go types give, and its place in the repository. */
export interface CrdTarget extends CrdSource {
  /** Undefined where the repository has no place for it. */
  readonly path: string | undefined;
  readonly committed: SourceFile | undefined;
  /** The committed file, or one beside it: how the repository lays out a CRD. */
  readonly model: SourceFile | undefined;
  /** Whether other files beside it hold the same CRD, as for feature gates: each may lack fields on purpose. */
  readonly hasVariants: boolean;
  readonly invocation: Invocation | undefined;
  /** All that write it, to whichever directory. */
  readonly invocations: readonly Invocation[];
  /** What the repository generates it with. */
  readonly command: string;
}

interface Candidate extends VersionSource {
  readonly group: string;
  readonly command: string;
  readonly invocation: Invocation | undefined;
  readonly invocations: readonly Invocation[];
  readonly committed: SourceFile | undefined;
  readonly hasVariants: boolean;
  /** The CRD of another Kind of the package. */
  readonly neighbour: SourceFile | undefined;
}

export const crdTargetsOf = memoizeWeakly((project: Project): readonly CrdTarget[] => {
  const { snapshot, modules } = project;
  const candidates = apiPackagesOf(project)
    .filter(
      (api) =>
        api.group &&
        api.version !== INTERNAL_VERSION &&
        !snapshot.settings.excludes(api.kindTypes[0]?.file.path ?? '') &&
        !isPackageSkipped(api.package),
    )
    .flatMap((api) => candidatesIn(project, api))
    .filter(({ type }) => isGeneratorInput(type.file));
  const ownHomeOf = ({ invocation, committed, neighbour }: Candidate): string | undefined =>
    invocation?.directory ?? (committed ?? neighbour)?.directory;
  const parentOf = ({ type }: Candidate): string => posix.dirname(type.file.directory);
  const versionsOf = groupBy(candidates, (each) => `${each.type.name}.${each.group} ${parentOf(each)}`);
  // A version that has no CRD yet goes with the other versions of its Kind, unless an invocation leaves it out.
  const homeOf = (each: Candidate): string =>
    ownHomeOf(each) ??
    versionsOf
      .get(`${each.type.name}.${each.group} ${parentOf(each)}`)
      ?.flatMap((other) => (other.invocation ? [] : (ownHomeOf(other) ?? [])))[0] ??
    modules.moduleOf(each.type.file.directory)?.directory ??
    '';
  const byCrd = groupBy(candidates, (each) => `${each.type.name}.${each.group} ${homeOf(each)}`);
  return [...byCrd.values()].flatMap((all) => {
    const isAmbiguous = new Set(all.map(({ name }) => name)).size < all.length;
    return isAmbiguous ? all.flatMap((each) => targetOf([each], false)) : targetOf(all, true);
  });
});

function targetOf(versions: readonly [Candidate, ...Candidate[]], hasPlace: boolean): CrdTarget[] {
  const [{ group, invocation, invocations, command, type }] = versions;
  if (versions.every((each) => markersNamed(each.type, 'skipversion').length > 0)) return [];
  const source = { group, kind: type.name, versions };
  const committed = hasPlace ? versions.find((each) => each.committed)?.committed : undefined;
  const model = committed ?? versions.find((each) => each.neighbour)?.neighbour;
  const name = `${group}_${pluralOf(source)}.yaml`;
  if (!committed && invocation?.removed.includes(name)) return [];
  const lasting = invocation?.isTemporary ? undefined : invocation;
  const directory = hasPlace && /^[\w.-]+$/.test(name) ? (model?.directory ?? lasting?.directory) : undefined;
  const path = committed?.path ?? (directory === undefined ? undefined : posix.join(directory, name));
  const hasVariants = versions.some((each) => each.hasVariants);
  return [{ group, kind: type.name, versions, path, committed, model, hasVariants, invocation, invocations, command }];
}

/** Calico's wrappers, whose group has `crd.` in front, are no Kinds of their own. */
function registriesFor(project: Project, { group, package: goPackage }: ApiPackage): Registry[] {
  return registriesOf(project).filter(({ kinds, directory }) =>
    kinds.some(
      (kind) =>
        kind.type.package === goPackage || (group === `crd.${kind.group}` && isWithin(directory, goPackage.directory)),
    ),
  );
}

/** What makes such files from a package. Only without a Makefile is the layout asked, which builds the index. */
export function commandOf(project: Project, api: ApiPackage, purpose: Purpose): string {
  const [file] = api.package.files;
  if (!file) return 'make generate';
  return (
    commandFor(project.snapshot, file.path, purpose) ??
    registriesFor(project, api)[0]?.commandFor(file, purpose) ??
    'make generate'
  );
}

function candidatesIn(project: Project, api: ApiPackage): Candidate[] {
  const { group, version, kindTypes, package: goPackage } = api;
  // The generator takes a group only from the marker.
  if (!goPackage.files.some((file) => file.includes('+groupName'))) return [];
  const isOfGroup = (file: SourceFile): boolean => file.isYaml && crdNamesIn(file).names?.group === group;
  const outputOf = memoize(({ directory }: Invocation) =>
    project.snapshot
      .filesIn(directory)
      .filter((file) => file.directory === directory && posix.basename(file.path).startsWith(`${group}_`))
      .filter(isOfGroup),
  );
  // A script's working directory is not in sight, so only its files show that it was read right.
  const invocations = invocationsOf(project.snapshot).filter(
    (each) => each.covers(goPackage.directory) && (!each.file.path.endsWith('sh') || outputOf(each).length > 0),
  );
  const isPlain = (file: SourceFile): boolean => !additionIn(file);
  const invocation =
    invocations.findLast((each) => outputOf(each).some(isPlain)) ??
    invocations.findLast((each) => outputOf(each).length > 0) ??
    invocations.at(-1);
  const registry = (): Registry[] => registriesFor(project, api);
  const indexed = (): SourceFile[] =>
    registry()
      .flatMap((each) => each.layers.filter(({ id }) => /^crd(-v\d)?$/.test(id)).flatMap((layer) => each.sites(layer)))
      .filter(({ kind }) => kind.type.package === goPackage || kind.group !== group)
      .map(({ file }) => file)
      .filter(isOfGroup);
  // Where the generator's own files are missing, the index would offer their copies.
  const files =
    invocation && (outputOf(invocation).length > 0 || !invocation.isTemporary) ? outputOf(invocation) : indexed();
  const byKind = groupBy(files, (file) => crdNamesIn(file).names?.kind.value);
  const filesOf = (kind: string): SourceFile[] => byKind.get(kind) ?? [];
  const fileOf = (type: KindType): SourceFile | undefined => filesOf(type.name).find(isPlain) ?? filesOf(type.name)[0];
  const neighbour = kindTypes.map(fileOf).find(Boolean);
  const isGenerated = (type: KindType): boolean =>
    !!invocation || registry().every((each) => each.kinds.every((kind) => kind.type !== type || each.yieldsCrd(kind)));
  return kindTypes.map((type) => ({
    name: version,
    type,
    group,
    invocation,
    invocations,
    command: invocation?.command ?? commandOf(project, api, 'manifests'),
    committed: fileOf(type),
    hasVariants: filesOf(type.name).some((file, index, [first]) => index > 0 && file.directory === first?.directory),
    neighbour: fileOf(type) || isGenerated(type) ? neighbour : undefined,
  }));
}

/** Descriptions may quote a template, so only a directive before the versions or on a line of its own counts. */
export function isTemplate(text: string): boolean {
  if (!text.includes('{{')) return false;
  return /^\{\{/m.test(text) || /^(?!\s*#).*\{\{/m.test(text.slice(0, text.search(/^ {2}versions:/m)));
}

/** Nothing shows that a generator writes this text of the CRD. */
export function isHandWritten({ invocation, committed }: CrdTarget, text = committed?.head ?? ''): boolean {
  return !invocation && !text.includes('controller-gen.kubebuilder.io/version');
}

const additionIn = memoizeWeakly(({ text }: SourceFile): string | undefined => {
  if (isTemplate(text)) return 'template directives';
  return (text.match(/^kind:/gm)?.length ?? 0) > 1 ? 'further documents' : undefined;
});

/** Why what the repository's generator writes cannot be foretold in every detail, if it cannot. */
export function whyUndescribed(target: CrdTarget): string | undefined {
  const { committed, model, versions } = target;
  const addition = committed && additionIn(committed);
  if (addition) return `it has ${addition}, which controller-gen does not write`;
  const tags = whyBuiltOtherwise(target);
  if (tags) return tags;
  const { version, known } = generatorProfileOf(versions[0].type.file);
  const stamp = model ? /controller-gen\.kubebuilder\.io\/version: *["']?([^\s"']+)/.exec(model.head)?.[1] : version;
  if (!stamp) return 'it does not say which generator wrote it';
  if (
    !/^v\d+\.\d+\.\d+$/.test(stamp) ||
    !isAtLeast(stamp, OLDEST_DESCRIBED) ||
    !isAtLeast(NEWEST_CONTROLLER_GEN, stamp)
  )
    return `no profile describes its generator, controller-gen ${stamp}`;
  if (!model && !known) return 'the repository does not say which controller-gen it uses';
  return stamp === version ? undefined : `controller-gen ${stamp} wrote it, and the repository uses ${version}`;
}

/** With other tags, the generator may see other declarations than those that the CRD is derived from. */
export function whyBuiltOtherwise({ versions, invocation }: CrdTarget): string | undefined {
  const hasTags = invocation?.file.includes('--load-build-tags');
  return hasTags && versions.some(({ type }) => !type.package.allFiles.every(isBuilt))
    ? `${invocation?.file.path} gives controller-gen build tags of its own`
    : undefined;
}
