// Where layers disagree on a plural or a scope, the majority is taken to be right: one slip then gives one finding,
// at the slip, even if it is in the type's own marker.
import type { Scope } from '../api/type-markers.js';
import { groupBy } from '../base/group-by.js';
import { crdPlural } from '../catalog/plurals.js';
import type { Finder, Kind, Layer, SiteSource } from './layer.js';
import { spellingsOf } from './spellings.js';

/** The commonest value; of several, the first. */
export function majority<T>(values: readonly T[]): T | undefined {
  return [...groupBy(values, (value) => value)].sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

function votingLayersOf(registry: SiteSource): Layer[] {
  return registry.layers.filter((layer) => !layer.keyedByPlural);
}

/** The plural of each Kind's name, and of its twin's where that differs. */
export const plurals: Finder<SiteSource, { kind: Kind; name: string; plural: string }> = {
  find(registry) {
    const voters = groupBy(
      votingLayersOf(registry).flatMap((layer) => registry.sites(layer).filter((site) => site.spellings)),
      (site) => site.kind,
    );
    return registry.kinds.flatMap((kind) => {
      const claims = (voters.get(kind) ?? []).flatMap((site) => spellingsOf(site, 'plural'));
      return [...new Set([kind.name, (kind.twin ?? kind).name])].map((name) => {
        const voted = majority(claims.filter((claim) => claim.of === name).map((claim) => claim.value));
        return { kind, name, plural: voted ?? crdPlural(name) };
      });
    });
  },
  isEqual: (before, after) =>
    before.length === after.length &&
    before.every(({ name, plural }, at) => name === after[at]?.name && plural === after[at].plural),
};

export function votedScope(registry: SiteSource, kind: Kind): Scope {
  // A site has one vote for each value that it states, however often it repeats it.
  const claims = votingLayersOf(registry)
    .flatMap((layer) => registry.sites(layer, kind))
    .flatMap(({ scopes = [] }) =>
      scopes.filter((claim) => claim === scopes.find(({ value }) => value === claim.value)),
    );
  const statedFirst = claims.sort((a, b) => Number(a.implied ?? false) - Number(b.implied ?? false));
  return majority(statedFirst.map((claim) => claim.value)) ?? 'Namespaced';
}
