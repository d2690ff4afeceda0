// One layer makes the next one needed, so gaps are filled in rounds, each on the snapshot that the last one left.
import type { Steps } from '../../base/steps.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { indexOf } from '../../layers/index.js';
import { isStatusPart, type Kind, type Layer, type LayerStatus, type Remark } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import { Unwritable, type Shape } from '../../layers/writer.js';
import { INTERNAL_VERSION } from '../../api/kind-types.js';
import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { Round } from './round.js';
import { LayerWriter } from './writer.js';

/** Longer than any chain of layers that wait for each other. */
const MAX_ROUNDS = 12;

/** Finds a Kind in any snapshot. */
export interface KindAddress {
  readonly name: string;
  readonly directory: string;
}

export interface FillRequest {
  readonly address: KindAddress;
  /** The layers to fill, where they have a gap. All, if not given. */
  readonly layers?: readonly Layer[];
  /** Layers to write though nothing requires them. */
  readonly optional?: readonly Layer[];
  /** For a new Kind. A name that is taken is then refused. */
  readonly shape?: Shape;
  /** Saves the time of looking at the result, for one layer that one copy fills. */
  readonly once?: boolean;
  readonly mayChange?: (path: string) => boolean;
  /** For the snapshots that are made, if those of a later request are to build on their results. */
  readonly origin?: object;
}

export interface Filled {
  readonly snapshot: Snapshot;
  /** The paths that were written for each layer. */
  readonly written: ReadonlyMap<Layer, ReadonlySet<string>>;
  /** Why a layer could not be written. */
  readonly failed: ReadonlyMap<Layer, string>;
  /** What a layer that was written still needs from a person. */
  readonly left: ReadonlyMap<Layer, readonly Remark[]>;
}

export function addressOf({ name, type }: Kind): KindAddress {
  return { name, directory: type.package.directory };
}

export function findKind(
  snapshot: Snapshot,
  { name, directory }: KindAddress,
): { registry: Registry; kind: Kind } | undefined {
  return indexOf(snapshot).registries.flatMap((registry) =>
    registry.kinds
      .filter((kind) => kind.name === name && kind.type.package.directory === directory)
      .map((kind) => ({ registry, kind })),
  )[0];
}

/** As `findKind`, with a step for each layer that its checklist will read. */
export function* surveyedKind(snapshot: Snapshot, address: KindAddress): Steps<ReturnType<typeof findKind>> {
  yield projectOf(snapshot);
  yield indexOf(snapshot).registries;
  const found = findKind(snapshot, address);
  for (const layer of found?.registry.layers ?? []) yield found?.registry.sites(layer);
  return found;
}

/** How far one Kind has come. */
interface Progress {
  readonly request: FillRequest;
  readonly failed: Map<Layer, string>;
  readonly written: Map<Layer, Set<string>>;
  readonly left: Map<Layer, Remark[]>;
  readonly attempts: Map<string, number>;
}

/** Writes what a Kind lacks, in memory. A layer that fails is left out whole, and the parts of /status go together. */
export function* fillGaps(first: Snapshot, request: FillRequest): Steps<Filled> {
  return (yield* fillGapsOfAll(first, [request]))[0] as Filled;
}

/** The Kinds share their rounds, and so the work of indexing each snapshot. All the results have the last one. */
export function* fillGapsOfAll(first: Snapshot, requests: readonly FillRequest[]): Steps<Filled[]> {
  const tasks = requests.map((request) => ({ request, failed: new Map<Layer, string>() }));
  for (;;) {
    const all = tasks.map((task): Progress => ({ ...task, written: new Map(), left: new Map(), attempts: new Map() }));
    const before = tasks.map(({ failed }) => failed.size);
    const snapshot = yield* inRounds(first, all);
    const spoilt = all.filter((each, index) => each.failed.size > (before[index] ?? 0) && halfDone(each).length > 0);
    if (spoilt.length === 0) return all.map(({ written, failed, left }) => ({ snapshot, written, failed, left }));
    for (const each of spoilt)
      for (const layer of halfDone(each))
        if (!each.failed.has(layer)) each.failed.set(layer, 'another part of /status cannot be written');
  }
}

