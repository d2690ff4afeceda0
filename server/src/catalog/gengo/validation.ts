import {
  define,
  FIELD,
  named,
  optional,
  PACKAGE,
  required,
  TYPE,
  TYPE_OR_FIELD,
  value,
  type Entry,
} from '../define.js';
import type { ArgumentDefinition, GoTypeClass, MarkerDefinition } from '../types.js';

const FORMATS = `extended-resource-name label-key label-value long-name long-name-caseless path-segment-name
  prefixed-label-key resource-fully-qualified-name resource-pool-name short-name uuid`
  .split(/\s+/)
  .map((format) => `k8s-${format}`);

const UNION = optional('union', 'string', 'Which union, if the struct has several.');
const MEMBER_NAME = optional('memberName', 'string', 'The name of this member, if that is not the Go field name.');
const MODALITY = optional('modality', 'string', 'Which discriminator, if the struct has several.');
const SINCE = optional('since', 'string', 'The Kubernetes release in which the check reached this stage.');
const OPTION = required('', 'string', 'The name of an option, such as a feature gate.');
const SIBLING = required('', 'string', 'The JSON name of another field of the struct.', { holds: 'field' });

function limit(name: string, goType: GoTypeClass, summary: string): Entry {
  return { name, arguments: value('integer', 'The limit.'), goTypes: [goType], summary, example: `+${name}=8` };
}

/** A tag whose value is another tag. */
function wrapper(name: string, summary: string, example: string, ...args: ArgumentDefinition[]): Entry {
  return {
    name,
    arguments: value('tag', 'Another validation tag.', {}, ...args),
    repeatable: true,
    summary,
    example: `+${name}${example}`,
  };
}

const shared = { generators: ['validation-gen'], grammar: 'gengo-typed' } as const;

const onValues = define({ ...shared, targets: TYPE_OR_FIELD }, [
  limit('k8s:minLength', 'string', 'Refuses strings with fewer characters than this.'),
  limit('k8s:maxLength', 'string', 'Refuses strings with more characters than this.'),
  limit('k8s:maxBytes', 'string', 'Refuses strings that take more bytes than this.'),
  limit('k8s:minItems', 'array', 'Refuses lists with fewer items than this.'),
  limit('k8s:minProperties', 'map', 'Refuses maps with fewer keys than this.'),
  limit('k8s:maxProperties', 'map', 'Refuses maps with more keys than this.'),
  {
    name: 'k8s:format',
    arguments: value('string', 'The name of a format.', { suggestions: FORMATS }),
    goTypes: ['string'],
    summary: 'Checks a string against one of the forms of name that Kubernetes uses.',
    example: '+k8s:format=k8s-short-name',
  },
  {
    name: 'k8s:neq',
    arguments: value('any', 'A string, whole number or boolean.'),
    repeatable: true,
    summary: 'Refuses one particular value.',
    example: '+k8s:neq="default"',
  },
  {
    name: 'k8s:unique',
    arguments: value('string', 'Whether items are compared whole or by key.', { values: ['set', 'map'] }),
    goTypes: ['array'],
    summary: 'Refuses repeated items in a list, without changing how the list is merged.',
    example: '+k8s:unique=set',
  },
  { name: 'k8s:customUnique', summary: 'Leaves the check for repeated items to hand-written code.' },
  { name: 'k8s:customValidation', summary: 'Calls a hand-written `ValidateCustom_…` function for the type or field.' },
  { name: 'k8s:monotonic', goTypes: ['number'], summary: 'Refuses updates that make the number smaller.' },
  { name: 'k8s:opaqueType', summary: "Skips the checks that the value's own type declares." },
  wrapper('k8s:alpha', 'Marks the inner check as alpha.', '(since: "1.36")=+k8s:required', SINCE),
  wrapper('k8s:beta', 'Marks the inner check as beta.', '(since: "1.36")=+k8s:required', SINCE),
  wrapper('k8s:eachKey', 'Applies the inner tag to every key of a map.', '=+k8s:maxLength=63'),
  wrapper('k8s:eachVal', 'Applies the inner tag to every value of a list or map.', '=+k8s:maxLength=63'),
  wrapper('k8s:item', 'Applies the inner tag to the item with the given keys.', '(type: "Ready")=+k8s:immutable'),
  wrapper(
    'k8s:subfield',
    'Applies the inner tag to one field of a struct.',
    '(name)=+k8s:optional',
    required('', 'string', 'The JSON name of the field.'),
  ),
  {
    ...wrapper('k8s:ifEnabled', 'Applies the inner tag only while an option is on.', '(Gate)=+k8s:optional', OPTION),
    alsoOn: 'constant',
  },
  {
    ...wrapper('k8s:ifDisabled', 'Applies the inner tag only while an option is off.', '(Gate)=+k8s:forbidden', OPTION),
    alsoOn: 'constant',
  },
  { name: 'k8s:enumExclude', targets: [], alsoOn: 'constant', summary: "Leaves a constant out of its type's enum." },
]);

