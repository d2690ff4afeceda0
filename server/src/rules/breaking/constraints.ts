import { isDeepStrictEqual } from 'node:util';
import type { Json, Keyword, Schema, Setting } from '../../api/schema/index.js';
import { typeInWords } from '../../api/schema/validate.js';
import type { Project } from '../../go/project.js';
import type { Location } from '../../workspace/source-file.js';
import { listed, shown } from '../schema/wording.js';
import { breaks, changeId, HARMLESS, REFUSED, RESTATED, WIDENING, type Change, type Consequence } from './change.js';
import { admitsAll, BOUNDS, domainsOf, INT32, type Bound, type Domain, type Side } from './domain.js';
import { validatedDomainsOf } from './validated.js';

const SPELLED_OUT: Consequence = {
  impact: 'notable',
  effect: 'objects now show the value that Go code read already',
  remedy: 'Check that clients in other languages cope.',
};

/** What follows from a new constraint, given a test of whether it admits all of a domain. */
type Judge = (admits: (domain: Domain) => boolean) => Consequence;

function placeOf(setting: Setting | undefined): Location | undefined {
  return setting?.origin && { file: setting.origin.file, span: setting.origin.marker };
}

function validation(aspect: string, id: string, what: string, consequence: Consequence, setting?: Setting): Change {
  return {
    category: aspect === 'enum' ? 'enum' : 'validation',
    aspect,
    id,
    what,
    at: placeOf(setting),
    ...consequence,
  };
}

export function typeNameOf(schema: Schema): string {
  return schema.values ? 'a map' : typeInWords(schema);
}

export function typeChange(before: Schema, after: Schema): Change | undefined {
  const [old, now] = [typeNameOf(before), typeNameOf(after)];
  if (old === now) return undefined;
  const takesBoth = after.get('x-kubernetes-int-or-string') && /^(integer|string)$/.test(before.type ?? '');
  const isUnconstrained = after.settings.every(({ origin, keyword }) => !origin || !/^(m|enum|pattern)/.test(keyword));
  const isWider = (takesBoth === true || (before.type === 'integer' && after.type === 'number')) && isUnconstrained;
  return {
    id: changeId('type', ...now.replace(/^an? /, '').split(' ')),
    category: 'type',
    aspect: 'type',
    what: `changed from ${old} to ${now}`,
    ...(isWider ? WIDENING : breaks('stored objects and older clients may fail to decode', 'Add a new field instead.')),
  };
}

/** What one schema refuses or does differently from another of the same type, their parts aside. */
export function* constraintChanges(oldProject: Project, oldSide: Side, after: Schema): Generator<Change> {
  const before = oldSide.schema;
  const judge: Judge = (admits) => {
    if (domainsOf(oldSide).some(admits)) return HARMLESS;
    return validatedDomainsOf(oldProject, oldSide).some(admits) ? RESTATED : REFUSED;
  };
  yield* defaultChanges(oldSide, after);
  yield* enumChanges(before, after, judge);
  for (const keyword of BOUNDS) yield* boundChanges(keyword, before, after, judge);
  for (const keyword of ['pattern', 'format', 'multipleOf'] as const) {
    const [old] = before.settingsOf(keyword);
    for (const setting of added(keyword, before, after)) {
      const change = old ? `changed its ${keyword} from ${shown(old.value)} to` : `gained the ${keyword}`;
      const what = `${change} ${shown(setting.value)}`;
      yield validation(keyword, changeId(keyword, setting.value), what, consequenceOf(setting, old, judge), setting);
    }
    if (old && !after.get(keyword))
      yield validation(keyword, `no-${keyword}`, `lost its ${keyword}`, keyword === 'pattern' ? WIDENING : HARMLESS);
  }
  yield* topologyChanges(before, after);
  yield* flagChanges(before, after);
  yield* ruleChanges(before, after);
}

function added(keyword: Keyword, before: Schema, after: Schema): Setting[] {
  const old = before.settingsOf(keyword);
  return after.settingsOf(keyword).filter(({ value }) => !old.some((each) => isDeepStrictEqual(each.value, value)));
}

