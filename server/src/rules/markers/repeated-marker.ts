import { isKind } from '../../api/kind-types.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { stringsIn } from '../../api/type-markers.js';
import { withoutMarker } from '../../refactor/comment-edits.js';
import { inWords, type Fix } from '../rule.js';
import { markerRule, siblingsOf, type MarkerFinding } from './marker-rule.js';

const RESOURCE = 'kubebuilder:resource';
/** Each resource marker sets these, whether it names them or not. */
const ALWAYS_SET = ['scope', 'shortName', 'categories'];

export const repeatedMarker = markerRule(
  'repeated-marker',
  'A marker or an argument is given twice, and only one of the two counts.',
  (marker, markers) => {
    const { definition } = marker;
    if (definition?.grammar !== 'controller-gen' || !counts(marker)) return undefined;
    const owner = marker.attachment.controllerGen;
    if (marker.name === RESOURCE && !(owner?.target === 'type' && isKind(owner.node))) return undefined;
    if (definition.repeatable) return repeatedArgument(marker, markers);
    const earlier = siblingsOf(marker, markers).findLast(
      (other) => other.definition === definition && other.start < marker.start && counts(other),
    );
    const finding = earlier && repeatOf(earlier, marker, markers);
    const related = earlier && [{ file: markers.file, span: earlier, message: 'The earlier marker.' }];
    return finding ? { ...finding, related } : repeatedArgument(marker, markers);
  },
);

function counts({ ignored, errors, attachment }: Marker): boolean {
  return !ignored && errors.length === 0 && attachment.controllerGen !== undefined;
}

function repeatOf(earlier: Marker, marker: Marker, markers: FileMarkers): MarkerFinding | undefined {
  if (earlier.text === marker.text) {
    // openapi-gen does not see the group above a doc comment, so the copy in the doc comment stays.
    const edit = withoutMarker(markers.file, earlier);
    const fix = edit && { title: 'Remove the first of the two', edits: [edit], safe: true };
    return { severity: 'info', message: `+${marker.name} is already on this declaration. Remove one of the two.`, fix };
  }
  if (marker.name !== RESOURCE) {
    const winner = marker.definition?.generators.includes('crd')
      ? 'this one replaces the earlier one'
      : 'only the earlier one counts';
    return { severity: 'warning', message: `+${marker.name} is given twice, and ${winner}. Keep one of the two.` };
  }
  const lost = [...earlier.args.keys()].flatMap((name) => {
    if (!ALWAYS_SET.includes(name) && !marker.args.has(name)) return [];
    const kept = [
      ...stringsIn(marker, name).map(({ value }) => value),
      ...(marker.args.has(name) ? [] : ['Namespaced']),
    ];
    const gone = stringsIn(earlier, name).filter(({ value }) => !kept.includes(value));
    return gone.length > 0 ? [`${name} ${gone.map(({ value }) => value).join(', ')}`] : [];
  });
  if (lost.length === 0) return undefined;
  return {
    severity: 'warning',
    message: `A second +${RESOURCE} does not add to the first but overwrites it, so the CRD loses ${inWords(lost)}. Put all the arguments in one marker.`,
    fix: merging(earlier, marker, markers),
  };
}

function merging(earlier: Marker, marker: Marker, { file }: FileMarkers): Fix | undefined {
  if (marker.written.some(({ name }) => earlier.args.has(name))) return undefined;
  const [first, second] = [earlier, marker].map(({ text }) => text.slice(RESOURCE.length + 2));
  const merged = `+${RESOURCE}:${[first, second].filter(Boolean).join(',')}`;
  const removal = withoutMarker(file, marker);
  const title = 'Merge the two markers';
  if (!removal || /;$|\s(\/\/|#)/.test(`${second} ${first}`)) return undefined;
  if (earlier.attachment.group !== marker.attachment.group)
    return { title, edits: [{ file, span: earlier, newText: merged }, removal] };
  return { title, edits: [{ ...removal, newText: removal.newText.replace(earlier.text, () => merged) }] };
}

function repeatedArgument({ written, args }: Marker, { file }: FileMarkers): MarkerFinding | undefined {
  const textOf = ({ value }: (typeof written)[number]): string => file.text.slice(value.start, value.end);
  const lost = written.find((argument) => textOf(argument) !== textOf(args.get(argument.name) ?? argument));
  return (
    lost && {
      span: { start: lost.nameSpan.start, end: lost.value.end },
      severity: 'warning',
      message: `"${lost.name}" is given again later in this marker, so this value is dropped. Give it once.`,
    }
  );
}
