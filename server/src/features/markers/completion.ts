import { allMarkers, NEWEST_CONTROLLER_GEN } from '../../catalog/index.js';
import { spanOf } from '../../syntax/markers/source.js';
import { touches } from '../../syntax/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Completion, Suggestion } from '../assistance.js';
import { matching } from '../matching.js';
import { markerLineAt } from './at.js';
import { describeBriefly, describeValue } from './describe.js';
import { slotAt, type Slot } from './slot.js';
import { argumentInsertion, closedSetOf, markerInsertion } from './snippets.js';
import { argumentsAt, placeholderOf } from './usage.js';

export function markerCompletion(file: SourceFile, offset: number): Completion | undefined {
  const line = markerLineAt(file, offset);
  const slot = line && !line.comment.trailing ? slotAt(line.source, offset) : undefined;
  if (!slot || !touches(spanOf(slot.word), offset)) return undefined;
  const typed = slot.word.text.slice(0, offset - slot.word.offset);
  return { span: spanOf(slot.word), suggestions: matching(candidatesFor(slot), typed) };
}

function candidatesFor(slot: Slot): Suggestion[] {
  if (slot.kind === 'name') {
    return allMarkers
      .filter(({ grammar }) => grammar !== 'legacy')
      .map((definition) => ({
        label: definition.name,
        kind: 'marker',
        documentation: describeBriefly(definition),
        ...(!slot.continues && markerInsertion(definition, NEWEST_CONTROLLER_GEN)),
      }));
  }
  if (slot.kind === 'argument') {
    return [...argumentsAt(slot.definition, NEWEST_CONTROLLER_GEN).keys()]
      .filter(({ name }) => !slot.others.some((other) => other.name.text === name))
      .map((argument) => ({
        label: argument.name,
        kind: 'argument',
        detail: placeholderOf(slot.definition, argument),
        documentation: describeValue(argument),
        ...(!slot.continues && argumentInsertion(slot.definition, argument)),
      }));
  }
  return (closedSetOf(slot.takes) ?? slot.takes.suggestions ?? [])
    .filter((value) => value && !slot.otherItems.includes(value))
    .map((label) => ({ label, kind: 'value' }));
}
