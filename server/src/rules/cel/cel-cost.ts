import { amountOf, product, sum, type Amount } from '../../api/cel/amount.js';
import { costOf } from '../../api/cel/cost.js';
import { releaseFor } from '../../api/cel/release.js';
import { boundKeywordOf, boundOf, largestSizeOf, mostInARequest } from '../../api/cel/sizes.js';
import type { CelType } from '../../api/cel/types.js';
import type { Typing } from '../../api/cel/typing.js';
import { subjectsOf, validationsIn, type CelArgument, type Validation } from '../../api/cel/validations.js';
import { filesOfKind } from '../../api/kind-parts.js';
import type { KindType } from '../../api/kind-types.js';
import { groupBy } from '../../base/group-by.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import { inWords, type Rule } from '../rule.js';
import { REFUSED, type CelFault, type TypedExpression } from './check.js';
import { remarksOn } from './remarks.js';
import { forEachValidation } from './validations.js';

const EXPRESSION_LIMIT = 10_000_000;
const SCHEMA_LIMIT = 100_000_000;
/** The prices are those of this release and all later ones that are known. */
const PRICES_SINCE = 34;

/** One expression at one place in a schema. */
export interface Charge extends TypedExpression {
  readonly cost: Amount;
}

interface MarkerCharge extends Charge {
  readonly argument: CelArgument;
  readonly kind?: KindType;
}

export const celCost: Rule = {
  code: 'cel-cost',
  summary: 'The estimated cost of a CEL expression is above what the API server allows.',
  check: forEachValidation(function* (validation, { project }) {
    for (const [argument, charges] of groupBy(chargesOf(project)(validation), (charge) => charge.argument)) {
      const alone = charges.find(({ cost }) => cost.value > EXPRESSION_LIMIT);
      const excess = alone
        ? { costliest: alone, fault: costFault(alone) }
        : charges
            .map(({ kind }) => kind && excessInKind(project)(kind))
            .find((each) => each?.costliest.argument === argument);
      if (!excess?.fault) continue;
      const {
        fault,
        costliest: { kind },
      } = excess;
      const severity = kind ? fault.severity : 'warning';
      yield { ...fault, file: validation.file, span: argument.written, severity, kind: kind?.name };
    }
  }),
};

const chargesOf = memoizeWeakly((project: Project) =>
  memoize((validation: Validation): MarkerCharge[] => {
    const release = releaseFor(project, validation.file);
    return validation.expressions.flatMap((argument) =>
      subjectsOf(project, validation).flatMap((subject) => {
        const typing = subject.hasAllBounds && subject.typingOf(argument);
        const charge =
          typing && chargeOf({ ...subject, name: argument.name, text: argument.written.value, typing, release });
        return charge ? { ...charge, argument, kind: subject.kind } : [];
      }),
    );
  }),
);

const excessInKind = memoizeWeakly((project: Project) =>
  memoize((kind: KindType) => {
    const charges = filesOfKind(project, kind).flatMap(validationsIn).flatMap(chargesOf(project));
    return excessOf(
      charges.filter((charge) => charge.kind === kind),
      kind.name,
    );
  }),
);

const costsByTyping = new WeakMap<Typing, Amount>();

/** Undefined for an expression that does not compile. */
export function chargeOf(expression: TypedExpression): Charge | undefined {
  const { typing, self } = expression;
  if (!typing.isSound) return undefined;
  const once = costsByTyping.get(typing) ?? costOf(typing, self);
  costsByTyping.set(typing, once);
  return { ...expression, cost: product(once, runsOf(expression)) };
}

export function costFault(charge: Charge): CelFault | undefined {
  if (charge.cost.value <= EXPRESSION_LIMIT) return undefined;
  return overLimit(charge, [charge], EXPRESSION_LIMIT, `The estimated cost of this ${charge.name}`);
}

/** Where the expressions of a Kind cost too much together, though each of those counted is within its own limit. */
export function excessOf<C extends Charge>(
  all: readonly C[],
  kind: string,
): { costliest: C; fault: CelFault } | undefined {
  const charges = all.filter(({ cost }) => cost.value <= EXPRESSION_LIMIT);
  if (charges.reduce((total, { cost }) => total + cost.value, 0) <= SCHEMA_LIMIT) return undefined;
  const costliest = charges.reduce((a, b) => (b.cost.value > a.cost.value ? b : a));
  const what = `This is the costliest CEL expression of ${kind}. The estimated cost of them all`;
  return { costliest, fault: overLimit(costliest, charges, SCHEMA_LIMIT, what) };
}

/** One unbounded collection around a rule makes the API server disregard the bounds of the others. */
function runsOf({ name, self, collections }: TypedExpression): Amount {
  if (name === 'messageExpression' || !self.schema) return amountOf(1);
  const unbounded = collections.filter((collection) => boundOf(collection) === undefined);
  if (unbounded.length === 0) return product(...collections.map(largestSizeOf));
  return { value: mostInARequest(self.schema), causes: unbounded };
}

function overLimit(charge: Charge, all: readonly Charge[], limit: number, what: string): CelFault {
  const { cost, text, release } = charge;
  const total = sum(...all.map((each) => each.cost)).value;
  const inEveryRelease = (): number =>
    sum(...all.map((each) => product(costOf(each.typing, each.self, false), runsOf(each)))).value;
  const unbounded = cost.causes.filter((cause) => boundOf(cause) === undefined);
  const causes = unbounded.length > 0 ? unbounded : cost.causes;
  const unsized = adviceOnUnsized(charge);
  return {
    span: { start: 0, end: text.length },
    severity: !release || release.minor >= PRICES_SINCE || inEveryRelease() > limit ? 'error' : 'warning',
    message: `${what} is ${timesOver(total / limit)} the limit, ${REFUSED}. ${unsized ?? adviceOnBounds(causes, unbounded.length > 0)}`,
    related: unsized
      ? []
      : causes.flatMap((cause) => remarksOn(cause, `The cost grows with ${markerFor(cause)} on ${cause.name}.`)),
  };
}

function adviceOnUnsized({ cost, text, name }: Charge): string | undefined {
  const computed = cost.causes.find((cause) => cause.computed)?.computed;
  if (!computed) return undefined;
  const value = text.slice(computed.start, computed.end);
  const remedy = name === 'messageExpression' ? "Build the message with '%s'.format([…])" : 'Use the field itself';
  return `The API server cannot estimate the size of ${value} or of its contents, even if the schema has bounds. ${remedy}.`;
}

function adviceOnBounds(causes: readonly CelType[], areUnbounded: boolean): string {
  const bounds = inWords([...new Set(causes.map((cause) => `${markerFor(cause)} on ${cause.name ?? 'this type'}`))]);
  if (causes.length === 0) return 'Simplify it.';
  const isDoubled = causes.some((cause) => cause.schema?.settingsOf(boundKeywordOf(cause) ?? 'maxLength').length);
  const note =
    areUnbounded && isDoubled
      ? ' The estimate ignores a bound that is set on both a field and its type, so keep only one.'
      : '';
  return `${areUnbounded ? 'Set' : 'Simplify it, or lower'} ${bounds}.${note}`;
}

function markerFor(cause: CelType): string {
  return boundKeywordOf(cause)?.replace('max', 'Max') ?? '';
}

function timesOver(factor: number): string {
  if (factor < 1.1) return 'above';
  return factor > 100 ? 'more than 100 times' : `at least ${Math.floor(factor * 10) / 10} times`;
}
