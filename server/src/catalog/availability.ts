import type { ArgumentShape, ValueShape } from '../syntax/markers/types.js';
import { isAtLeast } from '../syntax/markers/versions.js';
import { memoizeRecent, memoizeWeakly } from '../base/memoize.js';
import type { ArgumentDefinition, Generator, MarkerDefinition, MarkerTarget } from './types.js';

const CONTROLLER_GEN_PARTS: readonly Generator[] = ['crd', 'object', 'rbac', 'webhook', 'applyconfiguration'];

export function isControllerGen(generator: Generator): boolean {
  return CONTROLLER_GEN_PARTS.includes(generator);
}

/** The controller-gen release from which the marker is read on the target. */
export function sinceOn(definition: MarkerDefinition, target?: MarkerTarget): string | undefined {
  return (target && definition.targetSince?.[target]) ?? definition.since;
}

/** Why the marker's main generator would skip it there, if it would. With no target, any will do. */
export function whyIgnored(
  definition: MarkerDefinition,
  target: MarkerTarget | undefined,
  controllerGen: string,
): 'wrong-target' | 'too-new' | undefined {
  if (target && !definition.targets.includes(target)) return 'wrong-target';
  const since = sinceOn(definition, target);
  return since && !isAtLeast(controllerGen, since) ? 'too-new' : undefined;
}

/** What a controller-gen marker takes in one release. */
export function shapeAt(definition: MarkerDefinition, controllerGen: string): ArgumentShape {
  return shapesOf(definition)(controllerGen);
}

const shapesOf = memoizeWeakly((definition: MarkerDefinition) =>
  memoizeRecent((controllerGen: string) => shapeIn(definition, controllerGen)),
);

function shapeIn(definition: MarkerDefinition, controllerGen: string): ArgumentShape {
  const has = (since: string | undefined): boolean => !since || isAtLeast(controllerGen, since);
  const shapeOf = (argument: Omit<ArgumentDefinition, 'name'>): ValueShape => ({
    type: argument.type,
    optional: argument.optional ? has(argument.optionalSince) : !has(argument.requiredSince),
    ...(argument.wholeTextSince &&
      has(argument.wholeTextSince) && { whole: definition.gengo ? 'text-before-hash' : 'text' }),
  });
  const { value, named } = definition.arguments;
  return {
    value: value && shapeOf(value),
    named: named.map((argument) => ({
      ...shapeOf(argument),
      name: argument.name,
      absentUntil: has(argument.since) ? undefined : argument.since,
    })),
  };
}
