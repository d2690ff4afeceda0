import type { Rule } from '../rule.js';
import { CRD_RESOURCE, grantsIn, kindsOf, pluralsOf } from './grants.js';

/** Others, such as `use` or `bind`, are asked about by code that may well name a namespace. */
const REQUEST_VERB = /^(\*|get|list|watch|create|update|patch|delete|deletecollection)$/;

export const rbacClusterScoped: Rule = {
  code: 'rbac-cluster-scoped',
  summary: 'A Role grants a resource that is in no namespace.',
  *check(index) {
    for (const { file, span, resource, rule, isInRole } of grantsIn(index)) {
      if (!isInRole || !rule.verbs.some((verb) => REQUEST_VERB.test(verb))) continue;
      const kinds = kindsOf(index, rule).filter((each) => pluralsOf(each).includes(resource));
      const isCrd =
        resource === CRD_RESOURCE && rule.groups.some((group) => /^(\*|apiextensions\.k8s\.io)$/.test(group));
      if (!isCrd && (kinds.length === 0 || kinds.some(({ scope }) => scope !== 'Cluster'))) continue;
      yield {
        file,
        span,
        kind: kinds[0]?.kind.name,
        severity: 'warning',
        message: `${resource} are cluster-scoped and a Role reaches only its own namespace, so this grants nothing. Move it to a ClusterRole, bound by a ClusterRoleBinding.`,
      };
    }
  },
};
