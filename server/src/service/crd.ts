// The fronts choose CRDs with one of the first functions, and hand them unread to one of the later ones.
import { closest } from 'fastest-levenshtein';
import { pluralOf } from '../api/crd/definition.js';
import { finished } from '../base/steps.js';
import { placesOf } from '../api/schema/index.js';
import { PlanRefusal } from '../edit/refusal.js';
import { crds } from '../generate/crd/index.js';
import { crdAt, generatedText, pathOf, renderCrd, shortfallOf, whatIsLeft } from '../generate/crd/render.js';
import { crdTargetsOf, whyUndescribed, type CrdTarget } from '../generate/crd/targets.js';
import { changesOf, statesOf } from '../generate/engine.js';
import { pastInGit, sourcesIn } from '../generate/history.js';
import { nameLocation } from '../go/package.js';
import { projectOf, type Project } from '../go/project.js';
import { assertIntact } from '../workspace/intact.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { generatedFilesOf, type GeneratedFiles, type GeneratedUpdate } from './generated.js';
import { entryOf, kindAtOffset, type KindInfo } from './kinds.js';

export interface CrdText {
  readonly path: string;
  readonly text: string;
  /** Why it could not be derived in full. */
  readonly incomplete?: string;
}

/** All CRDs, or those that a name stands for. */
export function crdsCalled(snapshot: Snapshot, name: string | undefined): readonly CrdTarget[] {
  const all = crdTargetsOf(projectOf(snapshot));
  return name === undefined ? all : targetsNamed(all, name);
}

export function crdsOfKind(snapshot: Snapshot, kind: KindInfo): CrdTarget[] {
  const { name, twin, group } = entryOf(snapshot, kind).kind;
  // Calico stores a Kind under a second group, which has `crd.` in front.
  return crdTargetsOf(projectOf(snapshot)).filter(
    (each) => [name, twin?.name].includes(each.kind) && [group, `crd.${group}`].includes(each.group),
  );
}

/** The Kind that is made of the type at the offset. */
export function kindMadeOf(snapshot: Snapshot, file: SourceFile, offset: number): KindInfo | undefined {
  const type = file.isGo ? file.go.types.find(({ end }) => end >= offset) : undefined;
  const kind = type && placesOf(projectOf(snapshot), file, type)[0]?.kind;
  return kind && kindAtOffset(snapshot, kind.file, nameLocation(kind).span.start);
}

/** As controller-gen writes them. Those with no place in the repository are left out, unless none has one. */
export function crdTexts(snapshot: Snapshot, targets: readonly CrdTarget[]): CrdText[] {
  const placed = targets.filter(({ path }) => path !== undefined);
  return (placed.length > 0 ? placed : targets).map((target) => {
    const rendered = renderCrd(projectOf(snapshot), target);
    return { path: pathOf(target), text: generatedText(rendered), incomplete: rendered.shortfall };
  });
}

export function hasCommittedCrds(snapshot: Snapshot, targets: readonly CrdTarget[]): boolean {
  return outputsFor(snapshot, targets).outputs.length > 0;
}

export async function compareCrds(snapshot: Snapshot, chosen: readonly CrdTarget[]): Promise<GeneratedFiles> {
  const { outputs, targets } = outputsFor(snapshot, chosen);
  const states = await statesOf(snapshot, outputs);
  refuseUnderivable(projectOf(snapshot), targets, false);
  return generatedFilesOf(states);
}

export async function updateCrds(snapshot: Snapshot, chosen: readonly CrdTarget[]): Promise<GeneratedUpdate> {
  const project = projectOf(snapshot);
  const { outputs, targets } = outputsFor(snapshot, chosen);
  // A broken file may hide a Kind, or the options of its generator.
  const directories = new Set(targets.flatMap(({ versions }) => versions.map(({ type }) => type.file.directory)));
  assertIntact([
    ...sourcesIn(snapshot, [...directories]),
    ...targets.flatMap(({ invocation }) => invocation?.file ?? []),
  ]);
  const states = await statesOf(snapshot, outputs);
  refuseUnderivable(project, targets, true);
  const changes = finished(changesOf(snapshot, states));
  return {
    ...generatedFilesOf(states),
    changes,
    afterword: changes.isEmpty ? undefined : whatIsLeft(project, targets),
  };
}

function outputsFor(
  snapshot: Snapshot,
  chosen: readonly CrdTarget[],
): { outputs: ReturnType<typeof crds.outputsOf>; targets: CrdTarget[] } {
  const outputs = crds.outputsOf(snapshot, pastInGit(snapshot)).filter(({ target }) => chosen.includes(target));
  return { outputs, targets: [...new Set(outputs.map(({ target }) => target))] };
}

/** A Kind's name or plural gives its CRD in every group; `Kind.group` gives one. */
function targetsNamed(targets: readonly CrdTarget[], qualified: string): CrdTarget[] {
  const [name = '', group = ''] = qualified.toLowerCase().split(/\.(.*)/);
  const found = targets.filter(
    (target) =>
      [target.kind.toLowerCase(), pluralOf(target)].includes(name) &&
      ['', target.group, ...target.versions.map((version) => `${version.name}.${target.group}`)].includes(group),
  );
  if (found.length > 0) return found;
  const names = targets.map((target) => (group ? `${target.kind}.${target.group}` : target.kind));
  const nearest = names.length > 0 ? ` The nearest is ${closest(qualified, names)}.` : '';
  throw new PlanRefusal(`There is no Kind ${qualified} with a CRD.${nearest}`);
}

/** Where controller-gen itself would fail, or a new file needs a module that is not on disk. */
function refuseUnderivable(project: Project, targets: readonly CrdTarget[], isWrite: boolean): void {
  const described = targets.filter((target) => target.path !== undefined && !whyUndescribed(target));
  const short = described
    .filter((target) => crdAt(project, target)?.faults[0] ?? (isWrite && !target.committed))
    .map((target) => renderCrd(project, target))
    .filter(({ shortfall }) => shortfall);
  if (!short[0]) return;
  const failure = `${pathOf(short[0].target)} cannot be ${isWrite ? 'completed' : 'derived'}: ${shortfallOf(project, short)}.`;
  throw new PlanRefusal(isWrite ? `${failure} No file was changed.` : failure);
}
