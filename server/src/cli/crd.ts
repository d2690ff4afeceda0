import { closest } from 'fastest-levenshtein';
import { crds } from '../generate/crd/index.js';
import { crdAt, generatedText, pathOf, renderCrd, shortfallOf, whatIsLeft } from '../generate/crd/render.js';
import { crdTargetsOf, whyUndescribed, type CrdTarget } from '../generate/crd/targets.js';
import { statesOf } from '../generate/engine.js';
import { sourcesIn } from '../generate/history.js';
import { pluralOf } from '../api/crd/definition.js';
import { projectOf, type Project } from '../go/project.js';
import type { Installation } from '../workspace/installation.js';
import { assertIntact } from '../workspace/intact.js';
import { reportStale, writeStale } from './generated.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { notice, Refusal } from './terminal.js';

export interface CrdOptions extends RootOption {
  readonly check?: boolean;
  readonly write?: boolean;
}

export async function crd(installation: Installation, name: string | undefined, options: CrdOptions): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const { snapshot } = workspace;
  const project = projectOf(snapshot);
  const all = crdTargetsOf(project);
  const named = name === undefined ? all : targetsNamed(all, name);
  if (named.length === 0) {
    notice(`No Kinds with an API group found in ${workspace.root}.`);
    return 0;
  }
  if (!options.check && !options.write) return printCrds(project, named);

  const outputs = crds.outputsOf(snapshot).filter(({ target }) => named.includes(target));
  if (outputs.length === 0 && options.write)
    throw new Refusal('No committed CRD or Makefile says where CRDs go. Run `calico-lsp crd` to print them.');
  if (outputs.length === 0) {
    notice(`No committed CRDs found in ${workspace.root}.`);
    return 0;
  }
  const targets = [...new Set(outputs.map(({ target }) => target))];
  // A broken file may hide a Kind, or the options of its generator.
  const directories = new Set(targets.flatMap(({ versions }) => versions.map(({ type }) => type.file.directory)));
  if (options.write)
    assertIntact([
      ...sourcesIn(snapshot, [...directories]),
      ...targets.flatMap(({ invocation }) => invocation?.file ?? []),
    ]);
  const states = await statesOf(snapshot, outputs);
  refuseUnderivable(project, targets, !!options.write);
  return options.check
    ? reportStale(states, 'CRD', 'calico-lsp crd --write')
    : writeStale(workspace, states, 'CRD', () => whatIsLeft(project, targets));
}

function printCrds(project: Project, named: readonly CrdTarget[]): number {
  const placed = named.filter(({ path }) => path !== undefined);
  const rendered = (placed.length > 0 ? placed : named).map((target) => renderCrd(project, target));
  process.stdout.write(rendered.map(generatedText).join(''));
  for (const { target, shortfall } of rendered) if (shortfall) notice(`${pathOf(target)} is incomplete: ${shortfall}.`);
  return 0;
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
  throw new Refusal(`There is no Kind ${qualified} with a CRD.${nearest}`);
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
  throw new Refusal(isWrite ? `${failure} No file was changed.` : failure);
}
