// The verdict on one entry of x-kubernetes-validations, for a rule that no marker spells out.
import type { Release } from '../../api/cel/release.js';
import { celTypeOf } from '../../api/cel/types.js';
import { ruleScope, Typing } from '../../api/cel/typing.js';
import type { Schema } from '../../api/schema/index.js';
import { parseRecentCel } from '../../syntax/cel/parser.js';
import { chargeOf, costFault, type Charge } from './cel-cost.js';
import { unpairedOldSelf } from './cel-old-self.js';
import { syntaxFault } from './cel-syntax.js';
import { tooNew } from './cel-too-new.js';
import { typeMismatches } from './cel-type-mismatch.js';
import { fieldPathFault, unknownFields } from './cel-unknown-field.js';
import { unknownFunctions } from './cel-unknown-function.js';
import type { CelCheck, CelFault } from './check.js';

export interface CelRule {
  readonly rule: string;
  readonly messageExpression?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

export interface RulePlace {
  /** Whether the schema is the root of a CRD's. */
  readonly isResource?: boolean;
  /** What to call the value in a message. */
  readonly name?: string;
  /** The lists and maps that it is inside, outermost first. */
  readonly collections?: readonly { readonly schema: Schema; readonly name?: string }[];
  readonly release?: Release;
}

export interface Verdict {
  /** Each with the code of the rule that reports it on a marker. */
  readonly faults: readonly (CelFault & { readonly code: string; readonly part: keyof CelRule })[];
  /** For `excessOf`, which holds those of a whole schema against its limit. */
  readonly charges: readonly Charge[];
}

const CHECKS: Readonly<Record<string, CelCheck>> = {
  'cel-unknown-field': unknownFields,
  'cel-unknown-function': unknownFunctions,
  'cel-type-mismatch': typeMismatches,
  'cel-too-new': tooNew,
  'cel-old-self': unpairedOldSelf,
};

export function judgeRule(schema: Schema, rule: CelRule, place: RulePlace = {}): Verdict {
  const self = celTypeOf(schema, place);
  const collections = (place.collections ?? []).map((each) => celTypeOf(each.schema, each));
  const faults: Verdict['faults'][number][] = [];
  const charges: Charge[] = [];
  const report = (code: string, part: keyof CelRule, found: Iterable<CelFault | undefined>): void => {
    for (const fault of found) if (fault) faults.push({ ...fault, code, part });
  };
  for (const name of ['rule', 'messageExpression'] as const) {
    const text = rule[name];
    if (text === undefined || (text === '' && name !== 'rule')) continue;
    const parsed = parseRecentCel(text);
    report('cel-syntax', name, [syntaxFault(name, parsed)]);
    if (parsed.error) continue;
    const typing = new Typing(parsed.root, ruleScope(self, rule.optionalOldSelf ?? false));
    const expression = { name, text, typing, self, collections, release: place.release };
    for (const [code, check] of Object.entries(CHECKS)) report(code, name, check(expression));
    const charge = chargeOf(expression);
    if (charge) charges.push(charge);
    report('cel-cost', name, [charge && costFault(charge)]);
  }
  report('cel-unknown-field', 'fieldPath', [fieldPathFault(rule.fieldPath ?? '', self)]);
  return { faults, charges };
}
