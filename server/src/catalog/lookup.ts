import { controllerGenNames } from '../syntax/markers/controller-gen.js';
import { newTagName } from '../syntax/markers/gengo-new.js';
import { parseOldTag } from '../syntax/markers/gengo-old.js';
import { markerNamed } from './index.js';
import type { Grammar, MarkerDefinition } from './types.js';

/** Tools whose markers could be taken for a generator's, and conventions that only people read. */
const FOREIGN =
  /^\+(?:build|controllertools|deprecated|featureGate|k8s:deprecated|kubebuilder:(?:scaffold|docs-gen)|oneOf|zeroOrOneOf)(?![\w-])/;

export function isForeign(text: string): boolean {
  return FOREIGN.test(text);
}

/** The definition that the marker's text names, wherever it stands. */
export function lookUp(text: string): MarkerDefinition | undefined {
  const [whole = ''] = controllerGenNames(text);
  return markerNamed(whole) ?? lookUpShortened(text) ?? lookUpByStart(text);
}

/** The controller-gen marker that is named by all but the last segment before the `=`. */
export function lookUpShortened(text: string): MarkerDefinition | undefined {
  const [, shortened = ''] = controllerGenNames(text);
  const definition = markerNamed(shortened);
  return definition?.grammar === 'controller-gen' ? definition : undefined;
}

/** Names that need not reach to the `=`: those of gengo's new reader, and prefixes. */
function lookUpByStart(text: string): MarkerDefinition | undefined {
  const tag = markerNamed(newTagName(text));
  const grammar = tag?.gengo?.grammar ?? tag?.grammar;
  if (grammar === 'gengo-raw' || grammar === 'gengo-typed') return tag;
  const start = longestNameAtStart(text);
  return start?.isPrefix ? start : undefined;
}

/** The marker whose name is followed, in the text, by something other than more of a word. */
export function longestNameAtStart(text: string): MarkerDefinition | undefined {
  const name = newTagName(text);
  for (let end = name.length; end > 0; end--) {
    const definition =
      end === name.length || /[:.]/.test(name.charAt(end)) ? markerNamed(name.slice(0, end)) : undefined;
    if (definition) return definition;
  }
  return undefined;
}

/** Whether a reader of this grammar files the text under the name. */
export function isFiledUnder(name: string, text: string, grammar: Grammar): boolean {
  if (grammar === 'controller-gen') return controllerGenNames(text).includes(name);
  return name === (grammar === 'gengo-old' ? parseOldTag({ text, offset: 0 }).name.text : newTagName(text));
}
