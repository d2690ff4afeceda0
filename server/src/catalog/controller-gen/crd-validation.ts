import { isAtLeast } from '../../syntax/markers/versions.js';
import { define, named, optional, required, TYPE, TYPE_OR_FIELD, value, type Entry } from '../define.js';
import type { MarkerDefinition } from '../types.js';

const PREFIX = 'kubebuilder:validation:';
const ITEMS_SINCE = 'v0.15.0';
const WHOLE_TEXT = { wholeTextSince: 'v0.23.0' };

const FORMATS = `bsonobjectid byte cidr creditcard date date-time datetime double duration email float hexcolor hostname
  int32 int64 ipv4 ipv6 isbn isbn10 isbn13 k8s-long-name k8s-short-name mac password rgbcolor ssn uri uuid uuid3 uuid4
  uuid5`.split(/\s+/);

const constraints: readonly Entry[] = [
  {
    name: 'Maximum',
    arguments: value('number', 'The largest value allowed.', WHOLE_TEXT),
    goTypes: ['number'],
    summary: 'Sets the upper bound of a number. The bound itself is allowed.',
    crd: 'maximum',
    example: '=65535',
    trap: 'A fractional bound on an integer stops the generator.',
  },
  {
    name: 'Minimum',
    arguments: value('number', 'The smallest value allowed.', WHOLE_TEXT),
    goTypes: ['number'],
    summary: 'Sets the lower bound of a number. The bound itself is allowed.',
    crd: 'minimum',
    example: '=1',
    trap: 'Without `omitempty` or a pointer, a Go client sends 0 for an unset field, and a bound above 0 refuses it.',
  },
  {
    name: 'ExclusiveMaximum',
    arguments: value('boolean', 'Whether the maximum itself is refused.'),
    goTypes: ['number'],
    summary: 'Makes the upper bound strict: values must be below it.',
    crd: 'exclusiveMaximum',
    example: '=true',
    trap: 'It takes a boolean, not the bound, and does nothing without `Maximum`.',
  },
  {
    name: 'ExclusiveMinimum',
    arguments: value('boolean', 'Whether the minimum itself is refused.'),
    goTypes: ['number'],
    summary: 'Makes the lower bound strict: values must be above it.',
    crd: 'exclusiveMinimum',
    example: '=true',
    trap: 'It takes a boolean, not the bound, and does nothing without `Minimum`.',
  },
  {
    name: 'MultipleOf',
    arguments: value('number', 'The step between allowed values.'),
    goTypes: ['number'],
    summary: 'Allows only numbers that the given one divides exactly.',
    crd: 'multipleOf',
    example: '=8',
    trap: 'A fractional step on an integer stops the generator.',
  },
  {
    name: 'MaxLength',
    arguments: value('integer', 'The most characters allowed.'),
    goTypes: ['string'],
    summary: 'Limits how long a string may be. It also lowers the estimated cost of CEL rules that read the string.',
    crd: 'maxLength',
    example: '=253',
    trap: 'A slice needs `MaxItems` for its length, and `items:MaxLength` for its strings.',
  },
  {
    name: 'MinLength',
    arguments: value('integer', 'The fewest characters allowed.'),
    goTypes: ['string'],
    summary: 'Refuses strings shorter than this.',
    crd: 'minLength',
    example: '=1',
    trap: 'It says nothing about an absent field, and a required field without it may still be empty.',
  },
  {
    name: 'Pattern',
    arguments: value('string', "A regular expression in Go's syntax.", { holds: 'regexp' }),
    goTypes: ['string'],
    summary: 'Allows only strings in which the regular expression finds a match.',
    crd: 'pattern',
    example: '=`^[a-z][a-z0-9-]*$`',
    trap: 'It matches anywhere unless anchored with `^` and `$`. In backquotes, do not double the backslashes.',
  },
  {
    name: 'MaxItems',
    arguments: value('integer', 'The most items allowed.', WHOLE_TEXT),
    goTypes: ['array'],
    summary: 'Limits how many items a list may have. It also lowers the estimated cost of CEL rules on the list.',
    crd: 'maxItems',
    example: '=64',
    trap: 'A map needs `MaxProperties` instead.',
  },
  {
    name: 'MinItems',
    arguments: value('integer', 'The fewest items allowed.'),
    goTypes: ['array'],
    summary: 'Refuses lists with fewer items than this.',
    crd: 'minItems',
    example: '=1',
    trap: 'With `omitempty`, a Go client leaves an empty list out, and an absent list is not checked.',
  },
  {
    name: 'UniqueItems',
    arguments: value('boolean', 'Whether repeated items are refused.'),
    goTypes: ['array'],
    summary: 'Asks for a list with no repeated items.',
    crd: 'uniqueItems',
    example: '=false',
    trap: 'The API server refuses a CRD in which this is true. Use `+listType=set`.',
  },
  {
    name: 'MaxProperties',
    since: 'v0.4.1',
    arguments: value('integer', 'The most keys allowed.'),
    goTypes: ['map', 'struct'],
    summary: 'Limits how many keys a map may have, or how many fields of a struct may be set.',
    crd: 'maxProperties',
    example: '=16',
  },
  {
    name: 'MinProperties',
    since: 'v0.4.1',
    arguments: value('integer', 'The fewest keys allowed.'),
    goTypes: ['map', 'struct'],
    summary: 'Refuses a map with fewer keys than this, or a struct with fewer fields set.',
    crd: 'minProperties',
    example: '=1',
  },
  {
    name: 'Enum',
    arguments: value('any-list', 'The allowed values, separated by semicolons.'),
    summary: 'Allows only the listed values.',
    crd: 'enum',
    example: '=Allow;Deny',
    trap: 'Each item\'s type is guessed from its text, so quote `"1"` and `"true"` on a string. Commas need braces.',
  },
  {
    name: 'Format',
    arguments: value('string', 'The name of a format.', { values: FORMATS }),
    summary: 'Names a well-known form for the value, which the API server checks.',
    crd: 'format',
    example: '=cidr',
    trap: 'Any text is accepted here, and the API server checks nothing for a format that it does not know.',
  },
  {
    name: 'Type',
    arguments: value('string', 'A JSON schema type.', {
      values: ['string', 'integer', 'number', 'boolean', 'array', 'object', ''],
    }),
    summary: 'Overrides the schema type, for a Go type that writes its own JSON. Other markers see the new type.',
    crd: 'type',
    example: '=string',
    trap: "The rest of the schema, such as a struct's properties, stays as it was derived.",
  },
  {
    name: 'XPreserveUnknownFields',
    since: 'v0.2.3',
    summary: 'Keeps fields that the schema does not name, which the API server would otherwise drop.',
    crd: 'x-kubernetes-preserve-unknown-fields',
  },
  {
    name: 'XEmbeddedResource',
    since: 'v0.2.3',
    summary: 'Says that the value is a whole Kubernetes object, whose `apiVersion`, `kind` and `metadata` are checked.',
    crd: 'x-kubernetes-embedded-resource',
  },
  {
    name: 'XIntOrString',
    since: 'v0.7.0',
    summary: 'Allows either an integer or a string. String markers such as `Pattern` then apply to the string form.',
    crd: 'x-kubernetes-int-or-string',
  },
  {
    name: 'XValidation',
    since: 'v0.9.0',
    arguments: named(
      required('rule', 'string', 'A CEL expression that is true for valid values.', { holds: 'cel' }),
      optional('message', 'string', 'What the user is told when the rule is false.'),
      optional('messageExpression', 'string', 'A CEL expression that builds the message.', {
        holds: 'cel',
        since: 'v0.15.0',
      }),
      optional('reason', 'string', 'The machine-readable cause in the error.', {
        values: ['FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'],
        since: 'v0.16.0',
      }),
      optional('fieldPath', 'string', 'The field, below this one, that the error points to.', {
        holds: 'json-path',
        since: 'v0.16.0',
      }),
      optional('optionalOldSelf', 'boolean', 'Runs the rule with no old value too, making `oldSelf` an optional.', {
        since: 'v0.17.3',
      }),
    ),
    repeatable: true,
    summary: 'Adds a CEL rule that the API server runs, with the value as `self` and its previous value as `oldSelf`.',
    crd: 'x-kubernetes-validations',
    example: ':rule="self.min <= self.max",message="min must not exceed max"',
    trap: "In a type's doc comment gofmt turns `''` into a curly quote. Write `size(x) == 0` for an empty string.",
  },
];

