import { isControllerGen } from '../../catalog/availability.js';
import { readMarker } from '../../catalog/read.js';
import { isAtLeast } from '../../syntax/markers/versions.js';
import { isBeyondCatalogue } from '../../api/generator-profile.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { isRead, markerRule, rewriting } from './marker-rule.js';
import { trailingTextOf } from './trailing-comment.js';

/** With the newest, these span the changes to the grammar and to the markers' arguments that are still in use. */
const OLDER_RELEASES = ['v0.9.0', 'v0.14.0', 'v0.18.0', 'v0.21.0'];

export const markerSyntax = markerRule(
  'marker-syntax',
  "A marker's arguments stop its generator.",
  (marker, markers) => {
    const [error] = marker.errors;
    const isRefused = error?.reason === 'refused' && marker.definition?.refusedOn !== undefined;
    if (!error || !(isRead(marker) || isRefused) || trailingTextOf(marker) || !failsForCertain(marker, markers))
      return undefined;
    const mayBeNew = error.reason === 'unknown-argument' && marker.readBy.some(isControllerGen);
    if (mayBeNew && isBeyondCatalogue(markers.profile)) return undefined;
    const { replacement } = error;
    const generator = isRefused || marker.readBy.some(isControllerGen) ? 'controller-gen' : marker.readBy[0];
    const outcome =
      /\bstops\b/.test(error.message) || generator === 'calico-lsp' ? '' : ` ${generator} stops with an error.`;
    const title = replacement?.text ? `Change to ${replacement.text}` : 'Remove this text';
    return {
      span: error.end > error.start ? { start: error.start, end: error.end } : undefined,
      severity: generator === 'calico-lsp' || mayBeTooNew(marker, markers) ? 'warning' : 'error',
      message: error.message + outcome,
      fix: replacement && rewriting(marker, markers, title, replacement),
    };
  },
);

/** Where the release is only assumed, the marker must be of no use in any release. */
function failsForCertain({ text, definition, attachment }: Marker, { profile, file }: FileMarkers): boolean {
  if (profile.known || definition?.grammar !== 'controller-gen') return true;
  // A name that gengo reads too is no sign that controller-gen is run at all.
  const releases = definition.gengo && !file.includes('+kubebuilder:') ? ['v0.0.0'] : OLDER_RELEASES;
  return releases.every((controllerGen) => {
    const { errors, readBy } = readMarker(text, 0, { target: attachment.controllerGen?.target, controllerGen });
    return errors.length > 0 || readBy.length === 0;
  });
}

/** An older release would skip the marker instead of stopping at it. */
function mayBeTooNew({ definition }: Marker, { profile }: FileMarkers): boolean {
  return !profile.known && definition?.since !== undefined && isAtLeast(definition.since, 'v0.19.0');
}
