import { celCursorAt, type CelFunction, type CelType } from '../../api/cel/index.js';
import { embeds } from '../../api/kind-types.js';
import type { Schema } from '../../api/schema/index.js';
import { ESCAPES, unescapeGo } from '../../syntax/markers/go-literals.js';
import { partOf } from '../../syntax/markers/source.js';
import type { Choices, Suggestion } from '../assistance.js';
import { fieldSuggestion, typeNameOf, upToEndOfWord } from './fields.js';
import { itemsGiven, type ValueSlot } from './slot.js';

const VARIABLES = new Map([
  ['self', 'The value that is being validated.'],
  [
    'oldSelf',
    'The value before an update. A rule that uses it is skipped on creation, unless it has `optionalOldSelf`.',
  ],
]);

/** The fields, variables and functions that may stand at a cursor in a rule. */
export function celChoices({ word, quote, others }: ValueSlot, self: Schema, offset: number): Choices | undefined {
  const written = upToEndOfWord(word, offset);
  const expression = quote === '"' ? written.replace(ESCAPES, (escape) => unescapeGo(escape) ?? escape) : written;
  const cursor = celCursorAt(expression, self, {
    isResource: self.namedTypes.some(({ declaration }) => embeds(declaration, 'ObjectMeta')),
    optionalOldSelf: itemsGiven(others, 'optionalOldSelf').includes('true'),
  });
  if (!cursor) return undefined;
  const name = partOf(word, written.length - cursor.typed.length, written.length);
  const isCalled = word.text.startsWith('(', written.length);
  const suggestions = [
    ...[...cursor.fields].map(([label, property]) => fieldSuggestion(property, label)),
    ...[...cursor.variables].map(([label, type]) => variableSuggestion(label, type)),
    ...cursor.functions.map((each) => functionSuggestion(each, isCalled)),
  ];
  return { word: name, suggestions };
}

function variableSuggestion(label: string, { schema }: CelType): Suggestion {
  const detail = schema?.type === undefined ? undefined : typeNameOf(schema);
  return { label, kind: 'variable', detail, documentation: VARIABLES.get(label) };
}

function functionSuggestion({ name, parameters, summary }: CelFunction, isCalled: boolean): Suggestion {
  const stops = parameters ? parameters.split(', ').map((parameter, index) => `\${${index + 1}:${parameter}}`) : [];
  const insertion = { text: parameters ? `${name}(` : `${name}()`, snippet: `${name}(${stops.join(', ')})` };
  const detail = `${name}(${parameters})`;
  return { label: name, kind: 'function', detail, documentation: summary, ...(!isCalled && insertion) };
}
