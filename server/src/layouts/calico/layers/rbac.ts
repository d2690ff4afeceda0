import { grants } from '../../../model/resource-rules.js';
import type { Location } from '../../../workspace/source-file.js';
import type { Gap, Kind, Layer, Site } from '../../layer.js';
import { componentOf } from '../consumers.js';
import { notCrdBacked } from '../excuses.js';
import { CONTROLLERS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { resourceSites, rulesAt } from '../roles.js';
import { calicoctl } from './calicoctl.js';
import { clientInterface } from './client-accessors.js';
import { restStorage } from './rest-provider.js';
import { syncers } from './syncers.js';
import { wrapperStatusMarker } from './v1-wrapper.js';

/** Code that shows what a component does with a Kind. */
interface Use extends Location {
  /** Completes "<component> …". */
  readonly does: string;
  readonly subresource?: string;
  readonly verbs: readonly string[];
}

interface Role {
  readonly id: string;
  readonly component: string;
  readonly path: string;
  readonly step?: number;
  uses(kind: Kind, registry: CalicoRegistry): Use[];
}

function watches(kind: Kind, registry: CalicoRegistry, component: string): Use[] {
  const sites = registry.sites(syncers, kind).filter(({ file }) => componentOf(registry, file) === component);
  return sites.map(({ file, span }) => ({ file, span, does: 'watches it', verbs: ['list', 'watch'] }));
}

/** Calls of UpdateStatus on the Kind's clientv3 client, where its CRD keeps status apart. */
function statusWrites(kind: Kind, registry: CalicoRegistry, component: string): Use[] {
  const accessor = registry.sites(clientInterface, kind)[0]?.accessor;
  if (!accessor || !registry.has(wrapperStatusMarker, kind)) return [];
  return registry.sourcesWith(component, '().UpdateStatus(').flatMap((file) => {
    // With another call before it, the accessor is that of a generated clientset, which uses the other API group.
    const start = file.text.search(new RegExp(`(?<=^[^/\\n]*\\w\\.)${accessor}\\(\\)\\.UpdateStatus\\(`, 'm'));
    return start < 0
      ? []
      : [
          {
            file,
            span: { start, end: start + accessor.length },
            does: 'writes its status',
            subresource: 'status',
            verbs: ['update'],
          },
        ];
  });
}

function served(sites: readonly Site[], does: string): Use[] {
  return sites.map(({ file, span }) => ({ file, span, does, verbs: ['get', 'list'] }));
}

function denial(role: Role, kind: Kind, sites: readonly Site[], registry: CalicoRegistry): Gap | undefined {
  // A misspelt entry is reported where it stands.
  if (sites.some((site) => site.plurals?.length)) return undefined;
  const rules = rulesAt(registry, role.path).flatMap((each) => each.rules);
  const grantsAnyIn = (group: string): boolean =>
    rules.some((rule) => rule.groups.includes(group) && rule.groups.includes(registry.storageGroup));
  for (const use of role.uses(kind, registry)) {
    // A role is held to the v3 group only where it is written for both.
    for (const group of [registry.storageGroup, registry.group].filter(grantsAnyIn)) {
      const resource = [registry.pluralIn(group, kind), use.subresource].filter(Boolean).join('/');
      const denied = use.verbs.filter((verb) => !grants(rules, group, resource, verb));
      if (denied.length === 0) continue;
      return {
        problem: `is not granted in the RBAC role of ${role.component}, which ${use.does}`,
        effect: `${role.component} is denied access`,
        remedy: `Grant ${denied.join(' and ')} on ${resource} (${group}) in ${role.path}.`,
        at: sites[0],
        related: [{ file: use.file, span: use.span, message: `${role.component} ${use.does}.` }],
      };
    }
  }
  return undefined;
}

function roleLayer(role: Role): Layer<CalicoRegistry> {
  return {
    id: `rbac-${role.id}`,
    title: `RBAC of ${role.component}`,
    step: role.step,
    directory: role.path,
    keyedByPlural: true,
    find: (registry) => resourceSites(registry, role.path),
    required: {
      code: 'missing-rbac',
      severity: 'warning',
      excuses: [
        notCrdBacked,
        (kind, registry) =>
          role.uses(kind, registry).length > 0 ? undefined : `Nothing shows that ${role.component} uses it.`,
      ],
      gap: (kind, sites, registry) => denial(role, kind, sites, registry),
    },
  };
}

export const nodeRole = roleLayer({
  id: 'node',
  component: 'calico-node',
  path: 'charts/calico/templates/calico-node-rbac.yaml',
  step: 19,
  // Felix, confd, Typha and node run the library's syncers, all under this role.
  uses: (kind, registry) => [...watches(kind, registry, 'libcalico-go'), ...statusWrites(kind, registry, 'node')],
});

export const controllersRole = roleLayer({
  id: 'kube-controllers',
  component: CONTROLLERS,
  path: 'charts/calico/templates/calico-kube-controllers-rbac.yaml',
  step: 19,
  uses: (kind, registry) => [...watches(kind, registry, CONTROLLERS), ...statusWrites(kind, registry, CONTROLLERS)],
});

export const apiServerRole = roleLayer({
  id: 'apiserver',
  component: 'the API server',
  path: 'manifests/apiserver.yaml',
  uses: (kind, registry) => [
    ...served(registry.sites(restStorage, kind), 'serves it'),
    ...statusWrites(kind, registry, 'apiserver'),
  ],
});

export const calicoctlRole = roleLayer({
  id: 'calicoctl',
  component: 'calicoctl',
  path: 'manifests/calicoctl.yaml',
  uses: (kind, registry) => served(registry.sites(calicoctl, kind), 'manages it'),
});
