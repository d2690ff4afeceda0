// What a package has once, for all its Kinds.
import { nameLocation, type GoPackage } from '../../go/package.js';
import { VERSION_NAME } from '../../api/kind-types.js';
import { typeMarkers } from '../../api/type-markers.js';
import type { Location } from '../../workspace/source-file.js';
import { noteParseError, parseErrorOf } from '../parse-errors.js';
import { whenAbsent, type Kind, type Layer, type Site } from '../layer.js';
import { generatedDeepCopy, isLeftWithoutClient } from './generated.js';
import type { GroupRegistry } from './group-registry.js';
import { writeBuilder, writeTag } from './scaffold/package.js';
import { isNoObject, isSchemaOnly } from './scheme.js';
import { matchesIn, packageKey, packageSites } from './sites.js';
import { hasNoClient } from './type-evidence.js';

/** Where a package has a tag, with the text after it. */
export function packageTags(goPackage: GoPackage, ...tags: string[]): (Location & { value: string })[] {
  return tags.flatMap((tag) =>
    goPackage.files
      .filter((file) => !file.isGenerated && file.includes(`+${tag}`))
      .flatMap((file) => matchesIn(file, new RegExp(String.raw`^(?://)?[ \t]*(\+${tag}\S*)`, 'dgm')))
      .map((found) => ({ ...found, value: found.value.slice(tag.length + 1) })),
  );
}

export function docOf({ type }: Kind): Location {
  const file = type.package.files.find(({ path }) => /(^|\/)(doc|groupversion_info)\.go$/.test(path));
  return file?.go.packageClause ? { file, span: file.go.packageClause.nameSpan } : nameLocation(type);
}

/** A project in which no generator has run may be only an excerpt, without its doc.go. */
function docIfGenerated(kind: Kind, registry: GroupRegistry): Location | undefined {
  return registry.has(generatedDeepCopy) ? docOf(kind) : undefined;
}

export function declaredSites(registry: GroupRegistry, ...names: string[]): Site[] {
  return packageSites(registry, (goPackage) =>
    names.flatMap((name) => goPackage.declared(name) ?? []).map(nameLocation),
  );
}

export const groupVersion: Layer<GroupRegistry> = {
  id: 'group-version',
  title: 'Group and version',
  find: (registry) => declaredSites(registry, 'SchemeGroupVersion', 'GroupVersion'),
  required: 'The compiler reports it if it is needed and missing.',
};

/** client-gen takes a package's name for its version, so in any other package +genclient is only a copied line. */
function mayGetClient(kind: Kind, registry: GroupRegistry): boolean {
  return !hasNoClient(kind) && (VERSION_NAME.test(kind.type.package.name) || !isLeftWithoutClient(kind, registry));
}

export const groupNameTag: Layer<GroupRegistry> = {
  id: 'group-name-tag',
  title: 'Group name tag',
  find: (registry) => packageSites(registry, (goPackage) => packageTags(goPackage, 'groupName')),
  scaffold: (writer) => writeTag(writer, `groupName=${writer.kind.group}`),
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    home: docIfGenerated,
    exemptions: [
      ({ group }) => (group.includes('.') ? undefined : 'Its group has no domain, so the directory names it.'),
      (kind, registry) =>
        registry.yieldsCrd(kind) || mayGetClient(kind, registry) ? undefined : 'It has no CRD and no client.',
    ],
    gap: whenAbsent((kind) => ({
      problem: 'is in a package with no +groupName tag',
      effect: `generated CRDs and clients are not for ${kind.group}`,
      remedy: `Add // +groupName=${kind.group} above the package clause.`,
    })),
  },
};

export const deepCopyTag: Layer<GroupRegistry> = {
  id: 'deepcopy-tag',
  title: 'Deepcopy tag',
  find: (registry) =>
    packageSites(registry, (goPackage) => [
      ...packageTags(goPackage, 'k8s:deepcopy-gen=package'),
      // Below the package clause, it is about one type.
      ...packageTags(goPackage, 'kubebuilder:object:generate=true').filter(
        ({ file, span }) => span.start < (file.go.packageClause?.start ?? 0),
      ),
    ]),
  scaffold: (writer) => writeTag(writer, 'k8s:deepcopy-gen=package'),
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    home: docIfGenerated,
    exemptions: [
      isNoObject,
      ({ name, type }) =>
        type.package.method(name, 'DeepCopyObject')?.file.isGenerated === false
          ? 'Its deep copy is written by hand.'
          : undefined,
      ({ type }) =>
        typeMarkers(type, 'gengo').some(({ text }) => /^\+(k8s:deepcopy-gen=true|kubebuilder:object:)/.test(text))
          ? 'Its own markers ask for a deep copy.'
          : undefined,
    ],
    gap: whenAbsent(() => ({
      problem: 'is in a package with no +k8s:deepcopy-gen=package tag',
      effect: 'its types get no deep copy functions',
      remedy: 'Add // +k8s:deepcopy-gen=package to doc.go.',
    })),
  },
};

/** Where hand-written code outside a package adds it to a scheme. */
export function installSites(registry: GroupRegistry): Site[] {
  const uses = /\b(\w+\.(?:AddToScheme|SchemeBuilder|Install))\b/dg;
  const files = new Set(['.AddToScheme', '.Install'].flatMap((needle) => registry.sourcesWith('', needle)));
  return [...files].flatMap((file) => {
    noteParseError(parseErrorOf(file, []));
    return matchesIn(file, uses).flatMap(({ span, value }) => {
      const imported = registry.project.importOf(file, value.slice(0, value.indexOf('.')));
      const isComment = file.go.comments.some(({ start, end }) => start <= span.start && span.end <= end);
      const goPackage = imported && !isComment ? registry.project.packageAt(imported.path, file) : undefined;
      return registry.kindsIn(goPackage).map((kind) => ({ kind, file, span }));
    });
  });
}

export const schemeFunction: Layer<GroupRegistry> = {
  id: 'scheme-function',
  title: 'AddToScheme',
  find: (registry) => declaredSites(registry, 'AddToScheme', 'Install'),
  scaffold: (writer) => writeBuilder(writer, 'AddToScheme'),
  takesRounds: true,
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    home: docIfGenerated,
    exemptions: [
      isNoObject,
      isSchemaOnly,
      (kind, registry) =>
        !hasNoClient(kind) || registry.versionsOf(kind).length > 1
          ? undefined
          : 'It has no client and no other version.',
    ],
    gap: whenAbsent(() => ({
      problem: 'is in a package with no AddToScheme',
      effect: 'installers and generated clients cannot add it to a scheme',
      remedy: 'Declare AddToScheme = SchemeBuilder.AddToScheme in register.go.',
    })),
  },
};
