import type { Rule } from '../rule.js';
import { invalidResource, prunedField } from './custom-resources.js';
import { duplicateObject } from './duplicate-object.js';
import { rbacClusterScoped } from './rbac-cluster-scoped.js';
import { rbacUnknownResource } from './rbac-unknown-resource.js';
import { resourceWithItsCrd } from './resource-with-its-crd.js';
import { webhookUnknownResource } from './unresolved-resources.js';
import { inYaml } from '../units.js';

/** They report only in YAML, so the findings of an edited Go file do not wait for them. */
const yamlRules: readonly Rule[] = [
  prunedField,
  invalidResource,
  resourceWithItsCrd,
  duplicateObject,
  rbacClusterScoped,
].map((rule) => ({ ...rule, check: inYaml(rule.check) }));

export const manifestRules: readonly Rule[] = [...yamlRules, rbacUnknownResource, webhookUnknownResource];
