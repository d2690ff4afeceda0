import { resolvePath, type Schema } from '../../api/schema/index.js';
import { partOf } from '../../syntax/markers/source.js';
import type { Source } from '../../syntax/markers/types.js';
import type { Choices, Suggestion } from '../assistance.js';
import { fieldSuggestion, propertiesOf, upToEndOfWord } from './fields.js';

const DEEPEST_PATH = 3;
const MOST_PATHS = 300;

/** The fields that may follow a dot in a JSONPath. Before the first dot is typed, whole paths. */
export function pathChoices(path: Source, root: Schema, offset: number): Choices | undefined {
  if (/^\w*$/.test(path.text)) return { word: path, suggestions: wholePaths(root) };
  const text = upToEndOfWord(path, offset);
  const step = resolvePath(root, text).steps.at(-1);
  if (step?.end !== text.length) return undefined;
  const suggestions = propertiesOf(step.within).map((property) => ({
    ...fieldSuggestion(property),
    text: property.name.replaceAll('.', '\\.'),
  }));
  return { word: partOf(path, step.start, step.end), suggestions };
}

/** Shortest first. */
function wholePaths(root: Schema): Suggestion[] {
  const found: Suggestion[] = [];
  const queue = [{ path: '', depth: 1 }];
  for (const { path, depth } of queue) {
    for (const property of propertiesOf(resolvePath(root, path).schema)) {
      if (found.length === MOST_PATHS) return found;
      if (!/^\w+$/.test(property.name)) continue;
      found.push(fieldSuggestion(property, `${path}.${property.name}`));
      if (depth < DEEPEST_PATH) queue.push({ path: `${path}.${property.name}`, depth: depth + 1 });
    }
  }
  return found;
}
