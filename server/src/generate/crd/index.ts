import { posix } from 'node:path';
import { isInDependency } from '../../api/dependencies.js';
import { withLineFeeds } from '../../base/line-endings.js';
import { nameLocation } from '../../go/package.js';
import { projectOf, type Project } from '../../go/project.js';
import { lazy, memoizeWeakly } from '../../base/memoize.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { commandFor } from '../../layers/commands.js';
import type { Generator, History, Outcome, Output, Past, Product } from '../generator.js';
import { following, isMostlyVerbatim, newCopiesOf, removedCrdsOf, type RemovedCrd } from './bundles.js';
import { copiesOf, type CrdCopy } from './copies.js';
import { reconcileCrd } from './reconcile.js';
import { committedText, crdAt, renderCrd } from './render.js';
import { crdTargetsOf, isHandWritten, whyUndescribed, type CrdTarget } from './targets.js';

export interface CrdOutput extends Output {
  readonly target: CrdTarget;
}

/** The CRDs, and every copy of them. */
export const crds = {
  outputsOf(snapshot: Snapshot, past?: Past): CrdOutput[] {
    const project = projectOf(snapshot);
    const removals = (past ? removedCrdsOf(project, past) : []).map((removed) => removalOf(project, removed));
    // New CRDs that go to one place in a bundle are then in order.
    const targets = crdTargetsOf(project).toSorted((a, b) => ((a.path ?? '') < (b.path ?? '') ? -1 : 1));
    return [...targets.flatMap((target) => outputsOf(project, target, past)), ...removals];
  },
} satisfies Generator;

export function isCrdOutput(output: Output): output is CrdOutput {
  return 'target' in output;
}

/** A file's own descriptions show how it is written, so a change to that option would go unseen. */
function hasNewLimit({ invocation }: CrdTarget, past: Past): boolean {
  const earlier = invocation && past.file(invocation.file.path);
  const limitsIn = (text: string): string | undefined => text.match(/maxDescLen=\d+/g)?.join();
  return !!earlier && earlier !== invocation.file && limitsIn(earlier.text) !== limitsIn(invocation.file.text);
}

function removalOf(project: Project, { sibling, file, partIn }: RemovedCrd): CrdOutput {
  const isOwn = file.directory === sibling.committed?.directory;
  return {
    target: sibling,
    path: file.path,
    source: nameLocation(sibling.versions[0].type),
    command: isOwn ? sibling.command : commandForCopy(project, sibling, file.path),
    inputs: () => sibling.versions.map(({ type }) => type.file.directory),
    partIn,
    produce: () => null,
    reconcile: () => Promise.resolve({ text: null, differences: [{ clause: 'has the CRD of a removed Kind' }] }),
  };
}

function outputsOf(project: Project, target: CrdTarget, past: Past | undefined): CrdOutput[] {
  const copies = copiesOf(project).get(target) ?? [];
  const inputs = memoizeWeakly((each: CrdTarget): string[] => {
    const types = [...each.versions.map(({ type }) => type), ...(crdAt(project, each)?.types ?? [])];
    return [...new Set(types.flatMap(({ file }) => (isInDependency(file) ? [] : file.directory)))].sort();
  });
  const original = target.committed;
  // Most copies are word for word, and follow the original without being parsed.
  const ownOutcome = lazy(async (): Promise<Outcome> => {
    if (!original || !past) return {};
    const history = past.historyOf(outputAt(original.path));
    return reconcileCrd(project, target, original.path, withLineFeeds(original.text), history);
  });
  /** A copy that has fallen behind catches up with the next change, as it does when it is generated. */
  const catchingUp = (path: string, current: string, history: History): ReturnType<typeof following> => {
    const isChanged = (history.atHead()?.snapshot ?? project.snapshot) !== project.snapshot;
    if (!original || !past || !isChanged || !isMostlyVerbatim(project)(path)) return undefined;
    return past
      .versionsOf(original.path)
      .map((earlier) => following(current, earlier))
      .find(Boolean);
  };
  const outputAt = (path: string, copy?: CrdCopy): CrdOutput => {
    const file = project.snapshot.file(path);
    const part = file && (copy?.partIn(file.text) ?? { start: 0, end: file.text.length });
    const isByHand = part && isHandWritten(target, file.text.slice(part.start, part.end));
    return {
      target,
      path,
      source: nameLocation(target.versions[0].type),
      command: isByHand ? undefined : path === target.path ? target.command : commandForCopy(project, target, path),
      inputs: () => inputs(target),
      partIn: copy?.partIn,
      produce: (snapshot) => produce(projectOf(snapshot), target),
      async reconcile(current, history) {
        if (past && hasNewLimit(target, past) && history.atHead()?.text === current)
          return { cause: "controller-gen's maxDescLen has changed" };
        const follow = past && original && (following(current, original.text) ?? catchingUp(path, current, history));
        if (!follow) return reconcileCrd(project, target, path, current, history);
        const outcome = await ownOutcome();
        // Helm would take braces in a new description for a directive.
        if (outcome.text?.includes('{{')) return reconcileCrd(project, target, path, current, history);
        if (outcome.cause && outcome.text === undefined) return outcome;
        const differences = outcome.differences?.length ? outcome.differences : undefined;
        return { ...outcome, differences, text: follow(outcome.text ?? original.text) };
      },
    };
  };
  const { path, committed, invocation } = target;
  // Beside files of an unknown generator, nothing says that this Kind is to have one.
  const isExpected = path !== undefined && (!!committed || !!invocation || !whyUndescribed(target));
  const own = isExpected && !copies.some(({ file }) => file.path === path) ? [outputAt(path)] : [];
  const added = (isExpected || path === undefined ? newCopiesOf(project, target, past) : []).map((copy) => ({
    ...outputAt(copy.path),
    command: commandForCopy(project, target, copy.path),
    partIn: copy.partIn,
    async produce(snapshot: Snapshot): Promise<Product> {
      const text = await produce(projectOf(snapshot), target);
      return typeof text === 'string' ? copy.from(text) : text;
    },
  }));
  return [...own, ...copies.map((copy) => outputAt(copy.file.path, copy)), ...added];
}

/** Once for all of its copies, since formatting is slow. */
const productsIn = memoizeWeakly((project: Project) =>
  memoizeWeakly((target: CrdTarget) => productOf(project, target)),
);

function produce(project: Project, target: CrdTarget): Promise<Product> {
  return productsIn(project)(target);
}

async function productOf(project: Project, target: CrdTarget): Promise<Product> {
  const crd = crdAt(project, target);
  if (!crd) return null;
  const rendered = renderCrd(project, target);
  const cause = whyUndescribed(target) ?? whyUnnamed(target) ?? rendered.shortfall;
  return cause ? { cause } : committedText(rendered);
}

function whyUnnamed({ committed, model, group }: CrdTarget): string | undefined {
  const isRenamed = !committed && model && !posix.basename(model.path).startsWith(`${group}_`);
  return isRenamed ? `controller-gen did not name ${model.path}, so another step makes the CRDs there` : undefined;
}

function commandForCopy({ snapshot }: Project, target: CrdTarget, path: string): string {
  const own = target.invocations.find(({ directory }) => path.startsWith(`${directory}/`));
  if (own) return own.command;
  return commandFor(snapshot, path, 'manifests') ?? target.command;
}
