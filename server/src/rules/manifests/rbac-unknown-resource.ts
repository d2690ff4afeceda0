import { GroupRegistry } from '../../layers/common/group-registry.js';
import { storedResourcesOf } from '../../layers/common/storage.js';
import type { Index, KindEntry } from '../../layers/index.js';
import { groupBy } from '../../base/group-by.js';
import type { Location } from '../../workspace/source-file.js';
import { nearestTo } from '../markers/nearest.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { allOf, inYaml } from '../units.js';
import { grantsIn, kindsOf, pluralsOf, type Grant } from './grants.js';
import { hasPluralMismatch } from './reported-plurals.js';
import { markerRulesIn, rbacMarkerFiles } from './rules-in-go.js';
import { misnamedInGoRoles, misnamedInYamlRoles } from './unresolved-resources.js';

export const rbacUnknownResource: Rule = {
  code: 'rbac-unknown-resource',
  summary: 'A role names a group or a resource that does not exist.',
  check: allOf(inYaml(inManifests), misnamedInGoRoles),
};

/** Where both have something to say, a wrong group is the better explanation, and otherwise the Kind is. */
function inManifests(index: Index): Finding[] {
  const own = [...inOwnGroups(index)];
  const misnamed = misnamedInYamlRoles(index);
  const found = [...own.filter(({ kind }) => kind), ...misnamed, ...own];
  return [...groupBy(found, ({ span }) => span).values()].flatMap(([first]) => tracedToMarkers(first, index));
}

/** An edit to a generated role does not last. Where its marker has a finding, that one is enough. */
function tracedToMarkers(finding: Finding, index: Index): Finding[] {
  if (!finding.file.path.endsWith('rbac/role.yaml')) return [finding];
  const textOf = ({ file, span }: Location): string => file.text.slice(span.start, span.end);
  const isSame = (other: Location): boolean => textOf(other) === textOf(finding);
  if ([...misnamedInGoRoles(index)].some(isSame)) return [];
  const markers = rbacMarkerFiles
    .all(index.project.snapshot)
    .flatMap((file) =>
      markerRulesIn(file, 'kubebuilder:rbac').flatMap(({ resources }) => resources.map((span) => ({ file, span }))),
    )
    .filter(isSame)
    .map((at) => ({ ...at, message: 'The role is generated from this marker, so change it here.' }));
  return [{ ...finding, related: markers }];
}

function* inOwnGroups(index: Index): Iterable<Finding> {
  const unknown = grantsIn(index).flatMap((grant) => {
    const kinds = kindsOf(index, grant.rule);
    // A prefix and a dot make a name that only a custom authorizer asks about.
    const name = grant.resource.replace(/^.*\./, '');
    const isKnown = kinds.length === 0 || name === '*' || kinds.some((each) => pluralsOf(each).includes(name));
    if (isKnown || hasPluralMismatch(index, grant) || isDefinedOtherwise(index, grant, kinds)) return [];
    return [{ ...grant, name, meant: meantBy(name, kinds) }];
  });
  // A name that resembles nothing may be retired, or another project's. It is taken for that if it has company.
  const strangers = unknown.filter(({ meant }) => !meant);
  const unrepeated = [...groupBy(strangers, ({ name }) => name).values()].filter((same) =>
    same.every(({ file }) => file === same[0].file),
  );
  const lone = [...groupBy(unrepeated, ([{ file }]) => file).values()].flatMap(([only, other]) => (other ? [] : only));

  for (const grant of unknown) {
    const { file, span, rule, name, meant } = grant;
    const problem = `No Kind of ${inWords(rule.groups, 'or')} in this repository has the plural "${name}", so this grants nothing`;
    if (meant) {
      const { registry, kind } = meant;
      const message = `${problem}. Write ${registry.pluralOf(kind)}.`;
      yield { file, span, kind: kind.name, severity: 'warning', message };
    } else if (lone.includes(grant) && name === grant.resource) {
      const isShared = rule.groups.some(
        (group) =>
          group.endsWith('k8s.io') || strangers.some((each) => each.name !== name && each.rule.groups.includes(group)),
      );
      const message = `${problem} unless another project defines it. Remove it if none does.`;
      yield { file, span, severity: isShared ? 'info' : 'warning', message };
    }
  }
}

/** By an aggregated server's storage, or by a CRD that no Go type here gives. */
function isDefinedOtherwise({ project }: Index, { resource, rule }: Grant, kinds: readonly KindEntry[]): boolean {
  if (kinds.some(({ registry }) => registry instanceof GroupRegistry && storedResourcesOf(registry).has(resource)))
    return true;
  const names = rule.groups.map((group) => `\n  name: ${resource}.${group}`);
  return project.snapshot.files.some(
    (file) =>
      file.isYaml &&
      /crd/i.test(file.path) &&
      names.some((name) => file.includes(name)) &&
      file.includes('kind: CustomResourceDefinition'),
  );
}

/** The Kind of which a word is another name, or a misspelt plural. */
function meantBy(word: string, kinds: readonly KindEntry[]): KindEntry | undefined {
  const named = kinds.find(({ kind, shortNames }) =>
    [kind.name.toLowerCase(), ...shortNames].includes(word.toLowerCase()),
  );
  const nearest = nearestTo(word, [...new Set(kinds.flatMap(pluralsOf))]);
  if (named || !nearest) return named;
  const inflected = kinds.find(({ kind }) => ['s', 'es'].some((ending) => kind.name.toLowerCase() + ending === word));
  // Providers of one group differ in a short prefix: awsmachines and eksmachines are both real.
  const isSlip = nearest.distance <= (word.length < 6 ? 0 : word.slice(0, 4) === nearest.word.slice(0, 4) ? 2 : 1);
  return inflected ?? (isSlip ? kinds.find((each) => pluralsOf(each).includes(nearest.word)) : undefined);
}
