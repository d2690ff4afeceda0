import type { Layer, Site } from '../../../layers/layer.js';
import { notCrdBacked } from '../exemptions.js';
import { OPERATOR_ROLE } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { listedSites, rulesAt } from '../roles.js';
import { entryNaming } from '../scaffold/grants.js';
import { crdV1, crdV3 } from './crds.js';

interface CrdNameSite extends Site {
  readonly group: string;
}

function groupsLacking(sites: readonly CrdNameSite[], registry: CalicoRegistry): string[] {
  const listed = registry.sites(operatorRole);
  const crds = [
    { layer: crdV1, group: registry.storageGroup },
    { layer: crdV3, group: registry.group },
  ];
  const isExpected = ({ layer, group }: (typeof crds)[number]): boolean =>
    registry.has(layer) && listed.some((site) => site.group === group);
  return crds
    .filter(isExpected)
    .map(({ group }) => group)
    .filter((group) => !sites.some((site) => site.group === group));
}

export const operatorRole: Layer<CalicoRegistry, CrdNameSite> = {
  id: 'rbac-operator',
  title: 'RBAC of the operator',
  step: 19,
  directory: OPERATOR_ROLE,
  keyedByPlural: true,
  find: (registry) =>
    rulesAt(registry, OPERATOR_ROLE).flatMap(({ file, rules }) => {
      const names = rules
        .filter((rule) => rule.groups.includes('apiextensions.k8s.io'))
        .flatMap((rule) => rule.resourceNames);
      return registry.groupsOf().flatMap((group) => {
        const entries = names.flatMap((span) =>
          span.value.replace(/^[^.]*\./, '') === group ? [{ span, plural: span.value.replace(/\..*/, '') }] : [],
        );
        return listedSites(registry, file, entries).map((site) => {
          const of = group === registry.storageGroup ? (site.kind.twin ?? site.kind).name : site.kind.name;
          return { ...site, group, spellings: site.spellings?.map((spelling) => ({ ...spelling, of })) };
        });
      });
    }),
  scaffold(writer) {
    const { registry, kind, own, others, shape } = writer;
    for (const group of groupsLacking(own, registry)) {
      const plural = kind.twin ? registry.pluralIn(group, kind) : shape.plural;
      const listed = others.filter((site) => site.group === group);
      writer.addEntry(listed.map((site) => entryNaming(site, site.spellings?.[0]?.value ?? '', plural)));
    }
  },
  required: {
    code: 'missing-rbac',
    severity: 'warning',
    exemptions: [notCrdBacked],
    gap(kind, sites, registry) {
      const groups = groupsLacking(sites, registry);
      if (groups.length === 0) return undefined;
      return {
        problem: "is not among the CRD names in the operator's RBAC role",
        effect: 'the operator may not update its CRD',
        remedy: `Add ${groups.map((group) => `${registry.pluralIn(group, kind)}.${group}`).join(' and ')} to resourceNames in ${registry.pathOf(OPERATOR_ROLE)}.`,
        at: registry.sites(operatorRole).findLast((site) => site.group === groups[0]),
      };
    },
  },
};
