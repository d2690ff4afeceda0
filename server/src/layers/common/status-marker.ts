import { typeMarkers } from '../../api/type-markers.js';
import { nameLocation } from '../../go/package.js';
import { whenAbsent, type Exemption, type Layer } from '../layer.js';
import type { Registry } from '../registry.js';
import { statusWritesIn } from './status-writes.js';

export const STATUS_MARKER = 'kubebuilder:subresource:status';

export const hasNoStatus: Exemption<Registry> = ({ type }) =>
  (type.origin ?? type).status ? undefined : 'It has no Status field.';

/** Adding the subresource would make the API server drop the status that such code writes. */
const writesStatusWithObject: Exemption<Registry> = (kind, registry) => {
  if (registry.has(statusMarker, kind)) return undefined;
  const writesOf = statusWritesIn(registry);
  const { plain, toSubresource } = writesOf(kind);
  if (toSubresource) return undefined;
  if (plain) return `${plain.path} writes its status with a plain Update or Patch.`;
  if (typeMarkers(kind.type, 'gengo', 'genclient:noStatus').length > 0) return 'It is marked +genclient:noStatus.';
  const siblings = registry.kinds.filter(({ group, type }) => group === kind.group && type.status);
  if (siblings.some((each) => registry.has(statusMarker, each))) return undefined;
  const model = siblings.find((each) => writesOf(each).plain && !writesOf(each).toSubresource);
  return (
    model && `No Kind of its group has it, and the status of ${model.name} is written with a plain Update or Patch.`
  );
};

export const statusMarker: Layer<Registry> = {
  id: 'status-marker',
  title: 'Status subresource marker',
  readsTypes: true,
  find: (registry) =>
    registry.kinds.flatMap((kind) =>
      typeMarkers(kind.type, 'controllerGen', STATUS_MARKER).map((span) => ({ kind, file: kind.type.file, span })),
    ),
  scaffold: (writer) => writer.addMarker(writer.kind.type, STATUS_MARKER),
  required: {
    code: 'status-plumbing',
    severity: 'warning',
    exemptions: [
      hasNoStatus,
      (kind, registry) => (registry.yieldsCrd(kind) ? undefined : 'No CRD is generated from its type.'),
      writesStatusWithObject,
    ],
    home: (kind) => nameLocation(kind.type),
    gap: whenAbsent(() => ({
      problem: `has no +${STATUS_MARKER} marker`,
      effect: 'its CRD has no /status endpoint',
      remedy: `Add +${STATUS_MARKER} to the type.`,
    })),
  },
};
