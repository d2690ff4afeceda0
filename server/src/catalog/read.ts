import { parseControllerGenArguments } from '../syntax/markers/controller-gen.js';
import { newTagName, parseNewTag, type NewTag } from '../syntax/markers/gengo-new.js';
import { parseOldTag } from '../syntax/markers/gengo-old.js';
import { errorAt, spanOf } from '../syntax/markers/source.js';
import type { Source } from '../syntax/markers/types.js';
import { isControllerGen, shapeAt, whyIgnored } from './availability.js';
import { parseTagArguments, unknownTagErrors } from './gengo-arguments.js';
import { markerNamed, NEWEST_CONTROLLER_GEN } from './index.js';
import { isFiledUnder, isForeign, longestNameAtStart, lookUp, lookUpShortened } from './lookup.js';
import type { Generator, MarkerDefinition, MarkerTarget, ParsedMarker } from './types.js';

export interface ReadOptions {
  /** Without one, the marker is read as if it were in the right place. */
  readonly target?: MarkerTarget;
  /** The pinned release, such as `v0.18.0`. */
  readonly controllerGen: string;
}

interface Reading {
  readonly tag: NewTag;
  readonly ignored?: ParsedMarker['ignored'];
  readonly readBy: readonly Generator[];
}

/** Far beyond real tags, and far below what would exhaust the stack. */
const MAX_NESTING = 32;

/** Reads a comment's trimmed text, which starts with the `+` that is at `offset` in the file. */
export function readMarker(text: string, offset: number, options: ReadOptions): ParsedMarker {
  const marker = { text, offset };
  const definition = lookUp(text);
  if (!definition) return unknownMarker(marker);
  const parsed = assemble(marker, definition, readKnown(marker, definition, options), 0);
  const takenFor = parsed.readBy.some(isControllerGen) ? undefined : readShortened(marker, options);
  return takenFor ? { ...parsed, takenFor } : parsed;
}

function readShortened(marker: Source, options: ReadOptions): ParsedMarker | undefined {
  const definition = lookUpShortened(marker.text);
  if (!definition || whyIgnored(definition, options.target, options.controllerGen)) return undefined;
  return assemble(marker, definition, readKnown(marker, definition, options), 0);
}

function readKnown(marker: Source, definition: MarkerDefinition, options: ReadOptions): Reading {
  const { target, controllerGen } = options;
  const { grammar, gengo, generators, name } = definition;
  const unavailable = whyIgnored(definition, target, controllerGen);
  if (grammar !== 'controller-gen') {
    const tag = parseTagArguments(marker, definition, grammar);
    return { tag, ignored: unavailable, readBy: unavailable ? [] : generators };
  }
  const ignored = unavailable ?? (isFiledUnder(name, marker.text, grammar) ? undefined : 'trailing-text');
  const gengoFiles = gengo && isFiledUnder(name, marker.text, gengo.grammar);
  const gengoReads = gengoFiles && (!target || gengo.targets.includes(target));
  const readBy = generators.filter((generator) => (isControllerGen(generator) ? !ignored : gengoReads));
  if (isRefused(marker, definition, options)) {
    const error = errorAt(spanOf(marker), 'refused', `controller-gen stops when this marker is on a ${target}.`);
    return { tag: { written: [], errors: [error] }, ignored, readBy };
  }
  if (ignored && gengoFiles) return { tag: parseTagArguments(marker, definition, gengo.grammar), ignored, readBy };
  const version = ignored === 'too-new' ? NEWEST_CONTROLLER_GEN : controllerGen;
  return { tag: parseControllerGenArguments(marker, shapeAt(definition, version), version), ignored, readBy };
}

function isRefused(marker: Source, definition: MarkerDefinition, { target, controllerGen }: ReadOptions): boolean {
  if (!target || definition.refusedOn !== target) return false;
  return (
    !whyIgnored(definition, undefined, controllerGen) && isFiledUnder(definition.name, marker.text, 'controller-gen')
  );
}

function assemble(marker: Source, definition: MarkerDefinition, reading: Reading, depth: number): ParsedMarker {
  const { value, written, reference, errors, nested: nestedText } = reading.tag;
  const nested = nestedText && depth < MAX_NESTING ? readNested(nestedText, depth + 1) : undefined;
  const { start, end } = spanOf(marker);
  return {
    start,
    end,
    text: marker.text,
    name: definition.name,
    nameSpan: spanOf({ text: definition.name, offset: marker.offset + 1 }),
    definition,
    ignored: reading.ignored,
    readBy: reading.readBy,
    value,
    args: new Map(written.map((argument) => [argument.name, argument])),
    written,
    reference,
    nested,
    errors: nested ? [...errors, ...nested.errors] : errors,
  };
}

/** Only validation-gen looks inside another tag, and the outer tag decides what the inner one applies to. */
function readNested(marker: Source, depth: number): ParsedMarker {
  const definition = markerNamed(newTagName(marker.text));
  if (!definition?.generators.includes('validation-gen')) {
    return { ...unknownMarker(marker), errors: parseNewTag(marker, 'typed').errors };
  }
  const tag = parseTagArguments(marker, definition, 'gengo-typed');
  return assemble(marker, definition, { tag, readBy: ['validation-gen'] }, depth);
}

function unknownMarker(marker: Source): ParsedMarker {
  const { name } = parseOldTag(marker);
  const foreign = isForeign(marker.text);
  return {
    ...spanOf(marker),
    text: marker.text,
    name: name.text,
    nameSpan: spanOf(name),
    definition: undefined,
    readBy: [],
    resembles: foreign ? undefined : longestNameAtStart(marker.text),
    foreign,
    args: new Map(),
    written: [],
    errors: unknownTagErrors(marker),
  };
}
