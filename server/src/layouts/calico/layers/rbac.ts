import { nameLocation } from '../../../go/package.js';
import { grants, type ResourceRule } from '../../../api/resource-rules.js';
import type { Location } from '../../../workspace/source-file.js';
import type { LayerPath } from '../../../layers/layer-path.js';
import type { Finder, Gap, Kind, Layer, Site } from '../../../layers/layer.js';
import { giveUp, type Writer } from '../../../layers/writer.js';
import { notCrdBacked } from '../exemptions.js';
import {
  API_SERVER_ROLE,
  CALICOCTL_ROLE,
  CONTROLLERS,
  CONTROLLERS_ROLE,
  NODE,
  NODE_ROLE,
  STORAGE,
  SYNCERS,
} from '../paths.js';
import { componentAt, componentOf, type CalicoRegistry } from '../registry.js';
import { resourceSites, rulesAt } from '../roles.js';
import { writeGrant } from '../scaffold/grants.js';
import { calicoctl } from './calicoctl.js';
import { clientInterface } from './client-accessors.js';
import { restStorage } from './rest-provider.js';
import { storageAdapter } from './storage-adapter.js';
import { syncers } from './syncers.js';
import { wrapperStatusMarker } from './v1-wrapper.js';
import { spellingsOf } from '../../../layers/spellings.js';

/** Code that shows what a component does with a Kind. */
interface Use extends Location {
  readonly kind: Kind;
  /** Completes "<component> …". */
  readonly does: string;
  readonly subresource?: string;
  /** A role that denies one of these is reported. */
  readonly verbs: readonly string[];
  /** What such a use needs too, though a role may withhold it on purpose. */
  readonly also?: readonly string[];
}

interface Role {
  readonly id: string;
  readonly component: string;
  readonly path: LayerPath;
  readonly step?: number;
  readonly offer?: Layer['offer'];
  readonly uses: (registry: CalicoRegistry) => Use[];
}

const WATCHING = ['list', 'watch'];
const WRITING = ['create', 'update', 'delete'];

function watches(registry: CalicoRegistry, component: string): Use[] {
  const sites = registry.sites(syncers).filter(({ file }) => componentAt(registry, file.path) === component);
  return sites.map(({ kind, file, span }) => ({ kind, file, span, does: 'watches it', verbs: WATCHING }));
}

