import { closest } from 'fastest-levenshtein';
import type { MarkerValue, StringValue, ValueDefinition } from '../../catalog/types.js';
import { isKind } from '../../api/kind-types.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { compilePattern } from '../../api/patterns.js';
import { isRead, markerRule, rewriting, type MarkerFinding } from './marker-rule.js';
import { slipOf } from './nearest.js';
import { trailingTextOf } from './trailing-comment.js';

/** The API server checks none of these either, but they describe a field for other tools, and are meant to. */
const DESCRIPTIVE_FORMAT = /^(u?int\d*|int-or-string|binary|quantity|decimal)$/;

export interface GivenString {
  /** The argument's name, or the last part of the marker's. */
  readonly label: string;
  readonly definition: ValueDefinition;
  readonly item: StringValue;
}

/** Each string in a marker that is read as its author laid it out. */
export function stringsGivenTo(marker: Marker): GivenString[] {
  const shape = marker.definition?.arguments;
  if (!shape || shape.kind === 'flag' || !isRead(marker) || marker.errors.length > 0 || trailingTextOf(marker))
    return [];
  const strings = (label: string, definition?: ValueDefinition, value?: MarkerValue): GivenString[] =>
    (value?.type === 'list' ? value.items : [value]).flatMap((item) =>
      definition && item?.type === 'string' ? [{ label, definition, item }] : [],
    );
  return [
    ...strings(marker.name.slice(marker.name.lastIndexOf(':') + 1), shape.value, marker.value),
    ...shape.named.flatMap((argument) => strings(argument.name, argument, marker.args.get(argument.name)?.value)),
  ];
}

export const markerValue = markerRule(
  'marker-value',
  'A marker parses, but its value is not one that works.',
  (marker, markers) => {
    const given = stringsGivenTo(marker);
    const quoted = singleQuotes(given, marker, markers);
    return quoted ?? given.flatMap((each) => strayValue(each, marker, markers) ?? malformed(each, marker) ?? []);
  },
);

function singleQuotes(given: readonly GivenString[], marker: Marker, markers: FileMarkers): MarkerFinding | undefined {
  const quoted = given
    .filter(({ definition, item }) => !definition.holds && item.quoting === 'bare' && /^'[^'"\\]*'$/.test(item.raw))
    .map(({ item }) => item)
    .sort((a, b) => a.start - b.start);
  const [first, last] = [quoted[0], quoted.at(-1)];
  if (!first || !last) return undefined;
  const span = { start: first.start, end: last.end };
  const isQuote = (offset: number): boolean => quoted.some(({ start, end }) => offset === start || offset === end - 1);
  const text = markers.file.text
    .slice(span.start, span.end)
    .replace(/'/g, (_, index: number) => (isQuote(span.start + index) ? '"' : "'"));
  return {
    span,
    severity: 'warning',
    message: `Single quotes do not quote in a marker, so they become part of the value ${first.raw}. Use double quotes.`,
    fix: rewriting(marker, markers, 'Use double quotes', { ...span, text }),
  };
}

function strayValue(
  { label, definition, item }: GivenString,
  marker: Marker,
  markers: FileMarkers,
): MarkerFinding | undefined {
  const { values, suggestions, anyCase } = definition;
  const span = { start: item.start, end: item.end };
  const changeTo = (word: string | undefined): MarkerFinding['fix'] =>
    word ? rewriting(marker, markers, `Change to ${word}`, { ...span, text: word }) : undefined;

  if (item.quoting === 'bare' && item.raw.startsWith(';') && definition.type.endsWith('-list')) {
    const message = `After two semicolons, the second becomes part of the next item, "${item.value}". Remove one.`;
    return { span, severity: 'warning', message, fix: changeTo(item.raw.replace(/^;+/, '')) };
  }
  if (marker.name === 'kubebuilder:rbac' && label === 'verbs') {
    const verb = slipOf(item.value, suggestions ?? []);
    const message = `"${item.value}" is not the verb ${verb}, so the role does not grant that. Write ${verb}.`;
    return verb && verb !== item.value ? { span, severity: 'warning', message, fix: changeTo(verb) } : undefined;
  }

  // The API server ignores the dashes in the name of a format.
  const key = (text: string): string =>
    anyCase ? text.toLowerCase() : label === 'Format' ? text.replaceAll('-', '') : text;
  if (!values || item.value === '' || values.some((value) => key(value) === key(item.value))) return undefined;
  const fix = changeTo(slipOf(item.value, values));
  if (label === 'Format')
    return DESCRIPTIVE_FORMAT.test(item.value)
      ? undefined
      : { span, fix, ...strayFormat(item, values, marker, markers) };
  const isFatal = marker.definition?.grammar === 'controller-gen' && !marker.ignored;
  const outcome = isFatal ? 'no valid manifest comes of it' : `${marker.readBy[0]} does not do what it says`;
  return {
    span,
    severity: isFatal ? 'error' : 'warning',
    message: `"${item.value}" is not a value of ${label}, so ${outcome}. Use one of ${values.filter(Boolean).join(', ')}.`,
    fix,
  };
}

function malformed({ label, definition: { form }, item }: GivenString, marker: Marker): MarkerFinding | undefined {
  const owner = marker.attachment.controllerGen;
  const isIdle = marker.ignored ?? (owner?.target === 'type' && !isKind(owner.node));
  // A placeholder is filled in after the generator has run.
  if (!form || isIdle || form.pattern.test(item.value) || /^$|\$[({]|\{\{/.test(item.value)) return undefined;
  const outcome = form.isRefused ? 'the API server refuses the manifest' : 'the rule matches nothing';
  return {
    span: { start: item.start, end: item.end },
    severity: form.isRefused ? 'error' : 'warning',
    message: `"${item.value}" does not have the form of ${label}, so ${outcome}. Write ${form.words}.`,
  };
}

function strayFormat(
  { value }: StringValue,
  formats: readonly string[],
  marker: Marker,
  markers: FileMarkers,
): MarkerFinding {
  const problem = `The API server knows no format "${value}", so it validates nothing.`;
  if (!/[\^$[\\*+]/.test(value))
    return {
      severity: 'warning',
      message: `${problem} The nearest is ${closest(value.toLowerCase(), formats)}; or use a Pattern.`,
    };
  const { end } = marker.nameSpan;
  const replacement = { start: end - 'Format'.length, end, text: 'Pattern' };
  return {
    severity: 'warning',
    message: `${problem} A regular expression belongs in Pattern.`,
    fix: compilePattern(value).test && rewriting(marker, markers, 'Change Format to Pattern', replacement),
  };
}
