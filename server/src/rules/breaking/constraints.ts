import { isDeepStrictEqual } from 'node:util';
import type { Json, Keyword, Schema, Setting } from '../../api/schema/index.js';
import { typeInWords } from '../../api/schema/validate.js';
import type { Location } from '../../workspace/source-file.js';
import { listed, shown } from '../schema/wording.js';
import { changeId, REFUSED, UNDO, type Change } from './change.js';

const BOUNDS = [
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const;
const WIDENING = {
  effect: 'older clients may meet a value that they cannot handle',
  remedy: 'Check that they cope.',
  severity: 'info',
} as const;

function placeOf(setting: Setting | undefined): Location | undefined {
  return setting?.origin && { file: setting.origin.file, span: setting.origin.marker };
}

function tightening(id: string, what: string, setting: Setting | undefined): Change {
  return { id, what, effect: REFUSED, remedy: UNDO, at: placeOf(setting) };
}

export function typeChange(before: Schema, after: Schema): Change | undefined {
  const nameOf = (schema: Schema): string => (schema.values ? 'a map' : typeInWords(schema));
  if (nameOf(before) === nameOf(after)) return undefined;
  const what = `changed from ${nameOf(before)} to ${nameOf(after)}`;
  const id = changeId('type', ...nameOf(after).replace(/^an? /, '').split(' '));
  return {
    id,
    what,
    effect: 'stored objects and older clients may fail to decode',
    remedy: 'Add a new field instead.',
  };
}

/** What one schema refuses or does differently from another of the same type, their parts aside. */
export function* constraintChanges(before: Schema, after: Schema): Generator<Change> {
  yield* defaultChanges(before, after);
  yield* enumChanges(before, after);
  for (const keyword of BOUNDS) yield* boundChanges(keyword, before, after);
  for (const keyword of ['pattern', 'format', 'multipleOf'] as const) {
    const [old] = before.settingsOf(keyword);
    for (const setting of added(keyword, before, after).filter((each) => !isLooser(each, old))) {
      const change = old ? `changed its ${keyword} from ${shown(old.value)} to` : `gained the ${keyword}`;
      const isWider = old?.value === 'int32' && setting.value === 'int64';
      yield {
        ...tightening(changeId(keyword, setting.value), `${change} ${shown(setting.value)}`, setting),
        ...(isWider && WIDENING),
      };
    }
  }
  for (const keyword of ['pattern', 'enum'] as const) {
    if (before.get(keyword) && !after.get(keyword))
      yield { id: `no-${keyword}`, what: `lost its ${keyword}`, ...WIDENING };
  }
  yield* topologyChanges(before, after);
  if (before.get('nullable') && !after.get('nullable'))
    yield { id: 'not-nullable', what: 'is no longer nullable', effect: 'a null is dropped or refused', remedy: UNDO };
  if (!before.get('nullable') && after.get('nullable')) {
    const at = placeOf(after.settingsOf('nullable')[0]);
    yield { id: 'nullable', what: 'became nullable', at, ...WIDENING };
  }
  if (before.get('x-kubernetes-preserve-unknown-fields') && !after.get('x-kubernetes-preserve-unknown-fields'))
    yield {
      id: 'pruned',
      what: 'no longer keeps unknown fields',
      effect: 'they are dropped from stored objects',
      remedy: UNDO,
    };
  const rules = before.settingsOf('x-kubernetes-validations').map(({ value }) => value['rule']);
  for (const setting of after
    .settingsOf('x-kubernetes-validations')
    .filter(({ value }) => !rules.includes(value['rule'])))
    yield {
      ...tightening(changeId('rule', setting.value['rule'] ?? ''), 'has a new or changed CEL rule', setting),
      remedy: 'Check that stored objects pass it.',
      severity: 'info',
    };
}

function added(keyword: Keyword, before: Schema, after: Schema): Setting[] {
  const old = before.settingsOf(keyword);
  return after.settingsOf(keyword).filter(({ value }) => !old.some((each) => isDeepStrictEqual(each.value, value)));
}

/** `int` has no format, and holds what `int64` does. */
function isLooser({ keyword, value }: Setting, old: Setting | undefined): boolean {
  if (keyword === 'multipleOf') return Number(old?.value) % Number(value) === 0;
  return keyword === 'format' && value === 'int64' && !old;
}

function* defaultChanges(before: Schema, after: Schema): Generator<Change> {
  const [old, now] = [before.get('default'), after.get('default')];
  if (isDeepStrictEqual(old, now)) return;
  const name = (value: Json | undefined): string => (value === undefined ? 'none' : shown(value));
  yield {
    id: now === undefined ? 'no-default' : changeId('default', now),
    what: `changed its default from ${name(old)} to ${name(now)}`,
    effect: 'objects that leave it out get another value',
    remedy: UNDO,
    at: placeOf(after.settingsOf('default')[0]),
  };
}

/** Those that every Enum of the field and its type has. */
function allowedBy(schema: Schema): string[] | undefined {
  const [first, ...others] = schema.settingsOf('enum').map(({ value }) => value.map((each) => JSON.stringify(each)));
  return first?.filter((value) => others.every((other) => other.includes(value)));
}

function* enumChanges(before: Schema, after: Schema): Generator<Change> {
  const [old, now] = [allowedBy(before), allowedBy(after)];
  const [setting] = added('enum', before, after);
  if (!now) return;
  const idOf = (name: string, values: readonly string[]): string =>
    changeId(
      name,
      values
        .map((each) => each.replaceAll('"', ''))
        .sort()
        .join('-'),
    );
  if (!old) {
    yield tightening(idOf('enum', now), 'gained an Enum', setting);
    return;
  }
  const [lost, gained] = [old.filter((each) => !now.includes(each)), now.filter((each) => !old.includes(each))];
  if (lost.length > 0) yield tightening(idOf('enum-without', lost), `no longer allows ${listed(lost)}`, setting);
  else if (gained.length > 0) {
    const what = `now allows ${listed(gained)}`;
    yield { id: idOf('enum-with', gained), what, at: placeOf(setting), ...WIDENING };
  }
}

function* boundChanges(keyword: (typeof BOUNDS)[number], before: Schema, after: Schema): Generator<Change> {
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
  const floor = old?.tightness ?? (sign > 0 && !isNumeric ? 0 : -Infinity);
  if (now && (now.tightness > floor || (now.tightness === floor && now.open && !old?.open))) {
    const what = old
      ? `tightened its ${keyword} from ${old.name} to ${now.name}`
      : `gained a ${keyword} of ${now.name}`;
    yield tightening(changeId(keyword, ...now.name.split(/[ ()]+/).filter(Boolean)), what, now.setting);
  }
}

function* topologyChanges(before: Schema, after: Schema): Generator<Change> {
  const topologyOf = (schema: Schema): string => {
    const keys = schema.settingsOf('x-kubernetes-list-map-keys').map(({ value }) => value);
    return [schema.get('x-kubernetes-list-type') ?? 'atomic', ...keys.sort()].join(' ');
  };
  const [old, now] = [topologyOf(before), topologyOf(after)];
  if (old === now || now === 'atomic') return;
  const [setting] = after.settingsOf('x-kubernetes-list-type');
  yield {
    ...tightening(changeId('list', ...now.split(' ')), `changed its list type from "${old}" to "${now}"`, setting),
    effect: 'lists with repeated items are refused',
  };
}