/** After another call, as in `clientset.Group().Kinds()`, an accessor is generated and uses the other API group. */
const STATUS_WRITE = /(?<=^[^/\n]*\w\.)(\w+)\(\)\.UpdateStatus\(/gm;

function statusWrites(registry: CalicoRegistry, component: string): Use[] {
  return registry.sourcesWith(component, '().UpdateStatus(').flatMap((file) =>
    [...file.text.matchAll(STATUS_WRITE)].flatMap(({ 1: name = '', index: start }) => {
      const kind = registry.sites(clientInterface).find(({ accessor }) => accessor === name)?.kind;
      const span = { start, end: start + name.length };
      return kind ? [{ kind, file, span, does: 'writes its status', subresource: 'status', verbs: ['update'] }] : [];
    }),
  );
}

function served(sites: readonly Site[], does: string, also: (kind: Kind) => readonly string[]): Use[] {
  return sites.map(({ kind, file, span }) => ({ kind, file, span, does, verbs: ['get', 'list'], also: also(kind) }));
}

function resourceOf(use: Use, group: string, registry: CalicoRegistry): string {
  return [registry.pluralIn(group, use.kind), use.subresource].filter(Boolean).join('/');
}

function deniedVerbs(rules: readonly ResourceRule[], group: string, use: Use, registry: CalicoRegistry): string[] {
  const isDenied = (verb: string): boolean => !grants(rules, group, resourceOf(use, group, registry), verb);
  return use.verbs.some(isDenied) ? [...use.verbs, ...(use.also ?? [])].filter(isDenied) : [];
}

/** Grants what the finding names: one use, in the groups that deny it alike. */
function writeAccess(role: Role, writer: Writer<CalicoRegistry>, use: Use): void {
  const { registry } = writer;
  const [{ file, rules } = giveUp('there is no such role')] = rulesAt(registry, role.path);
  const denied = groupsOf(rules, registry)
    .map((group) => ({
      group,
      resource: resourceOf(use, group, registry),
      verbs: deniedVerbs(rules, group, use, registry),
    }))
    .filter(({ verbs }) => verbs.length > 0);
  const [first] = denied;
  const alike = denied.filter(
    ({ resource, verbs }) => resource === first?.resource && verbs.join() === first.verbs.join(),
  );
  if (first) writeGrant(writer, file, rules, { ...first, groups: alike.map(({ group }) => group) });
}

/** A role is held to the v3 group only where most of it is written for both. */
function groupsOf(rules: readonly ResourceRule[], registry: CalicoRegistry): string[] {
  const stored = rules.filter(({ groups }) => groups.includes(registry.storageGroup));
  const entriesIn = (group: string): number =>
    stored.flatMap(({ groups, resources }) => (groups.includes(group) ? resources : [])).length;
  return [registry.storageGroup, registry.group].filter(
    (group) => 2 * entriesIn(group) > entriesIn(registry.storageGroup),
  );
}

function denials(
  role: Role,
  groups: readonly string[],
  rules: readonly ResourceRule[],
  use: Use,
  registry: CalicoRegistry,
): Gap[] {
  return groups.flatMap((group) => {
    const resource = resourceOf(use, group, registry);
    const denied = deniedVerbs(rules, group, use, registry);
    if (denied.length === 0) return [];
    return {
      problem: `is not granted in the RBAC role of ${role.component}, which ${use.does}`,
      effect: `${role.component} is denied access`,
      remedy: `Grant ${denied.join(', ').replace(/, (?=\w+$)/, ' and ')} on ${resource} (${group}) in ${registry.pathOf(role.path)}.`,
      related: [{ file: use.file, span: use.span, message: `Here ${role.component} ${use.does}.` }],
    };
  });
}

function roleLayer(role: Role): Layer<CalicoRegistry> {
  const uses: Finder<CalicoRegistry, Use & { denial: Gap | undefined; needsEntry: boolean }> = {
    find(registry) {
      const rules = rulesAt(registry, role.path).flatMap((each) => each.rules);
      const groups = groupsOf(rules, registry);
      const wildcards = rules.filter(({ resources }) => resources.some(({ value }) => value === '*'));
      return role.uses(registry).map((use) => {
        const [denial] = denials(role, groups, rules, use, registry);
        return { ...use, denial, needsEntry: denials(role, groups, wildcards, use, registry).length > 0 };
      });
    },
  };
  // A CRD without a status subresource has its status written with the rest of the object.
  const usesOf = (kind: Kind, registry: CalicoRegistry): ReturnType<typeof uses.find> =>
    registry.sites(uses, kind).filter(({ subresource }) => !subresource || registry.has(wrapperStatusMarker, kind));
  return {
    id: `rbac-${role.id}`,
    title: `RBAC of ${role.component}`,
    step: role.step,
    directory: role.path,
    keyedByPlural: true,
    find: (registry) => resourceSites(registry, role.path),
    offer: role.offer,
    scaffold(writer) {
      const { kind, registry } = writer;
      const asked = { ...nameLocation(kind.type), kind, does: 'may watch it', verbs: WATCHING };
      writeAccess(role, writer, usesOf(kind, registry).find((use) => use.denial) ?? asked);
    },
    required: {
      code: 'missing-rbac',
      severity: 'warning',
      exemptions: [
        notCrdBacked,
        (kind, registry) =>
          usesOf(kind, registry).length > 0 ? undefined : `Nothing shows that ${role.component} uses it.`,
        (kind, registry) =>
          usesOf(kind, registry).some((use) => use.needsEntry) ? undefined : 'A wildcard rule covers it.',
      ],
      gap(kind, sites, registry) {
        const denied = usesOf(kind, registry).find((use) => use.denial)?.denial;
        // A misspelt entry is reported where it stands.
        const written = sites.flatMap((site) => spellingsOf(site, 'plural'));
        const isMisspelt = written.some(({ value }) => !registry.pluralsOf(kind).includes(value));
        return denied && !isMisspelt ? { ...denied, at: sites[0] } : undefined;
      },
    },
  };
}

export const nodeRole = roleLayer({
  id: 'node',
  component: 'calico-node',
  path: NODE_ROLE,
  step: 19,
  offer: { name: 'node-rbac', gives: 'calico-node may read it' },
  // Felix, confd, Typha and node run the library's syncers, all under this role.
  uses: (registry) => [...watches(registry, componentOf(registry, SYNCERS)), ...statusWrites(registry, NODE)],
});

export const controllersRole = roleLayer({
  id: 'kube-controllers',
  component: 'kube-controllers',
  path: CONTROLLERS_ROLE,
  step: 19,
  uses: (registry) => [
    ...watches(registry, componentOf(registry, CONTROLLERS)),
    ...statusWrites(registry, componentOf(registry, CONTROLLERS)),
  ],
});

export const apiServerRole = roleLayer({
  id: 'apiserver',
  component: 'the API server',
  path: API_SERVER_ROLE,
  uses: (registry) => {
    const isReadOnly = (kind: Kind): boolean => registry.sites(storageAdapter, kind).some(({ readOnly }) => readOnly);
    const also = (kind: Kind): string[] => ['watch', ...(isReadOnly(kind) ? [] : WRITING)];
    return [
      ...served(registry.sites(restStorage), 'serves it', also),
      ...statusWrites(registry, componentOf(registry, STORAGE)),
    ];
  },
});

export const calicoctlRole = roleLayer({
  id: 'calicoctl',
  component: 'calicoctl',
  path: CALICOCTL_ROLE,
  uses: (registry) => served(registry.sites(calicoctl), 'manages it', () => WRITING),
});
