import type {
  ArgumentDefinition,
  ArgumentsDefinition,
  ArgumentType,
  MarkerDefinition,
  MarkerTarget,
  ValueDefinition,
} from './types.js';

export const PACKAGE: readonly MarkerTarget[] = ['package'];
export const TYPE: readonly MarkerTarget[] = ['type'];
export const FIELD: readonly MarkerTarget[] = ['field'];
export const TYPE_OR_FIELD: readonly MarkerTarget[] = ['type', 'field'];
export const PACKAGE_OR_TYPE: readonly MarkerTarget[] = ['package', 'type'];
export const ANYWHERE: readonly MarkerTarget[] = ['package', 'type', 'field'];

/** The first release with today's marker grammar. */
export const FIRST_CONTROLLER_GEN = 'v0.2.0';

type Shared = Pick<MarkerDefinition, 'generators' | 'grammar' | 'targets'> & Partial<MarkerDefinition>;
export type Entry = Pick<MarkerDefinition, 'name' | 'summary'> & Partial<MarkerDefinition>;

/** Completes entries that have much in common. Unless it says otherwise, an entry is a flag and its own example. */
export function define(shared: Shared, entries: readonly Entry[]): MarkerDefinition[] {
  return entries.map((entry) => ({
    arguments: { kind: 'flag', named: [] },
    repeatable: false,
    example: `+${entry.name}`,
    ...(shared.grammar === 'controller-gen' && { since: FIRST_CONTROLLER_GEN }),
    ...shared,
    ...entry,
  }));
}

export function value(
  type: ArgumentType,
  doc: string,
  more: Partial<ValueDefinition> = {},
  ...others: ArgumentDefinition[]
): ArgumentsDefinition {
  return { kind: 'value', value: { type, optional: false, doc, ...more }, named: others };
}

export function named(...definitions: ArgumentDefinition[]): ArgumentsDefinition {
  return { kind: 'named', named: definitions };
}

type More = Partial<ArgumentDefinition>;

export function required(name: string, type: ArgumentType, doc: string, more: More = {}): ArgumentDefinition {
  return { name, type, doc, optional: false, ...more };
}

export function optional(name: string, type: ArgumentType, doc: string, more: More = {}): ArgumentDefinition {
  return { name, type, doc, optional: true, ...more };
}
