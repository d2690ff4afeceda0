import { posix } from 'node:path';
import { markerNamed } from '../../catalog/index.js';
import type { MarkerDefinition } from '../../catalog/types.js';
import { markersIn, readerOf, type FileMarkers, type Marker } from '../../model/markers.js';
import type { Project } from '../../model/project.js';
import { groupAs, isPlainGroup, linesAbove, linesLeftIn, neighbourOf } from '../../refactor/comment-edits.js';
import type { Fix } from '../rule.js';
import { isProse, isRead, markerRule, type MarkerFinding } from './marker-rule.js';

const LOST = 'so it is skipped in silence';

export const wrongTarget = markerRule(
  'wrong-target',
  'A marker is on a kind of declaration where no generator reads it.',
  (marker, markers) => {
    const definition = lostDefinition(marker);
    const target = definition && targetOf(marker, markers);
    if (!definition || !target) return undefined;
    if (marker.text === `+versionName=${markers.file.go.packageClause?.name}`) {
      const message = '+versionName is read on the package only, but the package has this name anyway. Remove it.';
      return { severity: 'info', message };
    }
    const places = definition.targets.map((each) => (each === 'package' ? 'the package' : `a ${each}`)).join(' or ');
    const isForPackage = definition.targets.includes('package') && definition.grammar === 'controller-gen';
    const advice =
      isForPackage && target === 'type'
        ? 'Set it off from the doc comment with a blank line.'
        : `Move it to ${places}.`;
    return {
      severity: 'warning',
      message: `+${definition.name} is read on ${places}, not on a ${target}, ${LOST}. ${advice}`,
      fix: target === 'type' ? outOfDocComment(marker, markers) : undefined,
    };
  },
);

export const detachedMarker = markerRule(
  'detached-marker',
  'A marker is in a comment that the generators attach to nothing.',
  (marker, markers, project) => {
    const definition = lostDefinition(marker);
    if (
      !definition ||
      targetOf(marker, markers) ||
      isInBrokenCode(marker, markers) ||
      isOnDisabledCode(marker, markers)
    )
      return undefined;
    const below = typeBelow(marker, markers);
    const isSpare = [...below, ...packageTagsBeside(definition, markers, project)].some(
      ({ text }) => text === marker.text,
    );
    if (isSpare)
      return { severity: 'info', message: `This copy of +${definition.name} is attached to nothing. Remove it.` };
    return { severity: 'warning', ...explanation(marker, definition, markers) };
  },
);

/** The definition of a marker that nothing reads because of where it stands. */
function lostDefinition(marker: Marker): MarkerDefinition | undefined {
  const { definition, attachment, ignored } = marker;
  if (!definition || /^(legacy|calico-lsp)$/.test(definition.grammar) || definition.alsoOn) return undefined;
  if (isProse(marker)) return undefined;
  // validation-gen is young, and where it reads its tags changes between releases.
  if (definition.generators.includes('validation-gen')) return undefined;
  if (attachment.group.trailing && !attachment.controllerGen) return definition;
  // gengo reads a package's tags from doc.go only, which `attachment.gengo` has taken into account.
  const isLost = !isRead(marker) || (ignored === 'wrong-target' && !attachment.gengo);
  return isLost && ignored !== 'too-new' && marker.errors.every(({ reason }) => reason !== 'refused')
    ? definition
    : undefined;
}

/** Until the code parses, there is no telling what a comment belongs to. */
function isInBrokenCode({ start }: Marker, { file }: FileMarkers): boolean {
  const section = file.go.sections.find(({ end }) => end >= start);
  return file.go.unclosed !== undefined || section?.parsed.error !== undefined;
}

/** A declaration that was commented out keeps its markers, as Kubernetes' tombstones do. */
function isOnDisabledCode({ attachment: { group }, end }: Marker, { file }: FileMarkers): boolean {
  const next = neighbourOf(file, group, 1);
  const below = file.text.slice(end, next && !next.declarations.controllerGen[0] ? next.group.end : group.end);
  return /^\s*\/\/\s*(?:type \w+ (?:struct|string|int|\[)|func [(\w].*\{|\w+ .*`\w+:")/m.test(below);
}

/** What the marker is plainly written on. A comment that stands free is the package's only for want of anything else. */
function targetOf({ attachment, definition, ignored, start }: Marker, { file }: FileMarkers): string | undefined {
  if (ignored !== 'wrong-target' || attachment.group.trailing) return undefined;
  const target = attachment[readerOf(definition)]?.target;
  return target === 'package' && start > (file.go.packageClause?.start ?? 0) ? undefined : target;
}

function explanation(
  marker: Marker,
  definition: MarkerDefinition,
  markers: FileMarkers,
): Omit<MarkerFinding, 'severity'> {
  const { group, isDoc } = marker.attachment;
  const { file } = markers;
  const name = `+${definition.name}`;
  if (group.trailing)
    return {
      message: `${name} is at the end of a line of code, where it does not apply to that line. Move it above the declaration.`,
    };
  if (!isPlainGroup(file, group) && !file.text.slice(0, marker.start).trimEnd().endsWith('//'))
    return {
      message: `controller-gen does not read block comments, so ${name} is skipped in silence. Use a // comment.`,
    };
  if (definition.targets.includes('package') && typeBelow(marker, markers).length === 0) {
    if (readerOf(definition) === 'gengo')
      return {
        message: `${definition.generators[0]} reads a package's tags from doc.go only, so ${name} is skipped in silence. Move it there.`,
      };
    return {
      message: `${name} is read from comments that stand free between declarations, not from a doc comment or a body, ${LOST}. Move it above the declaration and its doc comment, with a blank line after it.`,
      fix: outOfDocComment(marker, markers),
    };
  }
  if (isDoc || !neighbourOf(file, group, 1))
    return {
      message: `${name} is attached to no ${definition.targets.join(' or ')}, ${LOST}. Move it directly above one.`,
    };
  return {
    message: `${name} is too far above the declaration, ${LOST}. Remove the blank line below its comment group.`,
    fix: joiningBelow(marker, markers),
  };
}

/** The markers of the type that follows the marker's group with nothing but comments between. */
function typeBelow({ attachment }: Marker, markers: FileMarkers): readonly Marker[] {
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

function packageTagsBeside(definition: MarkerDefinition, { file }: FileMarkers, project: Project): readonly Marker[] {
  const doc = definition.targets.includes('package') && project.snapshot.file(posix.join(file.directory, 'doc.go'));
  return doc && doc !== file ? markersIn(doc).all : [];
}

/** Joins a group to the one below it, unless the two may be alternatives. */
function joiningBelow(marker: Marker, markers: FileMarkers): Fix | undefined {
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
function outOfDocComment(marker: Marker, markers: FileMarkers): Fix | undefined {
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
