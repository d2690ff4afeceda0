// Whether the groups and resources that a role or a webhook names exist, and what was meant if they do not.
import { grants, type ResourceRule } from '../../api/resource-rules.js';
import { groupBy } from '../../base/group-by.js';
import { memoizeWeakly } from '../../base/memoize.js';
import {
  BUILT_IN_RESOURCES,
  isBuiltInGroup,
  RETIRED_GROUP,
  SUBRESOURCES,
  type ApiResource,
} from '../../catalog/built-in-resources.js';
import type { Index } from '../../layers/index.js';
import type { YamlScalar } from '../../syntax/yaml.js';
import { nearestTo, slipOf } from '../markers/nearest.js';
import { inWords } from '../rule.js';
import { kindsByGroup, pluralsOf } from './grants.js';

export interface Misnomer {
  readonly span: YamlScalar;
  /** The resource that was meant. */
  readonly plural: string;
  /** A clause, such as `The core group has no statefulsets`. */
  readonly problem: string;
  readonly remedy: string;
  /** Another rule has the name that was meant, so nothing is lacking. */
  readonly isCovered: boolean;
}

interface Meant extends ApiResource {
  readonly problem: string;
  readonly remedy: string;
}

const resourcesOf = memoizeWeakly((index: Index) => {
  const own = [...kindsByGroup(index)].flatMap(([group, kinds]) =>
    kinds.flatMap((entry) => pluralsOf(entry).map((plural) => ({ group, plural, kind: entry.kind.name }))),
  );
  const all: ApiResource[] = [...own, ...BUILT_IN_RESOURCES];
  return { byGroup: groupBy(all, ({ group }) => group), byPlural: groupBy(all, ({ plural }) => plural) };
});

export function groupInWords(group: string): string {
  return group ? `the group ${group}` : 'the core group ""';
}

/** `peers` are the rules that are in force together with this one. */
export function misnomersIn(index: Index, rule: ResourceRule, peers: () => readonly ResourceRule[]): Misnomer[] {
  if (rule.groups.length === 0 || rule.groups.some((group) => /[*~$]/.test(group))) return [];
  return rule.resources.flatMap((span): Misnomer[] => {
    const [name = '', subresource] = span.value.split('/');
    if (!/^\w+$/.test(name)) return [];
    const homes = (resourcesOf(index).byPlural.get(name) ?? []).filter(({ group }) => rule.groups.includes(group));
    const served = homes.find(({ group }) => group !== RETIRED_GROUP);
    const meant = served ? misspeltSubresource(served, subresource) : meantBy(index, rule.groups, name);
    if (!meant) return [];
    const resource = served || subresource === undefined ? meant.plural : `${meant.plural}/${subresource}`;
    const verbs = rule.verbs.length > 0 ? rule.verbs : ['*'];
    const isCovered = verbs.some((verb) => grants(peers(), meant.group, resource, verb));
    // Beside today's group, the retired one is there for old clusters.
    return isCovered && homes.length > 0 && !served ? [] : [{ ...meant, span, isCovered }];
  });
}

function misspeltSubresource(resource: ApiResource, written: string | undefined): Meant | undefined {
  const meant = written && !SUBRESOURCES.includes(written) && slipOf(written, SUBRESOURCES);
  if (!meant) return undefined;
  const plural = `${resource.plural}/${meant}`;
  return { ...resource, plural, problem: `There is no subresource "${written}"`, remedy: `Write ${plural}.` };
}

function meantBy(index: Index, groups: readonly string[], name: string): Meant | undefined {
  const { byGroup, byPlural } = resourcesOf(index);
  const homes = (byPlural.get(name) ?? []).filter(({ group }) => group !== RETIRED_GROUP);
  const foreign = groups.filter((group) => !byGroup.has(group));
  for (const written of foreign) {
    const home = homes.find(({ group }) => isMiswritten(written, group));
    if (home)
      return {
        ...home,
        problem: `"${written}" is not the API group of ${name}`,
        remedy: `Name ${groupInWords(home.group)}.`,
      };
  }
  if (foreign.length > 0) return undefined;
  // Other projects may add to a group of the repository, and another of its groups may be a twin with fewer Kinds.
  const isClosed = groups.every(isBuiltInGroup);
  const home = homes.find(({ group, kind }) => kind && isBuiltInGroup(group)) ?? (isClosed ? homes[0] : undefined);
  const where = inWords(groups.map(groupInWords), 'or');
  if (home?.kind && (isClosed || !groups.some((group) => group.endsWith('k8s.io'))))
    return { ...home, problem: `There are no ${name} in ${where}`, remedy: `Name ${groupInWords(home.group)}.` };
  const near = groups.flatMap((group) => byGroup.get(group) ?? []);
  const plurals = [...new Set(near.map(({ plural }) => plural))];
  if (plurals.includes(name)) return undefined;
  const slip = slipOf(name, plurals);
  const meant = near.find(({ kind, plural }) =>
    ['', 's', 'es'].some((ending) => plural === slip || `${kind}${ending}`.toLowerCase() === name.toLowerCase()),
  );
  return meant && { ...meant, problem: `There is no resource "${name}" in ${where}`, remedy: `Write ${meant.plural}.` };
}

/** A group of another project may have a resource of the same name, so it takes more than a likeness. */
function isMiswritten(written: string, group: string): boolean {
  const bare = written.replace(/(?:^|\/)v\d\w*$/, '');
  if (bare === group) return true;
  // The group of a CRD has a dot, and no aggregated API in use lacks one.
  if (!bare.includes('.')) return true;
  if (isBuiltInGroup(group) && bare === `${group || 'core'}.k8s.io`) return true;
  const distance = nearestTo(bare, [group])?.distance ?? Infinity;
  if (distance <= 1 && group.includes('.')) return true;
  return !isBuiltInGroup(group) && !group.endsWith('k8s.io') && group.endsWith(`.${bare}`);
}
