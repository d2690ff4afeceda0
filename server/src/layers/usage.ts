// Whether something is served or generated from a place in the Go code. An error or a warning needs that.
import { invocationsOf } from '../api/crd/invocations.js';
import { generatorProfileOf } from '../api/generator-profile.js';
import { apiPackagesOf, embeds, INTERNAL_VERSION, isKind, kindTypesIn, type KindType } from '../api/kind-types.js';
import type { DeclaredType, GoPackage } from '../go/package.js';
import type { Project } from '../go/project.js';
import { allPartsIn, schemaPartsIn } from '../api/reach.js';
import { hasGenclient } from '../api/type-markers.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { listing } from '../workspace/listing.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { crdFile } from './common/crd-file.js';
import { generatedClients, generatedDeepCopy } from './common/generated.js';
import { GroupRegistry } from './common/group-registry.js';
import { hasStorage } from './common/storage.js';
import { hasCrdMarkers, hasDeepCopyMarkers, holdsOnlySchemas, isSkipped } from './common/type-evidence.js';
import { isUnserved } from './common/unserved.js';
import { registriesOf } from './index.js';
import type { Kind } from './layer.js';
import { PlainRegistry } from './plain-registry.js';

/**
 * - `served`: an API server has its objects, through any CRD or its own storage.
 * - `crd`: controller-gen makes the schema that a server enforces from it.
 * - `crd-gen`: controller-gen's `crd` generator reads it, even if the result is deleted or only documents a format.
 * - `client`, `openapi`, `deepcopy`, `protobuf`, `rbac`, `webhook`: the generator of that name runs on it.
 */
export type Use = 'served' | 'crd' | 'crd-gen' | 'client' | 'openapi' | 'deepcopy' | 'protobuf' | 'rbac' | 'webhook';

/** `ruled-out` where the type has a purpose in sight, and it is another; `unused` where it may yet get one. */
export type Verdict = 'used' | 'unused' | 'ruled-out';

const WEBHOOK_RUN = /output:webhook|controller[-_]gen.*\swebhook\b|^\s*webhook\s*\\?$/im;

const PACKAGE_TAGS: Partial<Record<Use, readonly string[]>> = {
  openapi: ['+k8s:openapi-gen=true'],
  deepcopy: ['+k8s:deepcopy-gen=', '+k8s:deepcopy-gen:', '+kubebuilder:object:'],
};

function holds({ files }: GoPackage, needle: string): boolean {
  return files.some((file) => !file.isGenerated && file.includes(needle));
}

function isTagged(goPackage: GoPackage, use: Use): boolean {
  return PACKAGE_TAGS[use]?.some((tag) => holds(goPackage, tag)) ?? false;
}

/** The built-in APIs, which have protobuf code, carry a few markers for other projects' CRDs that embed their types. */
function isMarkedForCrds(goPackage: GoPackage): boolean {
  return holds(goPackage, '+kubebuilder:') && (!hasProtobuf(goPackage) || kindTypesIn(goPackage).some(hasCrdMarkers));
}

/** Go's tools leave out `testdata`, so only a whole project in there has generators of its own. */
function isFixture({ directory }: GoPackage, { snapshot }: Project): boolean {
  const parts = directory.split('/');
  const start = parts.lastIndexOf('testdata');
  const isProject = (_: string, at: number): boolean =>
    at >= start && !!snapshot.file([...parts.slice(0, at + 1), 'PROJECT'].join('/'));
  return start >= 0 && !parts.some(isProject);
}

/** A Kind that is being written has no markers or CRD yet, so the others of its package speak for it. */
function isReadForCrd(kind: Kind, registry: GroupRegistry): boolean {
  const { package: goPackage, file } = kind.type;
  if (isSkipped(kind.type) || kind.version === INTERNAL_VERSION) return false;
  const kinds = registry.kindsIn(goPackage);
  const isGenerated = (each: Kind): boolean =>
    registry.yieldsCrd(each) ||
    registry.sites(crdFile, each).some((site) => site.byControllerGen && site.versions.includes(each.version));
  if (
    kinds.some(isGenerated) ||
    invocationsOf(registry.project.snapshot).some((each) => each.covers(goPackage.directory))
  )
    return true;
  if (registry.isLeftOut(kind) || !isMarkedForCrds(goPackage)) return false;
  // A CRD without the generator's stamp is written by hand, unless the repository has the generator.
  return !kinds.some((each) => registry.has(crdFile, each)) || generatorProfileOf(file).known;
}

/** A new group has no CRD yet, but it is in the tree of those that have. */
function isBesideOtherGroups({ type }: Kind, registry: GroupRegistry): boolean {
  const tree = /^(.*\/)?apis?\//.exec(type.file.path)?.[0];
  return tree !== undefined && registry.sites(crdFile).some(({ kind }) => kind.type.file.path.startsWith(tree));
}

