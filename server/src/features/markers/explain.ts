import { closest } from 'fastest-levenshtein';
import { allMarkers } from '../../catalog/index.js';
import { matching } from '../matching.js';
import { describeMarker } from './describe.js';
import { slotAt, type Slot } from './slot.js';

/** People paste markers with or without the `//`, the `+` and the arguments. */
function nameIn(pasted: string): Slot | undefined {
  return slotAt({ text: `+${pasted.trim().replace(/^(\/\/)?\s*\+?/, '')}`, offset: 0 }, 0);
}

/** The hover of a marker, less what depends on its place. */
export function explainMarker(pasted: string): string | undefined {
  const definition = nameIn(pasted)?.definition;
  return definition && describeMarker(definition);
}

/** The marker, with its `+`, or the one among some other topics, that the text most likely stands for. */
export function nearestTopic(pasted: string, others: readonly string[]): string {
  const name = nameIn(pasted)?.word.text ?? pasted;
  const topics = [...allMarkers.map((definition) => definition.name), ...others];
  const matches = matching(
    topics.map((label) => ({ label })),
    name,
  );
  const nearest = matches[0]?.label ?? closest(name, topics);
  return others.includes(nearest) ? nearest : `+${nearest}`;
}