function consequenceOf({ keyword, value }: Setting, old: Setting | undefined, judge: Judge): Consequence {
  if (keyword === 'multipleOf') return Number(old?.value) % Number(value) === 0 ? HARMLESS : REFUSED;
  // `int` has no format, and holds what `int64` does.
  if (keyword === 'format' && value === 'int64') return old ? WIDENING : HARMLESS;
  if (keyword === 'format' && value === 'int32') {
    const ends = (['minimum', 'maximum'] as const).map((end) => judge((each) => admitsAll(each, end, INT32[end])));
    return [REFUSED, RESTATED].find((each) => ends.includes(each)) ?? HARMLESS;
  }
  const consequence = judge((domain) => admitsAll(domain, keyword, value));
  return consequence === HARMLESS && old ? WIDENING : consequence;
}

function* flagChanges(before: Schema, after: Schema): Generator<Change> {
  const [wasNullable, nullable] = [before.get('nullable'), after.get('nullable')];
  if (wasNullable && !nullable)
    yield validation('nullable', 'not-nullable', 'is no longer nullable', breaks('a null is dropped or refused'));
  if (!wasNullable && nullable)
    yield validation('nullable', 'nullable', 'became nullable', WIDENING, after.settingsOf('nullable')[0]);
  const [kept, keeps] = [before, after].map((each) => each.get('x-kubernetes-preserve-unknown-fields'));
  if (kept && !keeps)
    yield validation(
      'pruning',
      'pruned',
      'no longer keeps unknown fields',
      breaks('they are dropped from stored objects'),
    );
  if (!kept && keeps) yield validation('pruning', 'unpruned', 'now keeps unknown fields', HARMLESS);
}

function* ruleChanges(before: Schema, after: Schema): Generator<Change> {
  const ruleOf = ({ value }: Setting<'x-kubernetes-validations'>): Json => value['rule'] ?? '';
  const onlyIn = (one: Schema, other: Schema): Setting<'x-kubernetes-validations'>[] => {
    const others = other.settingsOf('x-kubernetes-validations').map(ruleOf);
    return one.settingsOf('x-kubernetes-validations').filter((each) => !others.includes(ruleOf(each)));
  };
  for (const setting of onlyIn(after, before)) {
    const id = changeId('rule', ruleOf(setting));
    const consequence = { ...REFUSED, impact: 'notable', remedy: 'Check that stored objects pass it.' } as const;
    yield validation(id, id, `gained the CEL rule ${shown(ruleOf(setting))}`, consequence, setting);
  }
  for (const setting of onlyIn(before, after)) {
    const id = changeId('no-rule', ruleOf(setting));
    yield validation(id, id, `lost the CEL rule ${shown(ruleOf(setting))}`, HARMLESS);
  }
}

function* defaultChanges({ schema: before, declared }: Side, after: Schema): Generator<Change> {
  const [old, now] = [before.get('default'), after.get('default')];
  if (isDeepStrictEqual(old, now)) return;
  const isZero = old === undefined && !now && now !== null && declared?.field.type.kind !== 'pointer';
  const name = (value: Json | undefined): string => (value === undefined ? 'none' : shown(value));
  yield {
    id: now === undefined ? 'no-default' : changeId('default', now),
    category: 'default',
    aspect: 'default',
    what: `changed its default from ${name(old)} to ${name(now)}`,
    at: placeOf(after.settingsOf('default')[0]),
    ...(isZero ? SPELLED_OUT : breaks('objects that leave it out get another value')),
  };
}

/** Those that every Enum of the field and its type has. */
export function allowedBy(schema: Schema): string[] | undefined {
  const [first, ...others] = schema.settingsOf('enum').map(({ value }) => value.map((each) => JSON.stringify(each)));
  return first?.filter((value) => others.every((other) => other.includes(value)));
}