function isServed(kind: Kind, registry: GroupRegistry): boolean {
  const hasSign = (each: Kind): boolean =>
    hasGenclient(each.type) ||
    registry.has(crdFile, each) ||
    hasStorage(each, registry) ||
    (!!each.type.list && (!registry.isLeftOut(each) || isBesideOtherGroups(each, registry)));
  return (
    isReadForCrd(kind, registry) ||
    registry.kindsIn(kind.type.package).some((each) => registry.versionsOf(each).some(hasSign))
  );
}

function isScript(file: SourceFile): boolean {
  return file.isGo ? file.includes('//go:generate') : /([Mm]akefile|\.mk|\.sh|\.bash)$/.test(file.path);
}

const scriptsOf = listing(isScript);

function isRun(snapshot: Snapshot, needles: readonly string[]): boolean {
  return scriptsOf(snapshot).some((file) => needles.some((needle) => file.includes(needle)));
}

function runsControllerGen(snapshot: Snapshot): boolean {
  return invocationsOf(snapshot).length > 0 || isRun(snapshot, [' paths=']);
}

/** Where no run of controller-gen is in sight, it may be any. */
const generatesRoles = memoizeWeakly(
  (snapshot: Snapshot) =>
    isRun(snapshot, ['rbac:roleName', 'output:rbac']) ||
    snapshot.files.some(({ path }) => path.endsWith('rbac/role.yaml')) ||
    !runsControllerGen(snapshot),
);

/** With no run of controller-gen in sight, webhooks that have their manifest all the same are kept by hand. */
const generatesWebhooks = memoizeWeakly(
  (snapshot: Snapshot) =>
    scriptsOf(snapshot).some((file) => file.includes('webhook') && WEBHOOK_RUN.test(file.text)) ||
    (!runsControllerGen(snapshot) && !snapshot.files.some(({ path }) => path.endsWith('webhook/manifests.yaml'))),
);

function hasProtobuf(goPackage: GoPackage): boolean {
  return goPackage.files.some(({ path }) => path.endsWith('.pb.go')) || holds(goPackage, '+k8s:protobuf-gen');
}

/** A project in which no generator has run yet may be about to get clients. */
const generatesClients = memoizeWeakly(
  (registry: GroupRegistry) =>
    !registry.has(generatedDeepCopy) ||
    generatedClients.some((layer) => registry.has(layer)) ||
    isRun(registry.project.snapshot, ['client-gen', 'gen_client', 'generate-groups', 'generate-internal-groups']),
);

class Usage {
  constructor(private readonly project: Project) {}

  /** A library of types, or a file on its own, is for generators that are out of sight. */
  private get isLibrary(): boolean {
    return apiPackagesOf(this.project).length === 0;
  }

  ofKind(type: KindType, use: Use): boolean {
    if (isFixture(type.package, this.project)) return false;
    if (use === 'rbac') return generatesRoles(this.project.snapshot);
    if (use === 'webhook') return generatesWebhooks(this.project.snapshot);
    if (use === 'protobuf') return hasProtobuf(type.package);
    if (use === 'openapi') return isTagged(type.package, use);
    if (use === 'deepcopy') return hasDeepCopyMarkers(type) || isTagged(type.package, use);
    const { kind, registry } = this.registered(type) ?? {};
    if (kind && registry instanceof GroupRegistry) {
      if (use === 'client') return holds(type.package, '+genclient') && generatesClients(registry);
      if (use !== 'crd-gen' && isUnserved(kind, registry)) return false;
      return use === 'served' ? isServed(kind, registry) : isReadForCrd(kind, registry);
    }
    // A layout with a checklist of its own has only real Kinds, and their stored forms.
    if (registry && !(registry instanceof PlainRegistry)) return !use.startsWith('crd') || !this.isInternal(type);
    if (use === 'client') return holds(type.package, '+genclient');
    if (!isSkipped(type) && (hasCrdMarkers(type) || isMarkedForCrds(type.package))) return true;
    if (invocationsOf(this.project.snapshot).some((each) => each.covers(type.package.directory)))
      return !isSkipped(type);
    return !!kind && (use === 'served' || !holds(type.package, '+k8s:'));
  }

