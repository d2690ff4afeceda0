import { PlanRefusal } from '../edit/refusal.js';
import { apiVersionOf, countOf, layerSummary } from '../features/checklist.js';
import { kindAround } from '../features/kind-at.js';
import { kindsNamed, searchKinds, unresolvedKind } from '../features/symbols.js';
import { indexOf, type KindEntry } from '../layers/index.js';
import { isGeneratedLayer, type LayerStatus } from '../layers/layer.js';
import { nameLocation } from '../go/package.js';
import type { Scope } from '../api/type-markers.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

export interface LayerInfo extends Pick<LayerStatus, 'area' | 'status' | 'reason'> {
  readonly id: string;
  readonly title: string;
  readonly step: LayerStatus['layer']['step'];
  readonly isGenerated: boolean;
  /** What to do about a missing layer, or why none is needed. */
  readonly note?: string;
  /** The place to change, if the layer is missing. */
  readonly gap?: Location;
  readonly sites: readonly Location[];
}

/** One version of a Kind. */
export interface KindInfo {
  readonly name: string;
  readonly group: string;
  readonly version: string;
  readonly apiVersion: string;
  readonly scope: Scope;
  readonly plural: string;
  readonly shortNames: readonly string[];
  /** The count of its layers, in words. */
  readonly summary: string;
  readonly isComplete: boolean;
  readonly declaration: Location;
  readonly layers: readonly LayerInfo[];
}

/** All Kinds, or those that one file declares. */
export function kindsIn(snapshot: Snapshot, file?: SourceFile): KindInfo[] {
  const { entries } = indexOf(snapshot);
  return entries.filter(({ kind }) => !file || kind.type.file === file).map(infoOf);
}

/** The Kind whose declaration or registration holds the offset. */
export function kindAtOffset(snapshot: Snapshot, file: SourceFile, offset: number): KindInfo | undefined {
  const entry = kindAround(indexOf(snapshot), file, offset)?.entry;
  return entry && infoOf(entry);
}

/** The Kinds that `Name`, `Name.group` or `Name.version.group` may stand for. */
export function kindsCalled(snapshot: Snapshot, name: string): KindInfo[] {
  return kindsNamed(indexOf(snapshot).entries, name).map(infoOf);
}

/** Refuses a name that does not stand for exactly one Kind. */
export function checkKindName(snapshots: readonly Snapshot[], name: string): void {
  const entries = snapshots.flatMap((snapshot) => indexOf(snapshot).entries);
  const problem = unresolvedKind(entries, name);
  if (problem) throw new PlanRefusal(problem);
}

/** Every version of the one Kind that a name stands for. */
export function versionsOf(snapshot: Snapshot, name: string): [KindInfo, ...KindInfo[]] {
  checkKindName([snapshot], name);
  return kindsCalled(snapshot, name) as [KindInfo, ...KindInfo[]];
}

/** By fuzzy name, plural or short name, best first, each with the owner of its snapshot. */
export function findKinds<Owner>(snapshots: ReadonlyMap<Owner, Snapshot>, query: string): [Owner, KindInfo][] {
  const owners = new Map(
    [...snapshots].flatMap(([owner, snapshot]) => indexOf(snapshot).entries.map((entry) => [entry, owner] as const)),
  );
  return searchKinds([...owners.keys()], query).map((entry) => [owners.get(entry) as Owner, infoOf(entry)]);
}

/** For the service's other files, as is `infoOf`. */
export function entryOf(snapshot: Snapshot, { name, group, version, declaration }: KindInfo): KindEntry {
  const entry = indexOf(snapshot).entries.find(
    ({ kind }) =>
      kind.name === name &&
      kind.group === group &&
      kind.version === version &&
      kind.type.file.path === declaration.file.path,
  );
  if (!entry) throw new PlanRefusal(`${name} is no longer declared in ${declaration.file.path}.`);
  return entry;
}

export function infoOf(entry: KindEntry): KindInfo {
  const { kind, scope, plural, shortNames, checklist } = entry;
  return {
    name: kind.name,
    group: kind.group,
    version: kind.version,
    apiVersion: apiVersionOf(entry),
    scope,
    plural,
    shortNames,
    summary: layerSummary(entry),
    isComplete: countOf(checklist, 'missing') === 0,
    declaration: nameLocation(kind.type),
    layers: checklist.map(({ layer, area, status, reason, gap, sites }) => ({
      id: layer.id,
      title: layer.title,
      step: layer.step,
      isGenerated: isGeneratedLayer(layer),
      area,
      status,
      reason,
      note: gap?.remedy ?? reason,
      gap: gap?.at,
      sites,
    })),
  };
}
