// The rules of roles and webhooks that are written in Go, as markers or as literals.
import { markersIn, named } from '../../api/markers.js';
import { ruleOf } from '../../api/rbac-markers.js';
import type { ResourceRule } from '../../api/resource-rules.js';
import { stringsIn } from '../../api/type-markers.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import { fieldValue, type Composite } from '../../syntax/go/ast.js';
import type { YamlScalar } from '../../syntax/yaml.js';
import { listing } from '../../workspace/listing.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isRead } from '../markers/marker-rule.js';
import { goFilesWith } from '../go-files.js';
import type { Needs } from '../rule.js';

export const rbacMarkerFiles = goFilesWith('+kubebuilder:rbac:');
export const webhookMarkerFiles = goFilesWith('+kubebuilder:webhook:');
export const ruleLiteralFiles = goFilesWith('APIGroups:');

export const webhookConfigurationFiles = listing(
  (file) => file.isYaml && /webhook/i.test(file.path) && file.includes('WebhookConfiguration'),
);

/** A webhook that has its configuration is in use, whether that is generated or kept in step by hand. */
export function needsOfWebhooksIn({ snapshot }: Project, file: SourceFile): Needs | undefined {
  const names = named(markersIn(file).all, 'kubebuilder:webhook').flatMap((marker) => stringsIn(marker, 'name'));
  const isConfigured = webhookConfigurationFiles(snapshot).some((each) =>
    names.some(({ value }) => each.includes(value)),
  );
  return isConfigured ? undefined : { uses: ['webhook'], ofPackage: true };
}

/** With the groups as controller-gen writes them, which takes `core` for the empty one. */
export function markerRulesIn(file: SourceFile, name: 'kubebuilder:rbac' | 'kubebuilder:webhook'): ResourceRule[] {
  return named(markersIn(file).all, name)
    .filter((marker) => isRead(marker) && marker.errors.length === 0)
    .map(ruleOf)
    .map((rule) => ({ ...rule, groups: rule.groups.map((group) => (group === 'core' ? '' : group)) }));
}

/** All go into one role, or into roles of one service account. */
export const rbacMarkerRulesOf = memoizeWeakly(({ snapshot }: Project): ResourceRule[] =>
  rbacMarkerFiles.all(snapshot).flatMap((file) => markerRulesIn(file, 'kubebuilder:rbac')),
);

/** Those of a role have verbs, and those of a webhook have versions. A rule with a group that is no constant is left out. */
export function literalRulesIn(project: Project, file: SourceFile, having: 'Verbs' | 'APIVersions'): ResourceRule[] {
  const stringsOf = (literal: Composite, field: string): (YamlScalar | undefined)[] => {
    const list = fieldValue(literal, field);
    if (list?.kind !== 'composite') return [undefined];
    return list.elements.map(({ value: node }) => {
      const value = project.stringOf(file, node)?.value;
      return value === undefined
        ? undefined
        : { kind: 'scalar', style: 'string', start: node.start, end: node.end, value };
    });
  };
  return file.go.sections
    .filter(({ text }) => text.includes('APIGroups:') && text.includes(`${having}:`))
    .flatMap((section) => file.go.find('composite', section))
    .filter((literal) => fieldValue(literal, 'APIGroups') && fieldValue(literal, having))
    .flatMap((literal) => {
      const groups = stringsOf(literal, 'APIGroups');
      if (!groups.every((group) => group !== undefined)) return [];
      return {
        start: literal.start,
        end: literal.end,
        groups: groups.map(({ value }) => value),
        resources: stringsOf(literal, 'Resources').filter((each) => each !== undefined),
        resourceNames: [],
        verbs: stringsOf(literal, 'Verbs').map((verb) => verb?.value ?? '*'),
      };
    });
}
