import type { Index } from '../../layers/index.js';
import { servedIn } from '../../layers/served.js';
import { manifestsOf, type Manifest } from '../../api/manifests.js';
import type { Json, Schema } from '../../api/schema/index.js';
import { touches } from '../../base/span.js';
import { valueOf } from '../../syntax/yaml-values.js';
import { documentSpans, parseYaml, scalarAt } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { completionFrom, type Completion, type Suggestion } from '../assistance.js';
import { fieldSuggestion, propertiesOf } from '../markers/fields.js';
import { headerSuggestions } from './header.js';
import { placeIn, type ResourcePlace } from './place.js';
import { blockSnippet, valueSnippet } from './snippets.js';

const BEFORE_KEY = /^\s*(?:- +)*$|[{[,]\s*$/;
const LONGEST_LINE = 2000;

/** The fields and values that the Go type allows at a cursor in a custom resource. */
export function resourceCompletion(index: Index, file: SourceFile, offset: number): Completion | undefined {
  const { text } = file;
  const document = documentSpans(text).findLast((span) => touches(span, offset));
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  if (!document || line.length > LONGEST_LINE || /(^|\s)#/.test(line)) return undefined;
  const source = text.slice(document.start, document.end);
  if (/^kind: CustomResourceDefinition/m.test(source)) return undefined;

  const typed = /[\w./-]*$/.exec(line)?.[0] ?? '';
  const rest = /^[\w./-]*/.exec(text.slice(offset, offset + LONGEST_LINE))?.[0] ?? '';
  const [start, end] = [offset - typed.length, offset + rest.length];
  const before = line.slice(0, line.length - typed.length);
  if (before.endsWith(':')) return undefined;
  const lacksColon = BEFORE_KEY.test(before) && text[end] !== ':';
  const word = { text: typed + rest, offset: start };
  const others = text.slice(document.start, start) + text.slice(end, document.end);
  const header = headerSuggestions(index, { source: others, before, typed, lacksColon });
  if (header.length > 0) return completionFrom({ word, suggestions: header }, offset);
  if (!servedIn(index).some(({ group }) => source.includes(group))) return undefined;

  // A word and a colon are put in, so that what is half typed parses as what it is going to be.
  const filler = lacksColon ? 'x: ' : 'x';
  const repaired = text.slice(0, start) + filler + text.slice(end, document.end);
  const manifests = parseYaml(repaired, { start: document.start, end: repaired.length }).documents.flatMap((each) =>
    manifestsOf(each),
  );

  const place = placeIn(index, manifests, file.directory, start);
  const endsLine = /^[ \t]*(?:[\r\n]|$)/.test(text.slice(end, end + LONGEST_LINE));
  const suggestions = place ? suggestionsAt(place, { before, lacksColon, endsLine }) : kindsAt(index, manifests, start);
  return completionFrom({ word, suggestions }, offset);
}

interface Line {
  /** Up to the word at the cursor. */
  readonly before: string;
  readonly lacksColon: boolean;
  readonly endsLine: boolean;
}

function suggestionsAt({ schema, keyOf }: ResourcePlace, line: Line): Suggestion[] {
  const isQuoted = /["']$/.test(line.before);
  if (!keyOf || !schema.properties) return valuesOf(schema).map((value) => valueSuggestion(value, schema, isQuoted));
  return propertiesOf(schema)
    .filter(({ name }) => !keyOf.entries.some(({ key }) => key.value === name))
    .sort((a, b) => Number(b.required) - Number(a.required))
    .map((property) => ({ ...fieldSuggestion(property), ...keyText(written(property.name), property.schema, line) }));
}

/** A new key goes on to its values, or to an indented line. */
function keyText(key: string, schema: Schema, line: Line): Pick<Suggestion, 'text' | 'snippet'> {
  if (!line.lacksColon) return { text: key };
  if (schema.type === 'object' || schema.type === 'array') {
    const isBlock = line.endsLine && /^[\s-]*$/.test(line.before);
    return { text: `${key}:`, snippet: isBlock ? blockSnippet(key, line.before, schema.type === 'array') : undefined };
  }
  const preset = schema.get('default');
  const values = valuesOf(schema)
    .toSorted((a, b) => Number(b === preset) - Number(a === preset))
    .map((value) => (typeof value === 'string' ? written(value) : JSON.stringify(value)));
  return { text: `${key}: `, snippet: values.length > 1 ? valueSnippet(key, values) : undefined };
}

function valuesOf(schema: Schema): readonly Json[] {
  const preset = schema.get('default');
  return schema.get('enum') ?? (schema.type === 'boolean' ? [true, false] : preset === undefined ? [] : [preset]);
}

function valueSuggestion(value: Json, schema: Schema, isQuoted: boolean): Suggestion {
  const label = typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
  const text = typeof value !== 'string' ? label : isQuoted ? value : written(value);
  return { label, kind: 'value', text, detail: value === schema.get('default') ? 'default' : undefined };
}

/** In quotes where YAML would take it for something else, as it does `Off`. */
function written(value: string): string {
  const isPlain =
    /^\w[\w./-]*$/.test(value) && valueOf({ kind: 'scalar', style: 'plain', value, start: 0, end: 0 }) === value;
  return isPlain ? value : JSON.stringify(value);
}

function kindsAt(index: Index, manifests: readonly Manifest[], offset: number): Suggestion[] {
  const manifest = manifests.find(({ node }) => touches(scalarAt(node, 'kind') ?? { start: -1, end: -1 }, offset));
  return servedIn(index)
    .filter(({ apiVersion }) => apiVersion === manifest?.apiVersion)
    .map(({ kind, entry }) => ({ label: kind, kind: 'value', detail: entry.scope }));
}