function* enumChanges(before: Schema, after: Schema, judge: Judge): Generator<Change> {
  const [old, now] = [allowedBy(before), allowedBy(after)];
  if (old && !now) yield validation('enum', 'no-enum', 'lost its enum', WIDENING);
  if (!now) return;
  const [setting] = added('enum', before, after);
  const idOf = (name: string, values: readonly string[]): string =>
    changeId(
      name,
      values
        .map((each) => each.replaceAll('"', ''))
        .sort()
        .join('-'),
    );
  const refusal = (): Consequence => {
    const values = now.map((each) => JSON.parse(each) as Json);
    return judge((domain) => admitsAll(domain, 'enum', values));
  };
  if (!old) {
    yield validation('enum', idOf('enum', now), `gained an Enum of ${listed(now)}`, refusal(), setting);
    return;
  }
  const [lost, gained] = [old.filter((each) => !now.includes(each)), now.filter((each) => !old.includes(each))];
  if (lost.length > 0)
    yield {
      ...validation('enum', idOf('enum-without', lost), `no longer allows ${listed(lost)}`, refusal(), setting),
      lost,
    };
  // Beside a loss, the gain needs no finding of its own.
  if (gained.length > 0)
    yield validation(
      'enum',
      idOf('enum-with', gained),
      `now allows ${listed(gained)}`,
      lost.length > 0 ? HARMLESS : WIDENING,
      setting,
    );
}

function* boundChanges(keyword: Bound, before: Schema, after: Schema, judge: Judge): Generator<Change> {
  const sign = keyword.startsWith('min') ? 1 : -1;
  const isNumeric = keyword.endsWith('imum');
  const boundOf = (
    schema: Schema,
  ): { setting: Setting; name: string; tightness: number; open: boolean } | undefined => {
    const [setting] = schema.settingsOf(keyword).sort((a, b) => sign * (b.value - a.value));
    if (!setting) return undefined;
    const exclusive = isNumeric && schema.get(sign > 0 ? 'exclusiveMinimum' : 'exclusiveMaximum') === true;
    // Among integers, "above 0" is "at least 1".
    const step = exclusive && schema.type === 'integer' && Number.isInteger(setting.value) ? 1 : 0;
    const name = `${setting.value}${exclusive ? ' (exclusive)' : ''}`;
    return { setting, name, tightness: sign * setting.value + step, open: exclusive && step === 0 };
  };
  const [old, now] = [boundOf(before), boundOf(after)];
  if (old && !now) yield validation(keyword, `no-${keyword}`, `lost its ${keyword} of ${old.name}`, HARMLESS);
  if (!now || (old?.tightness === now.tightness && old.open === now.open)) return;
  const floor = old?.tightness ?? (sign > 0 && !isNumeric ? 0 : -Infinity);
  const isTighter = now.tightness > floor || (now.tightness === floor && now.open);
  const what = old
    ? `${isTighter ? 'tightened' : 'loosened'} its ${keyword} from ${old.name} to ${now.name}`
    : `gained a ${keyword} of ${now.name}`;
  const admits = (domain: Domain): boolean => !now.open && admitsAll(domain, keyword, sign * now.tightness);
  const id = changeId(keyword, ...now.name.split(/[ ()]+/).filter(Boolean));
  yield validation(keyword, id, what, isTighter ? judge(admits) : HARMLESS, now.setting);
}

function* topologyChanges(before: Schema, after: Schema): Generator<Change> {
  const topologyOf = (schema: Schema): string => {
    const keys = schema.settingsOf('x-kubernetes-list-map-keys').map(({ value }) => value);
    return [schema.get('x-kubernetes-list-type') ?? 'atomic', ...keys.sort()].join(' ');
  };
  const [old, now] = [topologyOf(before), topologyOf(after)];
  if (old === now) return;
  yield validation(
    'list',
    changeId('list', ...now.split(' ')),
    `changed its list type from "${old}" to "${now}"`,
    now === 'atomic' ? HARMLESS : breaks('lists with repeated items are refused'),
    after.settingsOf('x-kubernetes-list-type')[0],
  );
}
