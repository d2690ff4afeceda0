import { attachmentsIn, type Attachment } from '../../api/attachment.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { Finding, Rule } from '../rule.js';
import { findingOn, isProse, isRead, forEachMarkedFile, rewriting, siblingsOf } from './marker-rule.js';
import { withWeight } from './weight.js';

/** A name such as `optional` is left out: alone on a line it is as likely the end of a sentence. */
const WITHOUT_PLUS =
  /^(\/\/ ?)(\+ +(?=[a-z])|(?=kubebuilder:|k8s:|genclient\b|(?:list|map|struct|patch|group)[A-Z]\w+=))(.*\S)/;

export const missingPlus: Rule = {
  code: 'missing-plus',
  summary: 'A comment reads like a marker, but does not start with a plus sign.',
  check: forEachMarkedFile((markers, { project }) =>
    findingsIn(markers).map(({ finding, marker }) => withWeight(finding, marker, marker.definition, project)),
  ),
};

const findingsIn = memoizeWeakly((markers: FileMarkers) =>
  attachmentsIn(markers.file.go).flatMap((attachment) =>
    attachment.group.comments.flatMap((comment) => check(comment, attachment, markers) ?? []),
  ),
);

function check(
  comment: Span,
  attachment: Attachment,
  markers: FileMarkers,
): { finding: Finding; marker: Marker } | undefined {
  const [, lead, spacedPlus = '', rest = ''] =
    WITHOUT_PLUS.exec(markers.file.text.slice(comment.start, comment.end)) ?? [];
  if (lead === undefined) return undefined;
  const start = comment.start + lead.length;
  const end = start + spacedPlus.length + rest.length;
  const marker = { ...markers.read(`+${rest}`, start, attachment), start, end };
  if (!isRead(marker) || isProse(marker) || siblingsOf(marker, markers).some(({ text }) => text === marker.text))
    return undefined;
  const problem = spacedPlus ? 'With a space after the "+"' : 'Without a leading "+"';
  const replacement = { start, end: start + spacedPlus.length, text: '+' };
  const finding = findingOn(marker, markers.file, {
    severity: 'warning',
    message: `${problem} this is an ordinary comment, and no generator acts on it. Write +${marker.name}.`,
    fix: rewriting(marker, markers, spacedPlus ? 'Remove the space' : 'Add the "+"', replacement),
  });
  return { finding, marker: { ...marker, readBy: [] } };
}
