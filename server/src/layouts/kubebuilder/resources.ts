// The markers and roles that name a Kind by its group and plural.
import { markersIn, named, type Marker } from '../../api/markers.js';
import { ruleOf } from '../../api/rbac-markers.js';
import { grants, resourceRulesIn, type ResourceRule } from '../../api/resource-rules.js';
import { stringsIn } from '../../api/type-markers.js';
import { staleGap } from '../../layers/common/stale-gap.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Kind, Layer, Site } from '../../layers/layer.js';
import { spellingsOf } from '../../layers/spellings.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { documentsIn } from './files.js';
import { controller, hasNoController } from './manager.js';
import { writeUserRoles } from './scaffold/config.js';
import { writeRbacMarker } from './scaffold/manager.js';

interface Stated {
  readonly file: SourceFile;
  readonly rule: ResourceRule;
  readonly marker?: Marker;
}

const MANAGER_ROLE = /(^|\/)config\/(\w+\/)?rbac\/(rbac_|manager_)?role\.yaml$/;

function markerRules(registry: GroupRegistry, name: string): Stated[] {
  return registry
    .sourcesWith('', `+${name}:`)
    .flatMap((file) => named(markersIn(file).all, name).map((marker) => ({ file, marker, rule: ruleOf(marker) })));
}

function roleRules(registry: GroupRegistry, ofManager: boolean): Stated[] {
  const namesGroup = (file: SourceFile): boolean => registry.packages.some(({ group }) => file.includes(group));
  return registry
    .yamlWith(/(^|\/)config\/(\w+\/)?rbac\//, 'apiGroups')
    .filter(({ path }) => MANAGER_ROLE.test(path) === ofManager)
    .filter((file) => registry.filesIn('config/rbac/role.yaml').includes(file) || namesGroup(file))
    .flatMap((file) =>
      documentsIn(registry, file).flatMap((document) => resourceRulesIn(document).map((rule) => ({ file, rule }))),
    );
}

function resourceSites(registry: GroupRegistry, stated: readonly Stated[]): Site[] {
  return stated.flatMap(({ file, rule, marker }) =>
    rule.resources.flatMap((span) => {
      const value = span.value.replace(/\/.*/, '');
      const versions = stringsIn(marker, 'versions').map((version) => version.value);
      return (
        rule.groups
          .flatMap((group) => registry.kindsWithResource(file, group, value))
          .filter(({ version }) => versions.length === 0 || versions.includes(version) || versions.includes('*'))
          // A rule for several groups names resources that only some of them have.
          .filter((kind) => rule.groups.length === 1 || registry.pluralOf(kind) === value)
          .map((kind) => ({
            kind,
            file,
            span,
            extent: marker,
            spellings: [{ form: 'plural' as const, file, span, value, groups: rule.groups }],
          }))
      );
    }),
  );
}

/** A misspelt plural is reported as that, and not as a grant that is missing too. */
function canWatch(kind: Kind, registry: GroupRegistry, stated: readonly Stated[], sites: readonly Site[]): boolean {
  const rules = stated.map(({ rule }) => rule);
  const plurals = [
    registry.pluralOf(kind),
    ...sites.flatMap((site) => spellingsOf(site, 'plural').map(({ value }) => value)),
  ];
  return ['list', 'watch'].every((verb) => plurals.some((plural) => grants(rules, kind.group, plural, verb)));
}

function hasNoRole(_: Kind, registry: GroupRegistry): string | undefined {
  return roleRules(registry, true).length > 0 ? undefined : 'The project has no generated role.';
}

export const rbacMarker: Layer<GroupRegistry> = {
  id: 'rbac-marker',
  title: 'RBAC marker',
  feedsRole: true,
  keyedByPlural: true,
  find: (registry) => resourceSites(registry, markerRules(registry, 'kubebuilder:rbac')),
  scaffold: writeRbacMarker,
  required: {
    code: 'missing-rbac',
    severity: 'warning',
    exemptions: [
      hasNoController,
      hasNoRole,
      (_, registry) =>
        registry.sourcesWith('', '+kubebuilder:rbac:').length > 0 ? undefined : 'The role is written by hand.',
    ],
    home: (kind, registry) => registry.sites(controller, kind)[0],
    gap(kind, sites, registry) {
      const stated = markerRules(registry, 'kubebuilder:rbac');
      // A marker that does not parse has a finding of its own.
      const isHalfTyped = stated.some(
        ({ marker, rule }) => rule.verbs.length === 0 && marker?.text.includes(kind.group),
      );
      if (isHalfTyped || canWatch(kind, registry, stated, sites)) return undefined;
      return {
        problem: 'has a controller but no RBAC marker that grants list and watch',
        effect: "the manager's cache is denied and the controller never starts",
        remedy: `Add // +kubebuilder:rbac:groups=${kind.group},resources=${registry.pluralOf(kind)},verbs=get;list;watch beside the controller.`,
      };
    },
  },
};

export const managerRole: Layer<GroupRegistry> = {
  id: 'rbac-role',
  title: "Manager's role",
  keyedByPlural: true,
  find: (registry) => resourceSites(registry, roleRules(registry, true)),
  required: {
    code: 'stale-generated',
    severity: 'warning',
    exemptions: [
      hasNoController,
      hasNoRole,
      (kind, registry) => {
        const read = markerRules(registry, 'kubebuilder:rbac').filter(
          ({ marker }) => marker?.attachment.controllerGen?.target === 'package',
        );
        return canWatch(kind, registry, read, []) ? undefined : 'No RBAC marker grants it.';
      },
    ],
    home: (_, registry) =>
      roleRules(registry, true)
        .map(({ file, rule }) => ({ file, span: rule }))
        .at(-1),
    gap: (kind, sites, registry) =>
      canWatch(kind, registry, roleRules(registry, true), sites)
        ? undefined
        : staleGap('role', registry.commandFor(kind.type.file, 'manifests')),
  },
};

export const userRoles: Layer<GroupRegistry> = {
  id: 'rbac-user-roles',
  title: 'Admin, editor and viewer roles',
  own: 'file',
  keyedByPlural: true,
  find: (registry) => resourceSites(registry, roleRules(registry, false)),
  offer: { name: 'roles', gives: 'admin, editor and viewer roles, as the other Kinds have' },
  scaffold: writeUserRoles,
  required: 'They are a convenience for cluster administrators.',
};

export const webhookMarker: Layer<GroupRegistry> = {
  id: 'webhook-marker',
  title: 'Webhook marker',
  keyedByPlural: true,
  find: (registry) => resourceSites(registry, markerRules(registry, 'kubebuilder:webhook')),
  required: 'Only a Kind that is defaulted or validated by a webhook has one.',
};