const shared = { generators: ['crd'], grammar: 'controller-gen' } as const;

/** The entries above give only what follows the common prefix. */
function prefixed(entry: Entry): Entry {
  return { ...entry, name: PREFIX + entry.name, example: `+${PREFIX}${entry.name}${entry.example ?? ''}` };
}

function forItems(definition: MarkerDefinition): MarkerDefinition {
  const name = definition.name.replace(PREFIX, `${PREFIX}items:`);
  return {
    ...definition,
    name,
    itemsOf: definition,
    since: definition.since && isAtLeast(definition.since, ITEMS_SINCE) ? definition.since : ITEMS_SINCE,
    goTypes: ['array'],
    summary: `Applies to each item of a list. ${definition.summary}`,
    crd: `items.${definition.crd}`,
    example: definition.example.replace(definition.name, name),
    trap: 'On anything but a slice or array it stops the generator.',
  };
}

function fieldCount(name: string, since: string, howMany: string): Entry {
  return {
    name,
    since,
    arguments: value('string-list', 'JSON names of fields, separated by semicolons.', { holds: 'field' }),
    goTypes: ['struct'],
    repeatable: true,
    summary: `Adds a CEL rule that ${howMany} of the listed fields is set.`,
    crd: 'x-kubernetes-validations',
    example: '=address;selector',
  };
}

const direct = define({ ...shared, targets: TYPE_OR_FIELD }, constraints.map(prefixed));

export const crdValidationMarkers: readonly MarkerDefinition[] = [
  ...direct,
  ...direct.map(forItems),
  ...define(
    { ...shared, targets: TYPE },
    [
      fieldCount('ExactlyOneOf', 'v0.19.0', 'exactly one'),
      fieldCount('AtMostOneOf', 'v0.19.0', 'at most one'),
      fieldCount('AtLeastOneOf', 'v0.20.0', 'at least one'),
    ].map(prefixed),
  ),
];