function halfDone({ written, failed }: Progress): Layer[] {
  const isStatusBroken = [...failed.keys()].some(isStatusPart);
  return [...written.keys()].filter((layer) => failed.has(layer) || (isStatusBroken && isStatusPart(layer)));
}

function* inRounds(first: Snapshot, all: readonly Progress[]): Steps<Snapshot> {
  // Its own origin keeps these snapshots out of what the workspace remembers.
  const { origin = {}, once } = all[0]?.request ?? {};
  let snapshot = first;
  for (let count = 0; count < (once ? 1 : MAX_ROUNDS * all.length); count++) {
    const round = new Round();
    for (const progress of all) yield* fillRound(first, snapshot, progress, round);
    const { changes } = round;
    if (changes.isEmpty) break;
    snapshot = changes.appliedTo(snapshot, origin);
  }
  return snapshot;
}

function* fillRound(first: Snapshot, snapshot: Snapshot, progress: Progress, round: Round): Steps {
  const { request, failed, written, left, attempts } = progress;
  const found = yield* surveyedKind(snapshot, request.address);
  if (!found) return;
  const { registry } = found;
  for (const { kind, status, asked } of checklistsOf(first, registry, found.kind, request)) {
    const { layer } = status;
    const attempt = `${layer.id} ${kind.version}`;
    if (failed.has(layer) || !isDue(status, asked, registry, attempts.has(attempt))) continue;
    yield;
    try {
      const writer = new LayerWriter(registry, kind, request.shape ?? shapeOf(registry, kind), layer);
      layer.scaffold?.(writer);
      const { paths } = writer.editor.changes;
      if (paths.length === 0 && !status.gap) continue;
      if (paths.length === 0 || (attempts.get(attempt) ?? 0) > 2)
        throw new Unwritable("copying another Kind's entry did not register this one, so add it by hand");
      const barred = paths.find(
        (path) => first.settings.excludes(path) || first.file(path)?.isGenerated || request.mayChange?.(path) === false,
      );
      if (barred) throw new Unwritable(`${barred} is generated, excluded or not among the files to fix`);
      if (!round.admits(kind.name, writer.editor)) continue;
      left.set(layer, writer.left);
      attempts.set(attempt, (attempts.get(attempt) ?? 0) + 1);
      written.set(layer, new Set([...(written.get(layer) ?? []), ...paths]));
    } catch (error) {
      if (!(error instanceof Unwritable || (error instanceof PlanRefusal && !request.shape))) throw error;
      failed.set(layer, error.message);
    }
  }
}

/** The Kind's layers, and all those of an internal type that has just been written for it. */
function checklistsOf(
  first: Snapshot,
  registry: Registry,
  kind: Kind,
  request: FillRequest,
): { kind: Kind; status: LayerStatus; asked: FillRequest }[] {
  const written = registry.kinds.filter(
    (each) =>
      each.name === kind.name &&
      each.version === INTERNAL_VERSION &&
      !projectOf(first).packages.get(each.type.package.directory)?.type(each.name),
  );
  return [kind, ...written].flatMap((each) =>
    registry
      .checklistOf(each)
      .map((status) => ({ kind: each, status, asked: each === kind ? request : { ...request, layers: undefined } })),
  );
}

function isDue(
  { layer, gap, sites }: LayerStatus,
  { layers, optional, shape }: FillRequest,
  registry: Registry,
  isWritten: boolean,
): boolean {
  if (!layer.scaffold) return false;
  const isAsked = layers?.includes(layer) ?? true;
  if (gap) return isAsked;
  if (sites.length > 0 || isWritten) return false;
  const isCustomary = shape !== undefined && layer.customary === true && registry.has(layer);
  return isCustomary || (optional?.includes(layer) ?? false) || (isAsked && layer.precedesGenerators === true);
}

function shapeOf(registry: Registry, kind: Kind): Shape {
  return {
    name: kind.name,
    plural: registry.pluralOf(kind),
    scope: registry.scopeOf(kind),
    status: kind.type.status !== undefined,
    shortNames: registry.shortNamesOf(kind),
  };
}
