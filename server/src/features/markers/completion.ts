import type { Project } from '../../go/project.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { completionFrom, type Completion, type Suggestion } from '../assistance.js';
import { markerLineAt } from './at.js';
import { describeValue } from './describe.js';
import { markerNames } from './names.js';
import { slotAt, type ArgumentSlot } from './slot.js';
import { argumentInsertion } from './snippets.js';
import { Surroundings } from './surroundings.js';
import { argumentsAt, placeholderOf } from './usage.js';
import { valueChoices } from './values.js';

export function markerCompletion(project: Project, file: SourceFile, offset: number): Completion | undefined {
  const line = markerLineAt(file, offset);
  const slot = line && !line.comment.trailing ? slotAt(line.source, offset) : undefined;
  if (!line || !slot) return undefined;
  const surroundings = new Surroundings(project, file, line);
  if (slot.kind === 'value') return completionFrom(valueChoices(slot, surroundings, offset), offset);
  const suggestions = slot.kind === 'name' ? markerNames(slot, surroundings) : argumentNames(slot, surroundings);
  return completionFrom({ word: slot.word, suggestions }, offset);
}

/** Those not yet given, the required ones first. */
function argumentNames({ definition, others, continues }: ArgumentSlot, { version }: Surroundings): Suggestion[] {
  return [...argumentsAt(definition, version)]
    .filter(([{ name }]) => !others.some((other) => other.name.text === name))
    .sort(([, a], [, b]) => Number(a) - Number(b))
    .map(([argument, optional]) => ({
      label: argument.name,
      kind: 'argument',
      detail: `${placeholderOf(definition, argument)}, ${optional ? 'optional' : 'required'}`,
      documentation: describeValue(argument),
      ...(!continues && argumentInsertion(definition, argument)),
    }));
}
