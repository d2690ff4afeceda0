import { posix } from 'node:path';
import type { MarkerDefinition } from '../../catalog/types.js';
import { markersIn, readerOf, type FileMarkers, type Marker } from '../../api/markers.js';
import { kindTypesIn } from '../../api/kind-types.js';
import { hasGenclient } from '../../api/type-markers.js';
import type { Project } from '../../go/project.js';
import { isPlainGroup, neighbourOf } from '../../refactor/comment-edits.js';
import type { Finding, Rule } from '../rule.js';
import { isProse, isRead, markerRule, type MarkerFinding } from './marker-rule.js';
import { joiningBelow, outOfDocComment, typeBelow } from './moves.js';
import { mapFindings } from '../units.js';

const LOST = 'so generators ignore it without an error';
const SPARE = {
  severity: 'info',
  message: 'This copy of the marker is attached to nothing. Remove it.',
  fix: undefined,
} as const;

const FOR_SCRIPT = {
  severity: 'hint',
  message:
    'client-gen does not read this +genclient. It only lets kube_codegen.sh, which searches for the text, find the package.',
  fix: undefined,
} as const;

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
      isForPackage && target === 'type' ? 'Put a blank line between it and the doc comment.' : `Move it to ${places}.`;
    const isValidation = definition.generators.includes('validation-gen') && !definition.targets.includes('package');
    const outcome =
      isValidation && target !== 'package' ? 'so it checks nothing, and validation-gen stops on it' : LOST;
    return {
      severity: 'warning',
      message: `+${definition.name} is read on ${places}, not on a ${target}, ${outcome}. ${advice}`,
      fix: target === 'type' ? outOfDocComment(marker, markers) : undefined,
    };
  },
);

const detachedInFile = markerRule(
  'detached-marker',
  'A marker is in a comment that the generators attach to nothing.',
  (marker, markers) => {
    const definition = lostDefinition(marker);
    if (!definition || targetOf(marker, markers)) return undefined;
    if (isInBrokenCode(marker, markers) || isOnDisabledCode(marker, markers)) return undefined;
    if (isNoteOnPlainField(marker, markers)) return undefined;
    if (typeBelow(marker, markers).some(({ text }) => text === marker.text)) return SPARE;
    return { severity: 'warning', ...explanation(marker, definition, markers) };
  },
);

export const detachedMarker: Rule = {
  ...detachedInFile,
  check: mapFindings(detachedInFile.check, (finding, { project }) => {
    if (isAlsoInDocGo(finding, project)) return { ...finding, ...SPARE };
    return isForScript(finding, project) ? { ...finding, ...FOR_SCRIPT } : finding;
  }),
};

/** The definition of a marker that nothing reads because of where it stands. */
function lostDefinition(marker: Marker): MarkerDefinition | undefined {
  const { definition, attachment, ignored } = marker;
  if (!definition || /^(legacy|calico-lsp)$/.test(definition.grammar) || definition.alsoOn) return undefined;
  if (isProse(marker)) return undefined;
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

/** `Name string // +optional` in a struct that no generator is given is a note to the reader. */
function isNoteOnPlainField({ attachment: { group }, name }: Marker, { file }: FileMarkers): boolean {
  return group.trailing && !name.includes(':') && !file.go.sectionAt(group.start)?.text.includes('json:"');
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
      message: `controller-gen does not read block comments, so it ignores ${name}. Use a // comment.`,
    };
  if (definition.targets.includes('package') && typeBelow(marker, markers).length === 0) {
    if (readerOf(definition) === 'gengo')
      return {
        message: `${definition.generators[0]} reads a package's tags from doc.go only, so it ignores ${name}. Move it there.`,
      };
    return {
      message: `${name} is read only from a separate comment between declarations, not from a doc comment or a body, ${LOST}. Move it above the declaration and its doc comment, with a blank line after it.`,
      slip: `the comment group at ${group.start}`,
      fix: outOfDocComment(marker, markers),
    };
  }
  if (isDoc || !neighbourOf(file, group, 1))
    return {
      message: `${name} is attached to no ${definition.targets.join(' or ')}, ${LOST}. Move it directly above one.`,
    };
  return {
    message: `${name} is too far above the declaration, ${LOST}. Remove the blank line below its comment group.`,
    slip: `the comment group at ${group.start}`,
    fix: joiningBelow(marker, markers),
  };
}

function isAlsoInDocGo({ file, span }: Finding, project: Project): boolean {
  const doc = project.snapshot.file(posix.join(file.directory, 'doc.go'));
  const text = file.text.slice(span.start, span.end);
  return (
    doc !== undefined &&
    doc !== file &&
    markersIn(doc).all.some(
      (marker) => marker.text === text && isRead(marker) && marker.attachment.gengo?.target === 'package',
    )
  );
}

/** kube_codegen.sh finds packages by searching for +genclient, and some projects keep a file just for that. */
function isForScript({ file, span }: Finding, project: Project): boolean {
  if (file.text.slice(span.start, span.end) !== '+genclient' || file.go.types.length > 0) return false;
  return kindTypesIn(project.packageOf(file)).some(hasGenclient);
}
