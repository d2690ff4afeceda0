// The layers that a Kind has in its own declaration, where each group and version has a package.
import { clientPlural, crdPlural } from '../../catalog/plurals.js';
import { INTERNAL_VERSION } from '../../api/kind-types.js';
import { nameLocation } from '../../go/package.js';
import { resourceSettingsOf, typeMarkers } from '../../api/type-markers.js';
import { whenAbsent, type Kind, type Layer, type Site, type Spelling } from '../layer.js';
import { apiType, olderPluralsOf } from './api-type.js';
import { crdFile } from './crd-file.js';
import type { GroupRegistry } from './group-registry.js';
import { listType, missingList } from './list-type.js';
import { storageMap, storedResourcesOf } from './storage.js';
import { hasNoClient, lacksVerbs } from './type-evidence.js';
import { isCrdSourceOnly, isUnserved } from './unserved.js';

/** With no CRD, the client's plural is the one in use. A name that is plural already is an exception given to client-gen. */
function clientPlurals(kind: Kind, registry: GroupRegistry): Spelling[] {
  if (hasNoClient(kind) || registry.yieldsCrd(kind) || registry.has(crdFile, kind) || /[^aius]s$/.test(kind.name))
    return [];
  const value = clientPlural(kind.name).toLowerCase();
  return [{ ...nameLocation(kind.type), form: 'plural', value, of: kind.name, implied: true, voteOnly: true }];
}

/** An aggregated server may serve a Kind under its singular. */
function storedPlurals(kind: Kind, registry: GroupRegistry): Spelling[] {
  // Only where the keys are sites does a rename change them along with the plural.
  if (!registry.layers.includes(storageMap) || registry.has(crdFile, kind)) return [];
  const [stored, value] = [storedResourcesOf(registry), kind.name.toLowerCase()];
  if (!stored.has(value) || stored.has(crdPlural(kind.name))) return [];
  return [{ ...nameLocation(kind.type), form: 'plural', value, of: kind.name, implied: true, voteOnly: true }];
}

/** The plural that a type's site votes for. */
function isVote({ of }: Spelling): boolean {
  return of !== undefined;
}

function withVotes(site: Site, votes: readonly Spelling[]): Site {
  const others = site.spellings?.filter((each) => !isVote(each)) ?? [];
  return { ...site, spellings: [...votes, ...others] };
}

function withPlural(site: Site, registry: GroupRegistry): Site {
  const { kind, spellings } = site;
  if (spellings?.some((each) => isVote(each) && !each.implied)) return site;
  const [plural] = [...olderPluralsOf(kind.type), ...storedPlurals(kind, registry), ...clientPlurals(kind, registry)];
  return plural ? withVotes(site, [{ ...plural, of: kind.name }]) : site;
}

/** The version whose markers give a Kind its plural and scope, where its own say nothing. */
function namingVersionOf(kind: Kind, registry: GroupRegistry): Kind | undefined {
  if (resourceSettingsOf(kind.type).marker) return undefined;
  const versions = registry.versionsOf(kind);
  const isBareInternal = kind.version === INTERNAL_VERSION && hasNoClient(kind);
  // controller-gen applies the resource marker of any version to the one CRD of them all.
  const marked = versions.find(({ type }) => resourceSettingsOf(type).marker);
  return marked ?? (isBareInternal ? versions.find((each) => !hasNoClient(each)) : undefined);
}

export const versionedType: Layer<GroupRegistry> = {
  ...apiType,
  step: undefined,
  find(registry) {
    const sites = new Map(apiType.find(registry).map((site) => [site.kind, withPlural(site, registry)]));
    return [...sites.values()].map((site) => {
      const naming = namingVersionOf(site.kind, registry);
      const other = naming && sites.get(naming);
      const inherited = <C>(claims: readonly C[] = []): C[] =>
        claims.map((claim) => ({ ...claim, implied: true, voteOnly: true }));
      if (!other) return site;
      return { ...withVotes(site, inherited(other.spellings?.filter(isVote))), scopes: inherited(other.scopes) };
    });
  },
};

function isNeverListed(kind: Kind, registry: GroupRegistry): string | undefined {
  if (!hasNoClient(kind)) return lacksVerbs('list')(kind);
  const { spec, status } = kind.type.origin ?? kind.type;
  const isListed = registry.versionsOf(kind).some(({ type }) => type.list);
  return isListed || (registry.yieldsCrd(kind) && (spec ?? status))
    ? undefined
    : 'It has no client, and nothing else shows that it is listed.';
}

export const listedType: Layer<GroupRegistry> = {
  ...listType,
  step: undefined,
  customary: true,
  required: {
    severity: 'error',
    exemptions: [isUnserved, isCrdSourceOnly, isNeverListed],
    home: (kind) => nameLocation(kind.type),
    gap: whenAbsent(missingList),
  },
};

export const storageVersion: Layer<GroupRegistry> = {
  id: 'storage-version',
  title: 'Storage version marker',
  readsTypes: true,
  find: (registry) =>
    registry.kinds.flatMap((kind) =>
      typeMarkers(kind.type, 'controllerGen', 'kubebuilder:storageversion').map((span) => ({
        kind,
        file: kind.type.file,
        span,
      })),
    ),
  required: 'It is needed only on the storage version of a Kind with several versions.',
};
