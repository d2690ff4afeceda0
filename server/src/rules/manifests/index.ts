import type { Rule } from '../rule.js';
import { invalidResource, prunedField } from './custom-resources.js';
import { rbacClusterScoped } from './rbac-cluster-scoped.js';
import { rbacUnknownResource } from './rbac-unknown-resource.js';
import { resourceWithItsCrd } from './resource-with-its-crd.js';
import { inYaml } from '../units.js';

/** They report only in YAML, so the findings of an edited Go file do not wait for them. */
export const manifestRules: readonly Rule[] = [
  prunedField,
  invalidResource,
  resourceWithItsCrd,
  rbacUnknownResource,
  rbacClusterScoped,
].map((rule) => ({ ...rule, check: inYaml(rule.check) }));
