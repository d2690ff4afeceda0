// Finds an object that a rule refuses only because it reads a field that is not there, by trying small objects.
import type { Json } from '../../base/json.js';
import { nodesOf, type Expression, type Selection } from '../../syntax/cel/ast.js';
import type { Property } from '../schema/index.js';
import { UNREAD_JSON } from '../schema/stored.js';
import { ownViolationOf } from '../schema/validate.js';
import { bindingsFor, brokenRules } from './broken-rules.js';
import { evaluate, NO_SUCH_KEY } from './runtime/evaluate.js';
import { fromJson } from './runtime/from-json.js';
import { attempt, Budget, Stop, type Value } from './runtime/values.js';
import { celNameOf, elementOf, fieldOf, fieldsOf, withoutOptional, type CelType } from './types.js';
import type { Typing } from './typing.js';

export interface Omission {
  readonly selection: Selection;
  readonly field: CelType;
  /** A value without the field, on which the rule stops and no other rule fails. */
  readonly example: Json;
  /** Whether the rule passes it as Go sees it, with a zero in the field. If not, the field may be meant to be set. */
  readonly passesAsZero: boolean;
}

interface Sample {
  readonly json: Json;
  /** The same with a zero value in each unguarded field that is left out. */
  readonly filled: Json;
  readonly omitted: readonly CelType[];
}

const MAX_SAMPLES = 200;
const MAX_STEPS = 50_000;
const ZEROS: Partial<Record<CelType['kind'], Json>> = {
  string: '',
  int: 0,
  double: 0,
  bool: false,
  list: [],
  map: {},
  dyn: 0,
};

/** A field counts if the rule would pass with a zero in it, which is how Go sees it, or passes no sample without it. */
export function omissionsIn(typing: Typing): Omission[] {
  const self = typing.scope.get('self');
  const unguarded = typing.isSound ? unguardedIn(typing) : new Map<CelType, Selection>();
  if (!self || unguarded.size === 0) return [];
  const budget = new Budget(MAX_STEPS);
  const run = (json: Json): Value | Stop =>
    attempt(() => evaluate(typing.root, bindingsFor(typing, fromJson(json, self, budget), true), budget));
  const sampler = new Sampler(typing, unguarded);
  const tried = sampler
    .samplesOf(self)
    .map((sample) => ({ ...sample, result: sample.omitted.length > 0 && run(sample.json) }));
  return [...unguarded].flatMap(([field, selection]) => {
    const without = tried.filter(({ omitted }) => omitted.includes(field));
    const stops = (result: Value | Stop): boolean =>
      result instanceof Stop && result.message === NO_SUCH_KEY + selection.field.text;
    const stopped = without.filter(({ result }) => stops(result));
    const isAllowed = ({ json }: Sample): boolean =>
      brokenRules(self, json, true, budget).every(
        ({ stop, rule }) => stop && (stop.cause === 'error' || !testsFor(rule, selection.field.text)),
      );
    const asZero = stopped.find((sample) => run(sample.filled) === true && isAllowed(sample));
    const isNeeded =
      sampler.isWhole &&
      without.every(({ result }) => result === false || (result instanceof Stop && result.cause === 'error'));
    const example = asZero ?? (isNeeded ? stopped.find(isAllowed) : undefined);
    return example && !budget.isSpent
      ? { selection, field, example: example.json, passesAsZero: example === asZero }
      : [];
  });
}

/** Whether a rule may ask if a field of that name is set. */
export function testsFor(rule: string, name: string): boolean {
  return rule.includes(`.${name})`) || rule.includes(`.?${name}`);
}

function mayBeAbsent({ required, schema }: Property): boolean {
  return !required && schema.get('default') === undefined;
}

/** The first read of each optional field that the rule nowhere asks about. */
function unguardedIn(typing: Typing): Map<CelType, Selection> {
  const reads = typing.selections.flatMap((selection) => {
    const { text } = selection.field;
    const within = typing.typeOf(selection.operand);
    const property = fieldsOf(within).get(text) ?? fieldsOf(within).get(celNameOf(text));
    const field = property?.declared && mayBeAbsent(property) && fieldOf(within, text);
    return field && field.kind !== 'unknown' ? { selection, field } : [];
  });
  if (reads.length === 0) return new Map();
  const tested = new Set<Expression>(
    nodesOf(typing.root).flatMap((node) => (node.kind === 'call' && node.name.text === 'has' ? node.args : [])),
  );
  const guarded = new Set(
    reads.filter(({ selection }) => selection.optional || tested.has(selection)).map(({ field }) => field),
  );
  const unguarded = new Map<CelType, Selection>();
  for (const { field, selection } of reads)
    if (!guarded.has(field) && !unguarded.has(field)) unguarded.set(field, selection);
  return unguarded;
}

