import { amountOf, product, sum, type Amount } from '../../api/cel/amount.js';
import { leastCostOf } from '../../api/cel/cost.js';
import { boundKeywordOf, boundOf, largestSizeOf, mostInARequest } from '../../api/cel/sizes.js';
import type { CelType } from '../../api/cel/types.js';
import type { Typing } from '../../api/cel/typing.js';
import {
  subjectsOf,
  validationsIn,
  type Validation,
  type CelArgument,
  type Subject,
} from '../../api/cel/validations.js';
import type { KindType } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { remarksOn } from './remarks.js';
import { filesOfKind } from '../../api/kind-parts.js';
import { groupBy } from '../../base/group-by.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { forEachValidation } from './validations.js';

const EXPRESSION_LIMIT = 10_000_000;
const SCHEMA_LIMIT = 100_000_000;

/** One expression at one place in a schema. */
interface Charge {
  readonly file: SourceFile;
  readonly expression: CelArgument;
  readonly subject: Subject;
  readonly typing: Typing;
  readonly cost: Amount;
}

export const celCost: Rule = {
  code: 'cel-cost',
  summary: 'The estimated cost of a CEL expression is above what the API server allows.',
  check: forEachValidation(function* (validation, { project }) {
    for (const [expression, charges] of groupBy(chargesOf(project)(validation), (charge) => charge.expression)) {
      const alone = charges.find(({ cost }) => cost.value > EXPRESSION_LIMIT);
      const excess = alone
        ? undefined
        : charges
            .map(({ subject: { kind } }) => kind && excessOf(project)(kind))
            .find((each) => each?.costliest.expression === expression);
      if (alone) yield overLimit(alone, [alone], EXPRESSION_LIMIT, `The estimated cost of this ${expression.name}`);
      if (!excess) continue;
      const what = `This is the costliest CEL expression of ${excess.kind.name}. The estimated cost of them all`;
      yield overLimit(excess.costliest, excess.charges, SCHEMA_LIMIT, what);
    }
  }),
};

const chargesOf = memoizeWeakly((project: Project) =>
  memoize((validation: Validation) => [...chargesIn(project, validation)]),
);

/** A Kind whose expressions cost too much together, though each of those counted is within its own limit. */
const excessOf = memoizeWeakly((project: Project) =>
  memoize((kind: KindType) => {
    const charges = filesOfKind(project, kind)
      .flatMap(validationsIn)
      .flatMap(chargesOf(project))
      .filter(({ subject, cost }) => subject.kind === kind && cost.value <= EXPRESSION_LIMIT);
    if (charges.reduce((total, { cost }) => total + cost.value, 0) <= SCHEMA_LIMIT) return undefined;
    return { kind, charges, costliest: charges.reduce((a, b) => (b.cost.value > a.cost.value ? b : a)) };
  }),
);

function* chargesIn(project: Project, validation: Validation): Iterable<Charge> {
  for (const expression of validation.expressions) {
    const once = new Map<Typing, Amount>();
    for (const subject of subjectsOf(project, validation)) {
      const typing = subject.typingOf(expression);
      if (!typing || typing.unknownNames.length > 0 || !subject.hasAllBounds) continue;
      const cost = once.get(typing) ?? leastCostOf(typing, subject.self, true);
      once.set(typing, cost);
      yield { file: validation.file, expression, subject, typing, cost: product(cost, runsOf(expression, subject)) };
    }
  }
}

/** One unbounded collection around a rule makes the API server disregard the bounds of the others. */
function runsOf({ name }: CelArgument, { self, collections }: Subject): Amount {
  if (name === 'messageExpression' || !self.schema) return amountOf(1);
  const unbounded = collections.filter((collection) => boundOf(collection) === undefined);
  if (unbounded.length === 0) return product(...collections.map(largestSizeOf));
  return { value: mostInARequest(self.schema), causes: unbounded };
}

function overLimit(
  { file, expression, subject, cost }: Charge,
  all: readonly Charge[],
  limit: number,
  what: string,
): Finding {
  const total = all.reduce((amount, charge) => sum(amount, charge.cost), amountOf(0));
  const inEveryCluster = all.reduce((amount, charge) => sum(amount, withoutLibraries(charge)), amountOf(0));
  const unbounded = cost.causes.filter((cause) => boundOf(cause) === undefined);
  const causes = unbounded.length > 0 ? unbounded : cost.causes;
  const bounds = inWords([...new Set(causes.map((cause) => `${markerFor(cause)} on ${cause.name ?? 'this type'}`))]);
  const advice =
    causes.length === 0 ? 'Simplify it.' : `${unbounded.length > 0 ? 'Set' : 'Simplify it, or lower'} ${bounds}.`;
  return {
    file,
    span: expression.written,
    severity: subject.kind && inEveryCluster.value > limit ? 'error' : 'warning',
    message: `${what} is ${timesOver(total.value / limit)} the limit, so the API server will refuse the CRD. ${advice}`,
    kind: subject.kind?.name,
    related: causes.flatMap((cause) => remarksOn(cause, `The cost grows with ${markerFor(cause)} on ${cause.name}.`)),
  };
}

function withoutLibraries({ expression, subject, typing }: Charge): Amount {
  return product(leastCostOf(typing, subject.self, false), runsOf(expression, subject));
}

function markerFor(cause: CelType): string {
  return boundKeywordOf(cause)?.replace('max', 'Max') ?? '';
}

function timesOver(factor: number): string {
  if (factor < 1.1) return 'above';
  return factor > 100 ? 'more than 100 times' : `at least ${Math.floor(factor * 10) / 10} times`;
}