  /** A type has the uses of the Kinds that are made of it. */
  ofType(type: DeclaredType, uses: readonly Use[]): Verdict {
    const { project } = this;
    const goPackage = project.packageOf(type.file);
    const kinds = this.kindsFrom(type.file);
    const isPartOf = (parts: typeof allPartsIn) => (root: DeclaredType) => parts(project)(root).has(type.declaration);
    const isOwner = (kind: KindType): boolean =>
      isPartOf(schemaPartsIn)(kind.list ?? kind) || isPartOf(schemaPartsIn)(kind);
    if (kinds.some((kind) => isOwner(kind) && uses.some((use) => this.ofKind(kind, use)))) return 'used';
    if (uses.some((use) => isTagged(goPackage, use)) && !isFixture(goPackage, project)) return 'used';
    if (this.isLibrary) return 'used';
    const isElsewhere = (kind: KindType): boolean => !isOwner(kind) || this.isUnserved(kind) || this.isInternal(kind);
    const others = [
      ...configTypesIn(goPackage),
      ...kinds.filter(isElsewhere).flatMap((kind) => [kind, kind.list ?? kind]),
    ];
    return others.some(isPartOf(allPartsIn)) ? 'ruled-out' : 'unused';
  }

  /** A generator parses every marker of a package that it loads, for a Kind in it or for one of its types. */
  ofPackage(goPackage: GoPackage, uses: readonly Use[]): boolean {
    if (this.isLibrary) return true;
    // These two generators read packages that have no Kind, such as a controller's.
    const { snapshot } = this.project;
    if (
      (uses.includes('rbac') && generatesRoles(snapshot)) ||
      (uses.includes('webhook') && generatesWebhooks(snapshot))
    )
      return !isFixture(goPackage, this.project);
    if (uses.some((use) => isTagged(goPackage, use)) && !isFixture(goPackage, this.project)) return true;
    const isOwner = (kind: KindType): boolean => {
      if (kind.package === goPackage) return true;
      const parts = schemaPartsIn(this.project)(kind);
      return goPackage.files.some((file) => !file.isGenerated && file.go.types.some((type) => parts.has(type)));
    };
    return this.kindsFrom(goPackage.files[0]).some(
      (kind) => isOwner(kind) && uses.some((use) => this.ofKind(kind, use)),
    );
  }

  /** The generators of Go code have run in the project, and this package is for none of them. */
  isPassedOver(goPackage: GoPackage, uses: readonly Use[]): boolean {
    const isCopied = ({ name, package: own }: KindType): boolean =>
      !!own.method(name, 'DeepCopyObject')?.file.isGenerated;
    return (
      (uses.includes('client') || uses.includes('deepcopy')) &&
      !uses.includes('openapi') &&
      holdsOnlySchemas(goPackage) &&
      this.kindsFrom(goPackage.files[0]).some(isCopied)
    );
  }

  /** A Kind that only its project's own code stores, with no client and no CRD. */
  private isInternal(type: KindType): boolean {
    const { kind, registry } = this.registered(type) ?? {};
    return kind?.type === type && registry?.getsClient(kind) === false && !registry.yieldsCrd(kind);
  }

  private isUnserved(type: KindType): boolean {
    const { kind, registry } = this.registered(type) ?? {};
    return !!kind && registry instanceof GroupRegistry && !!isUnserved(kind, registry);
  }

  /** Every Kind, with those of the file and then of its package first, since they nearly always settle a question. */
  private readonly kindsFrom = memoize((file: SourceFile | undefined): KindType[] => {
    const nearness = (kind: KindType): number =>
      Number(kind.file === file) + Number(kind.file.directory === file?.directory);
    return apiPackagesOf(this.project)
      .flatMap(({ kindTypes }) => kindTypes)
      .sort((a, b) => nearness(b) - nearness(a));
  });

  private readonly registered = memoize((type: KindType) => {
    for (const registry of registriesOf(this.project)) {
      const kind = registry.kinds.find((each) => each.type === type || each.twin === type);
      if (kind) return { kind, registry };
    }
    return undefined;
  });
}

/** They have an apiVersion and a kind, but no metadata, so controller-gen makes no CRD of them. */
const configTypesIn = memoizeWeakly(({ files }: GoPackage): DeclaredType[] =>
  files
    .filter((file) => !file.isGenerated && file.includes('TypeMeta'))
    .flatMap((file) =>
      file.go.types
        .filter((type) => embeds(type, 'TypeMeta') && !isKind(type) && !type.name.name.endsWith('List'))
        .map((declaration) => ({ file, declaration })),
    ),
);

export const usageIn = memoizeWeakly((project: Project) => new Usage(project));

/** The type that a place is in, or in the comments above. */
export function typeAt({ file, span }: Location): DeclaredType | undefined {
  const section = file.go.sections.find(({ end }) => end > span.start);
  if (section?.keyword !== 'type' || span.start < (file.go.packageClause?.end ?? 0)) return undefined;
  const declaration = file.go.types.find(({ end }) => end > span.start);
  return declaration && { file, declaration };
}
