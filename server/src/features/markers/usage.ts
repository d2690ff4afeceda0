import { shapeAt } from '../../catalog/availability.js';
import type { ArgumentDefinition, ArgumentType, MarkerDefinition, ValueDefinition } from '../../catalog/types.js';
import type { Span } from '../../base/span.js';
import { takesParentheses } from './slot.js';

/** How a marker is written, on one line, and where in that line each of its parts is. */
export interface Usage {
  readonly label: string;
  readonly parts: readonly { readonly takes: ValueDefinition; readonly span: Span }[];
}

const LONGEST_CHOICE = 40;

const TYPE_NAMES: Record<ArgumentType, string> = {
  string: 'string',
  integer: 'integer',
  number: 'number',
  boolean: 'true|false',
  any: 'value',
  'string-list': 'string',
  'any-list': 'value',
  raw: 'text',
  json: 'JSON',
  tag: '+tag',
};

/** The named arguments that a release has, each optional or not as it was then. */
export function argumentsAt(definition: MarkerDefinition, controllerGen: string): Map<ArgumentDefinition, boolean> {
  const shapes = shapeAt(definition, controllerGen).named;
  return new Map(
    definition.arguments.named.flatMap((argument, index) => {
      const shape = shapes[index];
      return shape && !shape.absentUntil ? [[argument, shape.optional] as const] : [];
    }),
  );
}

export function placeholderOf({ grammar }: MarkerDefinition, { type, values, holds }: ValueDefinition): string {
  const choice = values?.join('|');
  const one = `<${choice && choice.length <= LONGEST_CHOICE ? choice : (holds ?? TYPE_NAMES[type])}>`;
  return type.endsWith('-list') ? `${one}${grammar === 'controller-gen' ? ';' : ','}…` : one;
}

/** What comes before an argument's value. */
export function labelOf(definition: MarkerDefinition, { name }: ArgumentDefinition): string {
  return name && name + (takesParentheses(definition) ? ': ' : '=');
}

/** Lays out the given arguments as the marker's grammar has them. `write` is given all the text before each. */
export function spell(
  definition: MarkerDefinition,
  named: readonly ArgumentDefinition[],
  write: (takes: ValueDefinition, label: string, before: string) => string,
): string {
  const { value } = definition.arguments;
  let text = definition.name;
  const add = (separator: string, takes: ValueDefinition, label = ''): void => {
    text += separator + write(takes, label, text + separator);
  };
  const addNamed = (first: string, separator: string): void =>
    named.forEach((argument, index) => add(index === 0 ? first : separator, argument, labelOf(definition, argument)));

  if (takesParentheses(definition) && named.length > 0) {
    addNamed('(', ', ');
    text += ')';
  }
  if (value) add('=', value);
  if (!takesParentheses(definition)) addNamed(value ? ',' : ':', ',');
  return text;
}

export function usageOf(definition: MarkerDefinition, controllerGen: string): Usage {
  const isOptional: ReadonlyMap<ValueDefinition, boolean> = argumentsAt(definition, controllerGen);
  const named = definition.arguments.named.filter((argument) => isOptional.has(argument));
  const parts: Usage['parts'][number][] = [];
  const label = spell(definition, named, (takes, name, before) => {
    const part = name + placeholderOf(definition, takes);
    const shown = (isOptional.get(takes) ?? takes.optional) ? `[${part}]` : part;
    parts.push({ takes, span: { start: before.length + 1, end: before.length + 1 + shown.length } });
    return shown;
  });
  return { label: `+${label}`, parts };
}
