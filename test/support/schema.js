import { apiPackagesOf } from '../../server/src/api/kind-types.js';
import { projectOf } from '../../server/src/go/project.js';
import { schemasOf } from '../../server/src/api/schema/index.js';
import { accumulates } from '../../server/src/api/schema/keywords.js';
import { applyRule } from '../../server/src/rules/diagnose.js';
import { schemaRules } from '../../server/src/rules/schema/index.js';
import { plain, snapshotOf } from './analysis.js';

/** Settings that pin the controller-gen release. */
export function pinned(version) {
  return { '.calico-lsp.yaml': `generator: ${version}\n` };
}

export function schemaFindingsIn(files) {
  const snapshot = snapshotOf(files);
  return schemaRules.flatMap((rule) => applyRule(rule, snapshot)).map(plain);
}

/** The derived schema of each Kind of a workspace, by name. */
export function kindSchemas(files) {
  const project = projectOf(snapshotOf(files));
  const kinds = apiPackagesOf(project).flatMap((api) => api.kindTypes);
  return new Map(kinds.map((kind) => [kind.name, schemasOf(project).ofType(kind)]));
}

const LAST_ONE_WINS = /^(type|title|example|externalDocs|x-kubernetes-(map-type|preserve-unknown-fields))$/;

/** The generator compares numbers by their addresses, so equal ones still clash. */
function isInAllOf(keyword, [first, ...others]) {
  if (LAST_ONE_WINS.test(keyword) || accumulates(keyword)) return false;
  return others.some((value) => typeof value === 'number' || value !== first);
}

/** A derived schema in the form that it has in a CRD. */
export function asOpenApi(schema) {
  const result = {};
  for (const keyword of new Set(schema.settings.map((setting) => setting.keyword))) {
    const values = schema.settingsOf(keyword).map((setting) => setting.value);
    if (isInAllOf(keyword, values)) {
      result.allOf ??= [{}, {}];
      [result.allOf[1][keyword], result.allOf[0][keyword]] = values;
    } else result[keyword] = accumulates(keyword) ? values : values[0];
  }
  const properties = [...(schema.properties?.values() ?? [])];
  const required = properties.filter((property) => property.required).map((property) => property.name);
  if (required.length > 0) result.required = required.sort();
  if (properties.length > 0)
    result.properties = Object.fromEntries(properties.map((property) => [property.name, asOpenApi(property.schema)]));
  if (schema.items) result.items = asOpenApi(schema.items);
  if (schema.values) result.additionalProperties = asOpenApi(schema.values);
  return result;
}