const onFields = define({ ...shared, targets: FIELD }, [
  { name: 'k8s:forbidden', summary: 'Refuses objects in which the field is set.' },
  {
    name: 'k8s:update',
    arguments: value('string', 'The change that is refused.', {
      values: ['NoSet', 'NoUnset', 'NoModify', 'NoAddItem', 'NoRemoveItem'],
    }),
    repeatable: true,
    summary: 'Refuses one kind of change to the field.',
    example: '+k8s:update=NoUnset',
  },
  {
    name: 'k8s:dependentRequired',
    arguments: named(SIBLING),
    repeatable: true,
    summary: 'Requires another field whenever this one is set.',
    example: '+k8s:dependentRequired("port")',
  },
  {
    name: 'k8s:dependentForbidden',
    arguments: named(SIBLING),
    repeatable: true,
    summary: 'Refuses another field whenever this one is set.',
    example: '+k8s:dependentForbidden("selector")',
  },
  {
    name: 'k8s:unionDiscriminator',
    arguments: named(UNION),
    repeatable: true,
    summary: 'Marks the field whose value must name the member of the union that is set.',
  },
  {
    name: 'k8s:unionMember',
    arguments: named(UNION, MEMBER_NAME),
    repeatable: true,
    summary: 'Puts the field in a group of which exactly one must be set.',
  },
  {
    name: 'k8s:zeroOrOneOfMember',
    arguments: named(UNION, MEMBER_NAME),
    repeatable: true,
    summary: 'Puts the field in a group of which at most one may be set.',
  },
  {
    name: 'k8s:modeDiscriminator',
    arguments: named(MODALITY),
    repeatable: true,
    summary: 'Marks the field whose value chooses among the `+k8s:ifMode` tags of the other fields.',
  },
  wrapper(
    'k8s:ifMode',
    'Applies the inner tag only while the mode discriminator has the given value.',
    '("Static")=+k8s:required',
    optional('', 'string', 'The value of the discriminator.'),
    optional('mode', 'string', 'The value of the discriminator, when `modality` is given too.'),
    MODALITY,
  ),
]);

const SUBRESOURCE = value('string', 'The path of the subresource, in quotes.');

const switches = define({ ...shared, grammar: 'gengo-raw', targets: PACKAGE }, [
  {
    name: 'k8s:validation-gen',
    targets: ['package', 'type'],
    arguments: value('raw', 'On a package, which types to take; on a type, `true` or `false`.', {
      suggestions: ['TypeMeta', '*', 'true', 'false'],
    }),
    repeatable: true,
    summary: 'Generates Go validation functions from the `+k8s:` tags.',
    example: '+k8s:validation-gen=TypeMeta',
  },
  {
    name: 'k8s:validation-gen-input',
    arguments: value('string', 'An import path.'),
    summary: 'Takes the types to validate from another package, and writes the functions in this one.',
    example: '+k8s:validation-gen-input=example.com/api/v1',
  },
  {
    name: 'k8s:validation-gen-scheme-registry',
    arguments: value('string', 'A type, as import path, dot and name; or `nil`.'),
    summary: 'Names the type with which the validation functions are registered.',
    example: '+k8s:validation-gen-scheme-registry=nil',
  },
  {
    name: 'k8s:validation-gen-nolint',
    targets: ['package', 'type'],
    grammar: 'gengo-old',
    // Only the name is read, so any text may follow it.
    isPrefix: true,
    summary: "Turns off validation-gen's checks of how its tags are used.",
  },
  {
    name: 'k8s:validation-gen-test-fixture',
    arguments: value('string', 'The kind of fixture.', { suggestions: ['validateFalse'] }),
    summary: "Generates a fixture for validation-gen's own tests.",
    example: '+k8s:validation-gen-test-fixture=validateFalse',
  },
  {
    name: 'k8s:validation-gen-test-targets',
    arguments: value('raw', 'The setting.', { optional: true }),
    summary: 'Generates test targets for the validation of the package.',
  },
  {
    name: 'k8s:supportsSubresource',
    grammar: 'gengo-typed',
    targets: TYPE,
    arguments: SUBRESOURCE,
    repeatable: true,
    summary: 'Validates requests to a subresource with this type too.',
    example: '+k8s:supportsSubresource="/status"',
  },
  {
    name: 'k8s:isSubresource',
    grammar: 'gengo-typed',
    targets: TYPE,
    arguments: SUBRESOURCE,
    summary: 'Says that the type is only ever the body of a subresource.',
    example: '+k8s:isSubresource="/scale"',
  },
]);

/** The tags that controller-gen reads too are with its own markers. */
export const validationMarkers: readonly MarkerDefinition[] = [...onValues, ...onFields, ...switches];
