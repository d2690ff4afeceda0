import type { KindEntry } from '../layers/index.js';
import type { LayerStatus } from '../layers/layer.js';
import { counted } from '../base/counted.js';
import { groupBy } from '../base/group-by.js';

export function apiVersionOf({ kind }: KindEntry): string {
  return [kind.group, kind.version].filter(Boolean).join('/');
}

export function countOf(checklist: readonly LayerStatus[], status: LayerStatus['status']): number {
  return checklist.filter((each) => each.status === status).length;
}

/** "41 layers", or "39 of 41 layers, 2 missing". */
export function layerSummary({ checklist }: KindEntry): string {
  const [present, missing] = [countOf(checklist, 'present'), countOf(checklist, 'missing')];
  return missing > 0 ? `${present} of ${present + missing} layers, ${missing} missing` : counted(present, 'layer');
}

export function byArea(checklist: readonly LayerStatus[]): Map<string, LayerStatus[]> {
  return groupBy(checklist, (each) => each.area);
}
