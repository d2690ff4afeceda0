import { finished } from '../../base/steps.js';
import type { ChangeSet } from '../../edit/change-set.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { isStatusPart, type Layer } from '../../layers/layer.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import { isMarkedDoNotEdit } from '../../workspace/do-not-edit.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { fillGapsOfAll, findKind, type FillRequest, type KindAddress } from './fill.js';
import { formattedChanges } from './plan.js';

/** Layers that a finding says a Kind is missing from. */
export interface Lack {
  readonly address: KindAddress;
  readonly layers: readonly Layer[];
}

export interface Repair {
  readonly changes: ChangeSet;
  /** For each request. */
  readonly written: readonly (readonly Layer[])[];
}

export function titleOf({ address, layers }: Lack): string {
  return layers.some(isStatusPart)
    ? `Add the /status plumbing of ${address.name}`
    : `Add ${address.name} to: ${layers[0]?.title}`;
}

/** What the quick fix of one finding writes. Where the rest of /status is there, it calls on the layer's part of it. */
export function requestFor(snapshot: Snapshot, { address, layers }: Lack): FillRequest {
  const found = findKind(snapshot, address);
  const checklist = found?.kind.type.status ? found.registry.checklistOf(found.kind) : [];
  const parts = checklist.filter(({ layer }) => isStatusPart(layer));
  const all = parts.some(({ gap }) => gap) ? layers : [...layers, ...parts.map(({ layer }) => layer)];
  return { address, layers: all, once: all.length === 1 && !all[0]?.takesRounds };
}

/** Undefined where nothing can be written with certainty. */
export function repair(snapshot: Snapshot, request: FillRequest, gofmt: Gofmt): Repair | undefined {
  return repairAll(snapshot, [request], gofmt);
}

/** As `repair`, for several Kinds at once. */
export function repairAll(snapshot: Snapshot, requests: readonly FillRequest[], gofmt: Gofmt): Repair | undefined {
  const guarded = requests.map((request) => ({
    ...request,
    mayChange(path: string): boolean {
      const file = snapshot.file(path);
      return !(file && isMarkedDoNotEdit(file)) && request.mayChange?.(path) !== false;
    },
  }));
  const all = finished(fillGapsOfAll(snapshot, guarded));
  const filled = all.find(({ written }) => written.size > 0);
  if (!filled) return undefined;
  try {
    const order = all.flatMap(({ written }) => [...written.values()].flatMap((paths) => [...paths]).sort());
    const changes = formattedChanges(snapshot, filled.snapshot, gofmt, order);
    return { changes, written: all.map(({ written }) => [...written.keys()]) };
  } catch (error) {
    if (error instanceof PlanRefusal) return undefined;
    throw error;
  }
}
