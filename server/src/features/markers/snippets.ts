import type { ArgumentDefinition, MarkerDefinition, ValueDefinition } from '../../catalog/types.js';
import type { Suggestion } from '../assistance.js';
import { argumentsAt, labelOf, spell } from './usage.js';

type Insertion = Required<Pick<Suggestion, 'text' | 'snippet'>>;

/** Stands for the place of a value while the text around it is put together. */
const STOP = '\0';
const MOST_CHOICES = 8;
const PROSE = /^(message|description|warning|url)$/;

export function closedSetOf({ type, values }: ValueDefinition): readonly string[] | undefined {
  return values ?? (type === 'boolean' ? ['true', 'false'] : undefined);
}

/** The quote that such a value is likely to need. */
function quoteFor({ grammar }: MarkerDefinition, takes: ValueDefinition | ArgumentDefinition): string {
  if (takes.holds === 'regexp') return '`';
  if (grammar === 'gengo-typed') return 'name' in takes && takes.type === 'string' ? '"' : '';
  const isProse = 'name' in takes && PROSE.test(takes.name);
  return takes.holds === 'cel' || takes.holds === 'json-path' || isProse ? '"' : '';
}

function stopFor(definition: MarkerDefinition, takes: ValueDefinition): string {
  const quote = quoteFor(definition, takes);
  return `${takes.type === 'tag' ? '+' : ''}${quote}${STOP}${quote}`;
}

/** Plain text leaves the cursor at its end, so it goes only as far as the first value. */
function insertionOf(template: string, values: readonly ValueDefinition[]): Insertion {
  let count = 0;
  const snippet = template.replaceAll(STOP, () => {
    const takes = values[count++];
    const choices = takes && !takes.type.endsWith('-list') ? closedSetOf(takes)?.filter(Boolean) : undefined;
    return choices && choices.length <= MOST_CHOICES ? `\${${count}|${choices.join(',')}|}` : `$${count}`;
  });
  return { snippet, text: template.split(STOP, 1).join('').replace(/["`]$/, '') };
}

/** The arguments that a marker is of little use without: those that it requires, and those that its example shows. */
function usualArguments(definition: MarkerDefinition, controllerGen: string): ArgumentDefinition[] {
  const all = [...argumentsAt(definition, controllerGen)];
  const needsSome = all.some(([, optional]) => !optional);
  const shown = ({ name }: ArgumentDefinition): boolean => new RegExp(`[:,]${name}=`).test(definition.example);
  const usual = all.filter(([argument, optional]) => !optional || shown(argument)).map(([argument]) => argument);
  return needsSome ? usual : usual.slice(0, 1);
}

export function markerInsertion(
  definition: MarkerDefinition,
  controllerGen: string,
  named = usualArguments(definition, controllerGen),
): Insertion {
  const { name, example, isPrefix } = definition;
  if (isPrefix) return insertionOf(example.slice(1, name.length + 2), []);
  if (example === `+${name}`) return insertionOf(name, []);
  // Some tags take arguments under names of the user's choosing.
  if (named.length === 0 && example.startsWith(`+${name}(`)) return insertionOf(`${name}(${STOP})=+${STOP}`, []);
  const values: ValueDefinition[] = [];
  const template = spell(definition, named, (takes, label) => {
    values.push(takes);
    return label + stopFor(definition, takes);
  });
  return insertionOf(template, values);
}

export function argumentInsertion(definition: MarkerDefinition, argument: ArgumentDefinition): Insertion {
  return insertionOf(labelOf(definition, argument) + stopFor(definition, argument), [argument]);
}
