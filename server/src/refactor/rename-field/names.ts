import { celNameOf } from '../../api/cel/types.js';
import { jsonTagOf } from '../../api/schema/index.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { fieldsDeclaredIn, labelOf, typeFilesOf, type KindField } from '../../layers/fields/kind-field.js';
import type { FieldForm, Spelling } from '../../layers/site.js';
import { valueOf } from '../../syntax/yaml-values.js';

export interface FieldNames {
  readonly name: string;
  readonly jsonName: string | undefined;
}

/** `IPv6` and `CIDRs` are one word each. */
const WORD = /\p{Lu}{2,}(?:v\d+|s)(?!\p{Ll})|\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[^\p{Lu}_-]+/gu;

export function wordsIn(name: string): string[] {
  return name.match(WORD) ?? [];
}

function lettersOf(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase();
}

/** Whether a JSON name is the Go name in another case. One that is not was chosen apart from it, and stays. */
export function followsGoName({ name, jsonName }: FieldNames): boolean {
  return jsonName !== undefined && lettersOf(jsonName) === lettersOf(name);
}

export function checkedNames(field: KindField, name: string, given: string | undefined): FieldNames {
  if (!/^[A-Z][A-Za-z\d_]*$/.test(name))
    throw new PlanRefusal(
      `"${name}" cannot name a field. Start with a capital letter, and use only ASCII letters and digits.`,
    );
  if (given !== undefined && field.jsonName === undefined)
    throw new PlanRefusal(`${labelOf(field)} has no name in a json tag that could be changed.`);
  const derived =
    name !== field.name && followsGoName(field) ? jsonNameFor(name, field, namesBeside(field)) : undefined;
  const jsonName = given ?? derived ?? field.jsonName;
  if (name === field.name && jsonName === field.jsonName)
    throw new PlanRefusal(`${labelOf(field)} has that name already.`);
  if (jsonName === undefined || jsonName === field.jsonName) return { name, jsonName };
  if (!/^[A-Za-z_][\w-]*$/.test(jsonName))
    throw new PlanRefusal(
      `"${jsonName}" cannot be a JSON name here. Start with a letter, and use only letters, digits, - and _.`,
    );
  if (typeof valueOf({ kind: 'scalar', start: 0, end: 0, value: jsonName, style: 'plain' }) !== 'string')
    throw new PlanRefusal(
      `YAML does not read ${jsonName} as a word, so users could not write it. Give another JSON name.`,
    );
  return { name, jsonName };
}

/** The fields of the API that show how it spells names. */
export function namesBeside({ index, file }: KindField): FieldNames[] {
  return typeFilesOf(index)
    .filter(({ directory }) => directory === file.directory)
    .flatMap(fieldsDeclaredIn)
    .map((field) => ({ name: field.name.name, jsonName: jsonTagOf(field)?.name }))
    .filter(followsGoName);
}

/** In the style of the field's old names or, where they do not show it, in that of most others. */
export function jsonNameFor(name: string, old: FieldNames, others: readonly FieldNames[]): string {
  const models = wordsIn(old.name).length > 1 ? [old] : others.filter((each) => wordsIn(each.name).length > 1);
  const separator = mostCommon(models.map(({ jsonName = '' }) => /[-_]/.exec(jsonName)?.[0] ?? '')) ?? '';
  const [first = '', ...rest] = splitLike(name, [old, ...others]);
  if (separator) return [first, ...rest].join(separator).toLowerCase();
  // Such as `ID`, which some repositories write `Id` in JSON.
  const spelled = (word: string): string =>
    spellingsOf(word, old)[0] ?? mostCommon(others.flatMap((each) => spellingsOf(word, each))) ?? word;
  const isCapitalised = /^[A-Z][a-z]/.test(old.jsonName ?? '');
  return [isCapitalised ? first : first.toLowerCase(), ...rest.map(spelled)].join('');
}

/** How a field's JSON name writes a word of its Go name, other than the first. */
function spellingsOf(word: string, { name, jsonName = '' }: FieldNames): string[] {
  const at = name.indexOf(word, 1);
  const isWord = at > 0 && jsonName.length === name.length && wordsIn(name).includes(word);
  return isWord && /[A-Z]/.test(jsonName.charAt(at)) ? [jsonName.slice(at, at + word.length)] : [];
}

/** Parts a leading run of initialisms, as in `TCPMTU`, if other fields show both parts to be words. */
function splitLike(name: string, models: readonly FieldNames[]): string[] {
  const [first = '', ...rest] = wordsIn(name);
  const leads = new Set<string>();
  const words = new Set<string>();
  for (const { name: model, jsonName = '' } of models) {
    const lead = model.slice(0, /^[^A-Z_-]*/.exec(jsonName)?.[0].length);
    leads.add(lead);
    for (const word of [lead, ...wordsIn(model.slice(lead.length))]) words.add(word);
  }
  const lead = leads.has(first)
    ? first
    : [...leads].find((each) => each.length > 1 && first.startsWith(each) && words.has(first.slice(each.length)));
  return lead && lead !== first ? [lead, first.slice(lead.length), ...rest] : [first, ...rest];
}

function mostCommon(values: readonly string[]): string | undefined {
  const countOf = (value: string): number => values.filter((each) => each === value).length;
  return [...new Set(values)].sort((a, b) => countOf(b) - countOf(a))[0];
}

/** What a spelling becomes. Undefined if it stays, as does a twin's name that was never the field's. */
export function respelled(spelling: Spelling<FieldForm>, from: FieldNames, to: FieldNames): string | undefined {
  const { form, value, file, span } = spelling;
  if (form === 'jsonName' || form === 'celName') {
    if (from.jsonName === undefined || to.jsonName === undefined || from.jsonName === to.jsonName) return undefined;
    if (form === 'jsonName') return value === from.jsonName ? to.jsonName : undefined;
    return [from.jsonName, celNameOf(from.jsonName)].includes(value) ? celNameOf(to.jsonName) : undefined;
  }
  if (from.name === to.name || value.toLowerCase() !== from.name.toLowerCase()) return undefined;
  if (form === 'goName') return to.name;
  if (value === value.toUpperCase() && (value !== from.name || file.text[span.start - 1] === '_'))
    return to.name.toUpperCase();
  return value === value.toLowerCase() ? to.name.toLowerCase() : to.name;
}
