import { isInDependency } from '../../api/dependencies.js';
import type { Json, Schema } from '../../api/schema/index.js';
import { OPAQUE } from '../../api/schema/schema.js';
import { constantsOf } from '../../go/constants.js';
import { rulesOf } from '../../rules/index.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { Choices, Suggestion } from '../assistance.js';
import { escaped } from '../markdown.js';
import { celChoices } from './cel.js';
import { fieldSuggestion, propertiesOf } from './fields.js';
import { pathChoices } from './paths.js';
import { apiGroups, resourcesIn } from './rbac.js';
import { itemsGiven, type ValueSlot } from './slot.js';
import { closedSetOf } from './snippets.js';
import type { Surroundings } from './surroundings.js';

/** A value of the field or type that a marker describes. */
interface Candidate extends Pick<Suggestion, 'detail' | 'declaredAt'> {
  readonly value: Json;
}

export function valueChoices(slot: ValueSlot, surroundings: Surroundings, offset: number): Choices | undefined {
  const schema = slot.definition.itemsOf ? surroundings.schema?.items : surroundings.schema;
  if (slot.takes.holds === 'cel') return celChoices(slot, schema ?? OPAQUE, offset);
  if (slot.takes.holds === 'json-path') return schema && pathChoices(slot.word, schema, offset);
  const suggestions = wholeValues(slot, surroundings, schema).filter(({ label }) => !slot.otherItems.includes(label));
  return { word: slot.word, suggestions };
}

function wholeValues(slot: ValueSlot, surroundings: Surroundings, schema: Schema | undefined): Suggestion[] {
  const { definition, takes } = slot;
  switch (takes.holds) {
    case 'field':
      return propertiesOf(surroundings.structSchema).map((property) => fieldSuggestion(property));
    case 'item-field':
      return mapKeys(slot, surroundings);
    case 'api-group':
      return slot.argument ? apiGroups(surroundings.project) : [];
    case 'resource':
      return resourcesIn(surroundings.project, itemsGiven(slot.others, 'groups'));
    case 'rule-code':
      return rulesOf(surroundings.project.snapshot).map(({ code, summary }) => ({
        label: code,
        kind: 'value',
        documentation: escaped(summary),
      }));
  }
  const keyword = (definition.itemsOf ?? definition).crd;
  if (schema && keyword === 'enum') return enumMembers(slot, declaredValues(schema, surroundings));
  if (schema && (keyword === 'default' || keyword === 'example'))
    return allowedValues(schema, surroundings).map((candidate) => suggestionOf(slot, candidate));
  return (closedSetOf(takes) ?? takes.suggestions ?? []).filter(Boolean).map((label) => ({ label, kind: 'value' }));
}

/** The scalar fields of the items that are not keys yet. The API server wants one that is required or has a default. */
function mapKeys({ definition }: ValueSlot, { schema, neighbours }: Surroundings): Suggestion[] {
  const taken = neighbours.flatMap(({ definition: other, value }) =>
    other === definition && value?.type === 'string' ? [value.value] : [],
  );
  const scalars = propertiesOf(schema?.items).filter(
    ({ name, schema: { type } }) => type !== 'array' && type !== 'object' && !taken.includes(name),
  );
  const certain = scalars.filter((property) => property.required || property.schema.get('default') !== undefined);
  return [...new Set([...certain, ...scalars])].map((property) => fieldSuggestion(property));
}

/** The constants of the named type, or else what the field's `validate` tag allows. */
function declaredValues(schema: Schema, { project, owner }: Surroundings): Candidate[] {
  const constants = schema.namedTypes.map((type) => constantsOf(project, type)).find((each) => each.length > 0) ?? [];
  const candidates = constants.flatMap(({ file, declaration: { name }, value }) =>
    value === undefined
      ? []
      : [{ value, detail: name.name, declaredAt: isInDependency(file) ? undefined : { file, span: name } }],
  );
  if (candidates.length > 0 || owner?.target !== 'field' || schema.type !== 'string') return candidates;
  const listed = /(?:^|,)oneof=([^,'|]*)/.exec(tagValue(owner.node, 'validate') ?? '')?.[1];
  return listed?.match(/\S+/g)?.map((value) => ({ value, detail: 'in the validate tag' })) ?? [];
}

function allowedValues(schema: Schema, surroundings: Surroundings): Candidate[] {
  if (schema.type === 'boolean') return [{ value: true }, { value: false }];
  const declared = declaredValues(schema, surroundings);
  return schema.get('enum')?.map((value) => declared.find((each) => each.value === value) ?? { value }) ?? declared;
}

function enumMembers(slot: ValueSlot, candidates: readonly Candidate[]): Suggestion[] {
  const members = candidates.map((candidate) => suggestionOf(slot, candidate));
  const all = new Set(members.map(({ text }) => text));
  const isEmpty = !slot.word.text && !slot.quote && !slot.braced && slot.otherItems.length === 0;
  const whole: Suggestion = { label: [...all].join(';'), kind: 'value', detail: 'all of them' };
  return isEmpty && all.size > 1 ? [...members, whole] : members;
}

/** controller-gen guesses a value's type from its text, so a string that could pass for anything else is quoted. */
function suggestionOf({ takes, quote }: ValueSlot, { value, ...rest }: Candidate): Suggestion {
  const json = JSON.stringify(value);
  if (typeof value !== 'string') return { ...rest, kind: 'value', label: json, text: json };
  const mayBeBare = takes.type !== 'json' && /^(?!true$|false$)[A-Za-z][\w-]*$/.test(value);
  const text = quote === '"' ? json.slice(1, -1) : quote || mayBeBare ? value : json;
  return { ...rest, kind: 'value', label: value || json, text };
}
