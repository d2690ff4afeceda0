import { clientPlural } from '../../catalog/plurals.js';
import type { Index, KindEntry } from '../../layers/index.js';
import { usageIn } from '../../layers/usage.js';
import { manifestFilesOf, manifestsIn } from '../../api/manifests.js';
import { resourceRulesIn, type ResourceRule } from '../../api/resource-rules.js';
import { resourceSettingsOf } from '../../api/type-markers.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { valueOf } from '../../syntax/yaml-values.js';
import type { YamlScalar } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';

export const CRD_RESOURCE = 'customresourcedefinitions';

/** One entry under `resources` in a Role or ClusterRole. */
export interface Grant {
  readonly file: SourceFile;
  readonly span: YamlScalar;
  /** Without its subresource. */
  readonly resource: string;
  readonly rule: ResourceRule;
  readonly isInRole: boolean;
}

const ROLE = /kind"?: *["']?Role\b/;
const ANY_ROLE = /kind"?: *["']?(?:Cluster)?Role\b/;

/** The groups that the repository serves. */
export const kindsByGroup = memoizeWeakly(({ entries, project }: Index) => {
  const usage = usageIn(project);
  const groupsOf = ({ registry, kind }: KindEntry): readonly string[] => registry.groupsOf(kind);
  const groups = entries.flatMap(groupsOf).filter(Boolean);
  const all = [...new Set(groups)].map(
    (group) => [group, entries.filter((each) => groupsOf(each).includes(group))] as const,
  );
  // A test double may borrow the group of another project, whose resources are not in sight.
  return new Map(all.filter(([, kinds]) => kinds.some(({ kind }) => usage.ofKind(kind.type, 'served'))));
});

/** The Kinds of a rule's groups, if all of those are the repository's. */
export function kindsOf(index: Index, { groups }: ResourceRule): KindEntry[] {
  const known = kindsByGroup(index);
  return groups.every((group) => known.has(group)) ? groups.flatMap((group) => known.get(group) ?? []) : [];
}

/** Releases of controller-gen inflect some words differently, so a plural that is not stated may be the regular one. */
export function pluralsOf({ registry, kind }: KindEntry): string[] {
  const regular = resourceSettingsOf(kind.type).path ? [] : [clientPlural(kind.name).toLowerCase()];
  return [...registry.pluralsOf(kind), ...regular];
}

/** Those of the roles that mention a group of the repository, or CRDs. */
export const grantsIn = memoizeWeakly((index: Index): Grant[] => {
  const groups = [...kindsByGroup(index).keys()].join(' ');
  return manifestFilesOf(index.project.snapshot).flatMap((file) => grantsOf(file)(groups));
});

const grantsOf = memoizeWeakly((file: SourceFile) =>
  memoize((groups: string): Grant[] => {
    if (!file.includes('apiGroups')) return [];
    const isWanted = (text: string): boolean =>
      text.includes('apiGroups') &&
      ((ANY_ROLE.test(text) && groups.split(' ').some((group) => group && text.includes(group))) ||
        (ROLE.test(text) && text.includes(CRD_RESOURCE)));
    return manifestsIn(file, isWanted)
      .filter(({ apiVersion }) => apiVersion.startsWith('rbac.authorization.k8s.io/'))
      .flatMap(({ node, kind }) => {
        // A template may be a Role in one branch and a ClusterRole in another.
        const isInRole = kind === 'Role' && node.entries.filter(({ key }) => key.value === 'kind').length === 1;
        return resourceRulesIn(node).flatMap((rule) =>
          rule.resources
            .filter((span) => typeof valueOf(span) === 'string')
            .map((span) => ({ file, span, resource: span.value.replace(/\/.*/, ''), rule, isInRole })),
        );
      });
  }),
);