/** Varies the fields that a rule names, among the values that it spells out and a few plain ones. */
class Sampler {
  /** False once some samples have been left out. */
  isWhole = true;
  private readonly named: ReadonlySet<CelType | undefined>;
  private readonly literals: readonly Json[];

  constructor(
    typing: Typing,
    private readonly unguarded: ReadonlyMap<CelType, unknown>,
  ) {
    this.named = new Set(
      typing.selections.map(({ operand, field }) => fieldOf(withoutOptional(typing.typeOf(operand)), field.text)),
    );
    this.literals = nodesOf(typing.root).flatMap((node) =>
      node.kind !== 'literal'
        ? []
        : typeof node.value === 'bigint'
          ? [0, 1, -1].map((step) => Number(node.value) + step)
          : [node.value],
    );
  }

  samplesOf(type: CelType): Sample[] {
    const { kind, schema } = type;
    const plain = (json: Json): Sample => ({ json, filled: json, omitted: [] });
    const valid = (samples: Sample[]): Sample[] => {
      const kept = samples.filter(({ json }) => schema && !ownViolationOf(schema, json));
      return kept.length > 0 ? kept : [plain(UNREAD_JSON)];
    };
    if (kind === 'object') return valid(this.objectsOf(type));
    if (kind === 'list' || kind === 'map') {
      const holding = (json: Json): Json => (kind === 'list' ? [json] : { a: json });
      const items = this.samplesOf(elementOf(type)).map(({ json, filled, omitted }) => ({
        json: holding(json),
        filled: holding(filled),
        omitted,
      }));
      return valid([plain(kind === 'list' ? [] : {}), ...items]);
    }
    const choices = kind in ZEROS ? (schema?.get('enum') ?? ['a', 'b', 1, false, true, ...this.literals]) : [];
    return valid([...new Set(choices)].filter((choice) => choice !== null).map(plain));
  }

  private objectsOf(type: CelType): Sample[] {
    let samples: Sample[] = [{ json: {}, filled: {}, omitted: [] }];
    for (const [celName, property] of fieldsOf(type)) {
      const { name } = property;
      const field = fieldOf(type, celName);
      const isNamed = field && this.named.has(field);
      if (!isNamed && mayBeAbsent(property)) continue;
      const parts: Partial<Sample>[] = isNamed ? this.samplesOf(field) : [{ json: UNREAD_JSON, filled: UNREAD_JSON }];
      if (isNamed && mayBeAbsent(property))
        parts.unshift(this.unguarded.has(field) ? { filled: this.zeroOf(field), omitted: [field] } : {});
      const adding = (to: Json, part: Json | undefined): Json =>
        part === undefined ? to : { ...(to as object), [name]: part };
      if (samples.length * parts.length > MAX_SAMPLES) this.isWhole = false;
      samples = parts
        .slice(0, Math.ceil(MAX_SAMPLES / samples.length))
        .flatMap((part) =>
          samples.map(({ json, filled, omitted }) => ({
            json: adding(json, part.json),
            filled: adding(filled, part.filled),
            omitted: [...omitted, ...(part.omitted ?? [])],
          })),
        )
        .slice(0, MAX_SAMPLES);
    }
    return samples;
  }

  private zeroOf(type: CelType): Json {
    if (type.kind !== 'object') return ZEROS[type.kind] ?? UNREAD_JSON;
    const fields = [...fieldsOf(type)].flatMap(([celName, property]) => {
      const field = fieldOf(type, celName);
      const isRead = field && this.named.has(field) && (this.unguarded.has(field) || !mayBeAbsent(property));
      return isRead ? [[property.name, property.schema.get('default') ?? this.zeroOf(field)] as const] : [];
    });
    return Object.fromEntries(fields);
  }
}
