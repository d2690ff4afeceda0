// Runs the rules of a schema, and of all its parts, on a value.
import { isList, isRecord, listOf, type Json, type JsonRecord } from '../../base/json.js';
import { lazy, memoizeWeakly } from '../../base/memoize.js';
import { parseFieldPath } from '../../syntax/cel/field-path.js';
import { parseRecentCel } from '../../syntax/cel/parser.js';
import { flattened, originOfRule, RULES } from '../crd/flatten.js';
import type { Origin } from '../schema/keywords.js';
import { UNREAD_JSON } from '../schema/stored.js';
import { literalErrorIn } from './literals.js';
import { evaluate, type Bindings } from './runtime/evaluate.js';
import { fromJson } from './runtime/from-json.js';
import { attempt, Budget, NONE, some, Stop, type Value } from './runtime/values.js';
import { celTypeOfProperty, elementOf, type CelType } from './types.js';
import { ruleScope, Typing } from './typing.js';

/** A rule that did not pass. */
export interface BrokenRule {
  /** From the value to where the rule ran, and on along its `fieldPath` if it was false. */
  readonly path: readonly (string | number)[];
  readonly rule: string;
  /** Its own, as the API server would give it. */
  readonly message: string;
  /** Absent where the rule is false. Only one whose cause is `error` shows that the value is refused. */
  readonly stop?: Stop;
  readonly origin?: Origin;
}

interface CompiledRule {
  readonly written: JsonRecord;
  readonly text: string;
  readonly typing: Typing;
  readonly origin?: Origin;
}

const MAX_MESSAGE_LENGTH = 5 * 1024;

/**
 * Without `isUnchanged` it is a creation, which skips the rules on `oldSelf` unless that is optional. With it, the value
 * is its own old value.
 */
export function brokenRules(self: CelType, value: Json, isUnchanged = false, budget = new Budget()): BrokenRule[] {
  const broken: BrokenRule[] = [];
  const visit = (type: CelType, json: Json, path: BrokenRule['path']): void => {
    if (json === null || json === UNREAD_JSON || type.kind === 'hidden' || budget.isSpent) return;
    const seen = lazy(() => attempt(() => fromJson(json, type, budget)));
    for (const rule of compiledRulesOf(type)) {
      if (rule.typing.oldSelf && !isUnchanged && rule.written['optionalOldSelf'] !== true) continue;
      const found = run(rule, seen(), isUnchanged, budget);
      if (found) broken.push({ ...found, path: [...path, ...found.path] });
      if (budget.isSpent) return;
    }
    const parts = isList(json) ? [...json.entries()] : isRecord(json) ? Object.entries(json) : [];
    const stop = attempt(() => budget.spend(parts.length));
    if (stop) broken.push({ path: [], rule: '', message: '', stop });
    for (const [step, part] of parts) {
      const property = type.schema?.properties?.get(String(step));
      if (property || type.kind === (isList(json) ? 'list' : 'map'))
        visit(property ? celTypeOfProperty(property) : elementOf(type), part, [...path, step]);
    }
  };
  visit(self, value, []);
  return broken;
}

/** With those that the generator composes. One that the API server would not compile is left out. */
const compiledRulesOf = memoizeWeakly((self: CelType): CompiledRule[] => {
  const { schema, declared } = self;
  if (!schema) return [];
  const settings = schema.settingsOf(RULES);
  const file = declared?.file ?? schema.namedTypes[0]?.file;
  const all =
    file && schema.members
      ? listOf(flattened(schema, undefined, file, false)[RULES])
      : settings.map(({ value }) => value);
  return all.filter(isRecord).flatMap((written) => {
    const typing = soundTyping(written, 'rule', self);
    const origin = settings.find(({ value }) => value === written)?.origin ?? originOfRule(written);
    return typing ? { written, text: textOf(written, 'rule'), typing, origin } : [];
  });
});

function textOf(rule: JsonRecord, key: string): string {
  return typeof rule[key] === 'string' ? rule[key].trim() : '';
}

function soundTyping(rule: JsonRecord, key: string, self: CelType): Typing | undefined {
  const { root, error } = parseRecentCel(textOf(rule, key));
  if (error || literalErrorIn(root)) return undefined;
  const typing = new Typing(root, ruleScope(self, rule['optionalOldSelf'] === true));
  return typing.isSound ? typing : undefined;
}

/** The variables of a rule that was typed with `ruleScope`. */
export function bindingsFor({ scope }: Typing, self: Value, isUnchanged: boolean): Bindings {
  const oldSelf = scope.get('oldSelf')?.kind !== 'optional' ? self : isUnchanged ? some(self) : NONE;
  return new Map([
    ['self', self],
    ['oldSelf', oldSelf],
  ]);
}

function run(compiled: CompiledRule, self: Value | Stop, isUnchanged: boolean, budget: Budget): BrokenRule | undefined {
  const { written, text: rule, typing, origin } = compiled;
  const message = textOf(written, 'message') || `failed rule: ${rule}`;
  if (self instanceof Stop) return { path: [], rule, message, origin, stop: self };
  const variables = bindingsFor(typing, self, isUnchanged);
  const result = evaluate(typing.root, variables, budget);
  if (result instanceof Stop) return { path: [], rule, message, origin, stop: result };
  if (result !== false) return undefined;
  const path = parseFieldPath(textOf(written, 'fieldPath')).steps.map(({ text }) => text);
  return { path, rule, message: composedMessage(compiled, variables, budget) ?? message, origin };
}

function composedMessage({ written }: CompiledRule, variables: Bindings, budget: Budget): string | undefined {
  const { root, error } = parseRecentCel(textOf(written, 'messageExpression'));
  const result = error ? undefined : evaluate(root, variables, budget);
  const text = typeof result === 'string' ? result.trim() : '';
  return text === '' || text.includes('\n') || text.length > MAX_MESSAGE_LENGTH ? undefined : text;
}
