import type { StringValue } from '../../catalog/types.js';
import type { Marker } from '../../api/markers.js';
import { compilePattern } from '../../api/patterns.js';
import { markerRule, rewriting } from './marker-rule.js';
import { stringsGivenTo } from './marker-value.js';

interface Misreading {
  readonly problem: string;
  readonly meant: string;
}

export function patternOf(marker: Marker): StringValue | undefined {
  return marker.definition?.arguments.value?.holds === 'regexp' ? stringsGivenTo(marker)[0]?.item : undefined;
}

export const invalidPattern = markerRule('invalid-pattern', "Go's regexp package refuses a pattern.", (marker) => {
  const pattern = patternOf(marker);
  const error = pattern && compilePattern(pattern.value).error;
  if (!pattern || !error || misreadingOf(pattern)) return undefined;
  const lookaround = /`\(\?<?[=!]/.test(error);
  const problem = lookaround ? 'it has no lookahead or lookbehind' : error.replaceAll('`', '"');
  return {
    span: pattern,
    severity: 'error',
    message: `Go's regexp refuses this pattern (${problem}), so the API server rejects the CRD. Write it in RE2 syntax, or as a CEL rule.`,
  };
});

export const patternQuoting = markerRule(
  'pattern-quoting',
  "A pattern's quotes or backslashes change what it matches.",
  (marker, markers) => {
    const pattern = patternOf(marker);
    const misreading = pattern && misreadingOf(pattern);
    if (!pattern || !misreading) return undefined;
    const text = misreading.meant.includes('`') ? JSON.stringify(misreading.meant) : `\`${misreading.meant}\``;
    return {
      span: pattern,
      severity: compilePattern(pattern.value).error ? 'error' : 'warning',
      message: `${misreading.problem}, so the API server rejects values that the pattern is meant to allow. Write ${text}.`,
      fix: rewriting(marker, markers, `Change to ${text}`, { start: pattern.start, end: pattern.end, text }),
    };
  },
);

function misreadingOf(pattern: StringValue): Misreading | undefined {
  const misreading = keptQuotes(pattern) ?? doubledBackslashes(pattern) ?? backspace(pattern);
  return misreading && compilePattern(misreading.meant).test ? misreading : undefined;
}

function keptQuotes({ value, quoting }: StringValue): Misreading | undefined {
  const [, quote, inner = ''] = /^(['"`/])(.+)\1$/.exec(value) ?? [];
  // An anchor inside the quotes can never match, which shows that they were not meant as text.
  const isDelimiter = /^\^|[^\\]\$$/.test(inner) || (quote === "'" && quoting === 'bare');
  if (!quote || !isDelimiter) return undefined;
  return { problem: `The ${quote} at each end is part of the pattern`, meant: inner };
}

/** A pattern that was copied from a quoted string: all its backslashes are doubled, and at least one plainly by mistake. */
function doubledBackslashes({ value }: StringValue): Misreading | undefined {
  const halved = value.replaceAll('\\\\', '\\');
  const mistake = /\\\\(?:\.(?![*+|)])|[dswDSW](?![a-zA-Z]))/.exec(value)?.[0];
  const isLiteralBackslash =
    /\\(?:[^\p{P}\p{S}dswDSWbpntr]|\])/u.test(halved.replaceAll('\\\\', '')) && !halved.includes('\\[');
  if (!mistake || value.replaceAll('\\\\', '').includes('\\') || isLiteralBackslash) return undefined;
  return {
    problem: `${mistake} matches a backslash and then ${mistake.endsWith('.') ? 'any character' : `the letter ${mistake.slice(2)}`}`,
    meant: halved,
  };
}

function backspace({ value, raw, quoting }: StringValue): Misreading | undefined {
  if (quoting !== 'quoted' || !value.includes('\b') || !raw.includes('\\b') || /[\n\r\t]/.test(value)) return undefined;
  return {
    problem: 'Between double quotes \\b is a backspace, not a word boundary',
    meant: value.replaceAll('\b', '\\b'),
  };
}
