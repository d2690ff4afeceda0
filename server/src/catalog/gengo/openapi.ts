import { ANYWHERE, define, FIELD, PACKAGE, TYPE, TYPE_OR_FIELD, value, type Entry } from '../define.js';
import type { MarkerDefinition } from '../types.js';

const shared = { generators: ['openapi-gen'], grammar: 'gengo-old' } as const;
const NOT_IN_CRD = 'controller-gen does not read it, so it does not reach the CRD.';

const SCHEMA_KEY_EXAMPLES = {
  nullable: 'true',
  format: '"date-time"',
  maximum: '100',
  exclusiveMaximum: 'true',
  minimum: '1',
  exclusiveMinimum: 'true',
  maxLength: '253',
  minLength: '1',
  pattern: '"^[a-z]+$"',
  maxItems: '64',
  minItems: '1',
  uniqueItems: 'true',
  multipleOf: '8',
  enum: '["Allow","Deny"]',
  maxProperties: '16',
  minProperties: '1',
};

function schemaKey([key, example]: [string, string]): Entry {
  return {
    name: `k8s:validation:${key}`,
    arguments: value('json', 'A JSON value. Without one it is `true`.', { optional: true }),
    summary: `Sets \`${key}\` in the OpenAPI definition.`,
    example: `+k8s:validation:${key}=${example}`,
  };
}

function nestedKey(key: string, summary: string, example: string): Entry {
  return {
    name: `k8s:validation:${key}`,
    isPrefix: true,
    arguments: value('raw', 'A JSON value.', { optional: true }),
    repeatable: true,
    summary,
    example: `+k8s:validation:${key}${example}`,
  };
}

export const openapiMarkers: readonly MarkerDefinition[] = [
  ...define({ ...shared, targets: FIELD }, [
    {
      name: 'k8s:openapi-gen',
      targets: ANYWHERE,
      arguments: value('raw', '`true`, `false`, or an extension as `x-kubernetes-name:value`.', {
        suggestions: ['true', 'false'],
      }),
      repeatable: true,
      summary: 'Generates OpenAPI definitions for a package or type, or leaves a type or field out of them.',
      example: '+k8s:openapi-gen=true',
      trap: 'On a type it counts only in the doc comment, not in a group of comments above that.',
    },
    {
      name: 'k8s:openapi-model-package',
      grammar: 'gengo-raw',
      targets: PACKAGE,
      arguments: value('string', 'A dotted name.'),
      summary: "Sets the prefix of the package's OpenAPI model names, in place of its import path.",
      example: '+k8s:openapi-model-package=com.example.api.v1',
    },
    {
      name: 'enum',
      targets: TYPE,
      goTypes: ['string'],
      summary: "Lists the type's constants as its allowed values in the OpenAPI definition.",
      trap: NOT_IN_CRD,
    },
    {
      name: 'union',
      targets: TYPE_OR_FIELD,
      summary: 'Describes a struct as a union, in which only one of the optional fields is set.',
      trap: NOT_IN_CRD,
    },
    { name: 'unionDiscriminator', summary: 'Marks the field whose value tells which member of the union is set.' },
    { name: 'unionDeprecated', summary: 'Makes the field a member of a union, in a struct that has other fields too.' },
    {
      name: 'patchStrategy',
      arguments: value('string-list', 'Strategies, separated by commas.', {
        suggestions: ['merge', 'retainKeys', 'replace'],
      }),
      summary: 'Says how a strategic merge patch treats the field. The struct tag of the same name must agree.',
      example: '+patchStrategy=merge',
      trap: 'Custom resources do not support strategic merge patches. Use `+listType` for them.',
    },
    {
      name: 'patchMergeKey',
      arguments: value('string', 'The JSON name of a field of the items.', { holds: 'item-field' }),
      summary: 'Names the field by which a strategic merge patch matches items. The struct tag must agree.',
      example: '+patchMergeKey=name',
    },
    {
      name: 'validations',
      targets: TYPE_OR_FIELD,
      arguments: value('raw', 'The text of the extension.'),
      repeatable: true,
      summary: 'Copies its value to `x-kubernetes-validations` in the OpenAPI definition.',
      example: '+validations=self.size() > 0',
      trap: NOT_IN_CRD,
    },
  ]),
  ...define({ ...shared, targets: TYPE_OR_FIELD, trap: NOT_IN_CRD }, [
    ...Object.entries(SCHEMA_KEY_EXAMPLES).map(schemaKey),
    nestedKey('items', 'Sets a schema key for each item of a list.', ':maxLength=63'),
    nestedKey('additionalProperties', 'Sets a schema key for each value of a map.', ':maxLength=63'),
    nestedKey('properties', 'Sets a schema key for one named field of a struct.', ':name:maxLength=63'),
    nestedKey('cel', 'Sets one part of a numbered CEL rule in the OpenAPI definition.', '[0]:rule="self > 0"'),
  ]),
];
