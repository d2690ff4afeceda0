import { amountOf, type Amount } from './amount.js';
import { largestSizeOf } from './sizes.js';
import { elementOf, fieldOf, fieldsOf, type CelType } from './types.js';

/**
 * The way from `self` to a value, by which the API server finds its size. Two oddities of that make rules pass or fail,
 * and are imitated: it never looks at the first step, so a path that starts elsewhere is followed from `self`; and it
 * appends to Go slices without copying, so a later path can overwrite an earlier one.
 */
export interface Path {
  readonly steps: string[];
  readonly length: number;
}

export const [ELEMENT, KEY, INDEX] = ['@element', '@key', '@index'];

export function stepsOf({ steps, length }: Path): string[] {
  return steps.slice(0, length);
}

export function extended(path: Path | undefined, step: string): Path {
  if (!path) return { steps: [step], length: 1 };
  const isFull = Number.isInteger(Math.log2(path.length));
  const steps = isFull ? stepsOf(path) : path.steps;
  steps[path.length] = step;
  return { steps, length: path.length + 1 };
}

/** Undefined where the steps lead nowhere. */
export function sizeAt(self: CelType, steps: readonly string[]): Amount | undefined {
  let reached: CelType | undefined = self;
  for (const step of steps.slice(1)) {
    if (!reached) break;
    const kind: string = reached.kind;
    if (kind === 'unknown' || (reached.schema?.members?.complete === false && !fieldOf(reached, step)))
      return amountOf(0);
    if (step === KEY) reached = kind === 'map' ? { kind: 'string' } : undefined;
    else if (step === ELEMENT) reached = kind === 'list' || kind === 'map' ? elementOf(reached) : undefined;
    // A reserved word that is not escaped is a field to the type checker, but not here.
    else reached = fieldsOf(reached).has(step) ? fieldOf(reached, step) : undefined;
  }
  return reached && largestSizeOf(reached);
}
