import { markerNamed } from '../../catalog/index.js';
import type { MarkerDefinition } from '../../catalog/types.js';
import { isBeyondCatalogue } from '../../api/generator-profile.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { markerRule, rewriting, type MarkerFinding } from './marker-rule.js';
import { CLOSED_PREFIX, meantName } from './meant-name.js';
import { trailingTextOf } from './trailing-comment.js';

export const unknownMarker = markerRule(
  'unknown-marker',
  'No generator knows a marker of this name.',
  (marker, markers) => {
    if (marker.definition || trailingTextOf(marker)) return undefined;
    const isFatal = marker.errors.length > 0;
    const severity = isFatal ? 'error' : 'warning';
    const outcome = isFatal ? 'client-gen stops at it' : 'generators ignore it without an error';

    const separator = marker.resembles && wrongSeparator(marker, marker.resembles, markers);
    if (separator) return { ...separator, severity, message: `${separator.message}, so ${outcome}.` };
    // With a space in it, the name is the start of a sentence.
    if (/\s/.test(marker.name.trimEnd())) return undefined;

    const name = marker.name.replace(/\(.*|[\s:]+$/, '');
    const meant = meantName(name);
    const isCatalogued = !isBeyondCatalogue(markers.profile);
    if (!meant?.isCertain && !isFatal && !(isCatalogued && (meant ?? CLOSED_PREFIX.test(name)))) return undefined;
    const start = marker.start + 1;
    const replacement = meant && { start, end: start + meant.length, text: meant.name };
    const advice = meant
      ? `Did you mean +${meant.name}?`
      : 'Remove it or, if a generator of your own reads it, list it under "markers" in .calico-lsp.yaml.';
    return {
      span: { start: marker.start, end: start + (meant?.length ?? name.length) },
      severity,
      meant: meant && markerNamed(meant.name),
      message: `There is no marker +${name.slice(0, meant?.length)}, so ${outcome}. ${advice}`,
      fix:
        meant?.isCertain && replacement
          ? rewriting(marker, markers, `Change to +${meant.name}`, replacement)
          : undefined,
    };
  },
);

/** A known name, with its value or arguments set off by the wrong sign, as in `Minimum:1` or `Minimum =1`. */
function wrongSeparator(
  marker: Marker,
  { name, arguments: { kind } }: MarkerDefinition,
  markers: FileMarkers,
): Pick<MarkerFinding, 'message' | 'fix'> | undefined {
  const rest = marker.text.slice(name.length + 1);
  const pattern = { flag: /^[.,;:]$/, value: /^(?:\s+=\s*|:\s*|\s+)(?=\S+$|["`])/, named: /^[\s,]+(?=\w+=)/ }[kind];
  const written = pattern.exec(rest)?.[0];
  if (!written) return undefined;
  const text = { flag: '', value: '=', named: ':' }[kind];
  const start = marker.end - rest.length;
  const title = text ? `Write "${text}" after the name` : `Remove "${written}"`;
  const fix = rewriting(marker, markers, title, { start, end: start + written.length, text });
  // Without a prefix it may be prose that a line break left at the start of a line.
  if (!name.includes(':') && (!fix || kind === 'flag' || written === ' ')) return undefined;
  if (!fix && written === ':' && kind === 'value') return undefined;
  const message = `+${name} must be followed directly by ${text ? `"${text}"` : 'the end of the line'}. This is read as another name`;
  return { message, fix };
}
