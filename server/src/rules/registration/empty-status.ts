import { isClosed, schemasOf } from '../../api/schema/index.js';
import { statusMarker } from '../../layers/common/status-marker.js';
import { statusWritesIn } from '../../layers/common/status-writes.js';
import type { Kind } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';

/** A status without fields, as Kubebuilder scaffolds it, for which neither a marker nor any code asks for /status. */
export function hasPlaceholderStatus(kind: Kind, registry: Registry): boolean {
  if (registry.has(statusMarker, kind)) return false;
  const schema = schemasOf(registry.project).ofType(kind.type).properties?.get('status')?.schema;
  return !!schema && isClosed(schema) && schema.properties?.size === 0 && !statusWritesIn(registry)(kind).toSubresource;
}
