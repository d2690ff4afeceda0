import { nameLocation } from '../../model/package.js';
import { typeMarkers } from '../../model/type-markers.js';
import { whenAbsent, type Excuse, type Layer } from '../layer.js';
import type { Registry } from '../registry.js';

export const STATUS_MARKER = 'kubebuilder:subresource:status';

export const hasNoStatus: Excuse<Registry> = ({ type }) =>
  (type.origin ?? type).status ? undefined : 'It has no Status field.';

export const statusMarker: Layer = {
  id: 'status-marker',
  title: 'Status subresource marker',
  readsTypes: true,
  find: (registry) =>
    registry.kinds.flatMap((kind) =>
      typeMarkers(kind.type, 'controllerGen', STATUS_MARKER).map((span) => ({ kind, file: kind.type.file, span })),
    ),
  scaffold: (scribe) => scribe.addMarker(scribe.kind.type, STATUS_MARKER),
  required: {
    code: 'status-plumbing',
    severity: 'warning',
    excuses: [
      hasNoStatus,
      (kind, registry) => (registry.yieldsCrd(kind) ? undefined : 'No CRD is generated from its type.'),
    ],
    home: (kind) => nameLocation(kind.type),
    gap: whenAbsent(() => ({
      problem: `has no +${STATUS_MARKER} marker`,
      effect: 'its CRD has no /status endpoint',
      remedy: `Add +${STATUS_MARKER} to the type.`,
    })),
  },
};
