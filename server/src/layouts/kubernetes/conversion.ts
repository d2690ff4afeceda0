// An API server converts each version of a Kind to and from an internal type, in the directory above the versions.
import { internalPackageAbove } from '../../api/group-version.js';
import { INTERNAL_VERSION, type ApiPackage } from '../../api/kind-types.js';
import { nameLocation } from '../../go/package.js';
import { typeMarkers } from '../../api/type-markers.js';
import { directoryOf } from '../../workspace/source-file.js';
import { staleGap } from '../../layers/common/stale-gap.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { declaredSites, docOf, packageTags } from '../../layers/common/package-layers.js';
import { importPathOf, writeBuilder, writeTag } from '../../layers/common/scaffold/package.js';
import { isNoObject } from '../../layers/common/scheme.js';
import { isPayload } from '../../layers/common/type-evidence.js';
import { matchesIn, packageKey, packageSites, siteInPackage } from '../../layers/common/sites.js';
import { hasStorage } from '../../layers/common/storage.js';
import { whenAbsent, type Exemption, type Kind, type Layer } from '../../layers/layer.js';

export function internalPackageOf({ type }: Kind, registry: GroupRegistry): ApiPackage | undefined {
  const parent = directoryOf(type.package.directory);
  return registry.packages.find((api) => api.version === INTERNAL_VERSION && api.package.directory === parent);
}

const isNotConverted: Exemption<GroupRegistry> = (kind, registry) => {
  if (kind.version === INTERNAL_VERSION) return 'It is the internal type.';
  if (!internalPackageOf(kind, registry)) return 'Its group has no internal types.';
  const versions = registry.versionsOf(kind);
  if (
    versions.every((each) => each.version !== INTERNAL_VERSION) &&
    versions.some((each) => hasStorage(each, registry))
  )
    return 'Its storage works with a versioned type.';
  const optsOut = typeMarkers(kind.type, 'gengo').some(({ text }) => text === '+k8s:conversion-gen=false');
  return optsOut ? 'It opts out with +k8s:conversion-gen=false.' : (isNoObject(kind) ?? isPayload(kind));
};

const hasNoTag: Exemption<GroupRegistry> = (kind, registry) =>
  registry.has(conversionTag, kind) ? undefined : 'Its package has no conversion tag.';

function isConvertedByHand({ name, version, type }: Kind): string | undefined {
  const head = `func Convert_${version}_${name}_To_`;
  return type.package.files.some((file) => !file.isGenerated && file.includes(head))
    ? 'It is converted by hand.'
    : undefined;
}

export const internalType: Layer<GroupRegistry> = {
  id: 'internal-type',
  title: 'Internal type',
  readsTypes: true,
  find: (registry) =>
    registry.kinds.flatMap((kind) => {
      const own = internalPackageOf(kind, registry)?.package;
      if (!own) return [];
      // A Kind that moved to another group keeps one internal type, in a package that a further tag names.
      const tagged = packageTags(kind.type.package, 'k8s:conversion-gen=').map(({ file, value }) =>
        registry.project.packageAt(value, file),
      );
      const type = [own, ...tagged].map((goPackage) => goPackage?.type(kind.name)).find(Boolean);
      return type ? [{ ...nameLocation(type), kind }] : [];
    }),
  // The internal package of a new group has no Kind yet, so no gap shows.
  customary: true,
  takesRounds: true,
  scaffold(writer) {
    const internal = internalPackageAbove(writer.registry.project, writer.kind.type.package.directory);
    if (internal) writer.addInternalType(internal);
  },
  required: {
    severity: 'error',
    sharedBy: ({ name, group }) => `${name}.${group}`,
    exemptions: [isNotConverted, isConvertedByHand],
    home(kind, registry) {
      const last = internalPackageOf(kind, registry)?.kindTypes.at(-1);
      return last && nameLocation(last);
    },
    gap: whenAbsent(({ name }) => ({
      problem: 'has no internal type',
      effect: 'the API server cannot convert or store it',
      remedy: `Declare ${name} in the types.go of its group.`,
    })),
  },
};

export const conversionTag: Layer<GroupRegistry> = {
  id: 'conversion-tag',
  title: 'Conversion tag',
  find: (registry) =>
    packageSites(registry, (goPackage) =>
      packageTags(goPackage, 'k8s:conversion-gen=').filter(({ value }) => value !== 'false'),
    ),
  scaffold(writer) {
    writeTag(writer, `k8s:conversion-gen=${importPathOf(writer, directoryOf(writer.kind.type.package.directory))}`);
  },
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    exemptions: [isNotConverted, isConvertedByHand],
    home: docOf,
    gap: whenAbsent(() => ({
      problem: 'is in a package with no +k8s:conversion-gen tag',
      effect: 'no conversion to its internal type is generated',
      remedy: 'Add // +k8s:conversion-gen= and the import path of the internal package to doc.go.',
    })),
  },
};

export const schemeBuilder: Layer<GroupRegistry> = {
  id: 'scheme-builder',
  title: 'SchemeBuilder',
  find: (registry) => declaredSites(registry, 'SchemeBuilder', 'localSchemeBuilder'),
  scaffold: (writer) => writeBuilder(writer, 'SchemeBuilder'),
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    exemptions: [isNotConverted, hasNoTag],
    home: docOf,
    gap: whenAbsent(() => ({
      problem: 'is in a package with no SchemeBuilder',
      effect: 'the generated conversions have nothing to register with',
      remedy: 'Declare SchemeBuilder, and localSchemeBuilder = &SchemeBuilder, in register.go.',
    })),
  },
};

export const generatedConversion: Layer<GroupRegistry> = {
  id: 'generated-conversion',
  title: 'Generated conversion',
  find: (registry) =>
    registry.packages.flatMap((api) =>
      api.package.files
        .filter((file) => /conversion[^/]*$/.test(file.path))
        .flatMap((file) => matchesIn(file, /^func autoConvert_v[a-z\d]+_(\w+?)_To_/dgm))
        .flatMap(({ file, span, value }) => {
          const kind = registry.kindsIn(api.package).find(({ name }) => name === value);
          return kind ? [{ kind, file, span }] : [];
        }),
    ),
  required: {
    code: 'stale-generated',
    severity: 'warning',
    exemptions: [
      isNotConverted,
      hasNoTag,
      (kind, registry) => (registry.has(internalType, kind) ? undefined : 'It has no internal type.'),
    ],
    home: (kind, registry) => siteInPackage(generatedConversion, kind, registry),
    gap: whenAbsent(({ type }, registry) => staleGap('conversions', registry.commandFor(type.file, 'conversions'))),
  },
};
