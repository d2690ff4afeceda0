import { isControllerGen } from '../../catalog/availability.js';
import { FIRST_CONTROLLER_GEN } from '../../catalog/define.js';
import { NEWEST_CONTROLLER_GEN } from '../../catalog/index.js';
import type { ArgumentDefinition, Generator, MarkerDefinition, ValueDefinition } from '../../catalog/types.js';
import { inWords } from '../../rules/rule.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { bullets, code, codeBlock, paragraphs } from '../markdown.js';
import { labelOf, placeholderOf, usageOf } from './usage.js';

export function generatorNames(generators: readonly Generator[], controllerGen = 'controller-gen'): string {
  const parts = generators.filter(isControllerGen);
  const others = generators.filter((generator) => !isControllerGen(generator));
  return inWords([...(parts.length > 0 ? [`${controllerGen} (${parts.join(', ')})`] : []), ...others]);
}

export function targetNames({ targets, alsoOn }: MarkerDefinition): string {
  const places = [...targets, ...(alsoOn ? [alsoOn] : [])].map((target) => `a ${target}`);
  return inWords(places, 'or');
}

/** What a value or an argument is for, and what it may be. */
export function describeValue(takes: ValueDefinition | ArgumentDefinition): string {
  const choices = (values: readonly string[]): string =>
    inWords(
      values.map((value) => code(value || '""')),
      'or',
    );
  return [
    takes.doc,
    takes.values && `${takes.type.endsWith('-list') ? 'Any' : 'One'} of ${choices(takes.values)}.`,
    takes.suggestions && `Usually ${choices(takes.suggestions)}.`,
    'since' in takes && takes.since && `Since controller-gen ${takes.since}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeArgument(definition: MarkerDefinition, argument: ArgumentDefinition): string {
  const usage = code(labelOf(definition, argument) + placeholderOf(definition, argument));
  return `${usage} (${argument.optional ? 'optional' : 'required'}): ${describeValue(argument)}`;
}

/** What holds wherever the marker is written. */
function generalFacts(definition: MarkerDefinition): string {
  const { generators, since, crd, grammar } = definition;
  if (grammar === 'legacy' || grammar === 'calico-lsp') return '';
  const arrival = since && since !== FIRST_CONTROLLER_GEN ? ` controller-gen has it since ${since}.` : '';
  const effect = crd ? ` Sets ${code(crd)} in the CRD.` : '';
  return `Read by ${generatorNames(generators)} on ${targetNames(definition)}.${arrival}${effect}`;
}

interface Details {
  /** About the argument or value in question. It comes first, in place of the list of all arguments. */
  readonly focus?: string;
  /** What the marker does where it stands, in place of what it does in general. */
  readonly here?: string;
  readonly controllerGen?: string;
}

export function describeMarker(definition: MarkerDefinition, details: Details = {}): string {
  const { focus, here = generalFacts(definition), controllerGen = NEWEST_CONTROLLER_GEN } = details;
  const { summary, example, trap, replacedBy, arguments: takes } = definition;
  const { label } = usageOf(definition, controllerGen);
  const parts = [
    takes.value && `Value: ${describeValue(takes.value)}`,
    ...takes.named.map((argument) => describeArgument(definition, argument)),
  ];
  return paragraphs(
    focus,
    focus ? `${code(`+${definition.name}`)}: ${summary}` : paragraphs(codeBlock(label, 'text'), summary),
    replacedBy && !summary.includes(replacedBy) && `Use ${code(`+${replacedBy}`)} instead.`,
    !focus && (takes.named.length > 0 ? bullets(parts) : parts[0]),
    here,
    definition.grammar !== 'legacy' && example !== label && `**Example:** ${code(`// ${example}`)}`,
    trap && `**Watch out:** ${trap}`,
  );
}

/** For a list of suggestions, which has one of these for each marker. */
export const describeBriefly = memoizeWeakly(({ summary, example, trap }: MarkerDefinition): string =>
  paragraphs(summary, code(`// ${example}`), trap),
);
