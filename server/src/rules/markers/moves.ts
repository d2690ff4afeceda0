import { markerNamed } from '../../catalog/index.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { groupAs, isPlainGroup, linesAbove, linesLeftIn, neighbourOf } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';

/** The markers of the type that follows the marker's group with nothing but comments between. */
export function typeBelow({ attachment }: Marker, markers: FileMarkers): readonly Marker[] {
  for (
    let next = neighbourOf(markers.file, attachment.group, 1);
    next;
    next = neighbourOf(markers.file, next.group, 1)
  ) {
    const [owner] = next.declarations.controllerGen;
    if (owner) return markers.on(owner.node, 'controllerGen');
  }
  return [];
}

/** Joins a group to the one below it, unless the two may be alternatives. */
export function joiningBelow(marker: Marker, markers: FileMarkers): Fix | undefined {
  const { file } = markers;
  const { group } = marker.attachment;
  const next = neighbourOf(file, group, 1);
  const own = markers.all.filter(({ attachment }) => attachment.group === group);
  const present = typeBelow(marker, markers).filter(({ attachment }) => attachment.group !== group);
  if (next?.gengo?.target !== 'type' || next.isDoc || !isPlainGroup(file, group) || own.length < group.comments.length)
    return undefined;
  const fits = ({ definition, errors }: Marker): boolean =>
    errors.length === 0 &&
    definition?.targets.includes('type') === true &&
    (definition.repeatable
      ? present.every(({ text }) => own.every((each) => each.text !== text))
      : present.every((other) => other.definition !== definition));
  if (!own.every(fits)) return undefined;
  const { end } = groupAs(file, group, []).span;
  const span = { start: end, end: linesAbove(file, next.group.start, []).span.start };
  return { title: 'Join the comment group below', edits: [{ file, span, newText: '' }] };
}

/** Moves the package's markers out of a top-level doc comment, to a group of their own above the declaration's comments. */
export function outOfDocComment(marker: Marker, markers: FileMarkers): Fix | undefined {
  const { file } = markers;
  const { group, isDoc, controllerGen } = marker.attachment;
  const moved = markers.all.filter((each) => each.attachment.group === group && isForPackageOnly(each));
  if (!isDoc || file.go.sectionAt(group.start) || !isPlainGroup(file, group) || !moved.includes(marker))
    return undefined;
  const lines = [...moved.map(({ text }) => `// ${text}`), ''];
  const left = linesLeftIn(file, group, moved);
  // A new group directly above a type's doc comment would cut off the one that is there.
  const detached = controllerGen && neighbourOf(file, group, -1);
  const edits = detached
    ? [linesAbove(file, detached.group.start, lines), groupAs(file, group, left)]
    : [groupAs(file, group, [...lines, ...left])];
  return detached?.group.trailing ? undefined : { title: 'Move out of the doc comment', edits };
}

function isForPackageOnly({ name, errors }: Marker): boolean {
  const definition = markerNamed(name);
  return definition?.grammar === 'controller-gen' && definition.targets.join() === 'package' && errors.length === 0;
}
