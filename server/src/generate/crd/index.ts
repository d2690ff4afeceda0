import { isInDependency } from '../../api/dependencies.js';
import { nameLocation } from '../../go/package.js';
import { projectOf, type Project } from '../../go/project.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { commandFor } from '../commands.js';
import type { Generator, Output, Product } from '../generator.js';
import { copiesOf, type CrdCopy } from './copies.js';
import { reconcileCrd } from './reconcile.js';
import { committedText, crdAt, renderCrd } from './render.js';
import { crdTargetsOf, isHandWritten, whyUndescribed, type CrdTarget } from './targets.js';

export interface CrdOutput extends Output {
  readonly target: CrdTarget;
}

/** The CRDs, and every copy of them. */
export const crds = {
  outputsOf(snapshot: Snapshot): CrdOutput[] {
    const project = projectOf(snapshot);
    return crdTargetsOf(project).flatMap((target) => outputsOf(project, target));
  },
} satisfies Generator;

function outputsOf(project: Project, target: CrdTarget): CrdOutput[] {
  const copies = copiesOf(project).get(target) ?? [];
  const inputs = memoizeWeakly((each: CrdTarget): string[] => {
    const types = [...each.versions.map(({ type }) => type), ...(crdAt(project, each)?.types ?? [])];
    return [...new Set(types.flatMap(({ file }) => (isInDependency(file) ? [] : file.directory)))].sort();
  });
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
      reconcile: (current, history) => reconcileCrd(project, target, path, current, history),
    };
  };
  const { path, committed, invocation } = target;
  // Beside files of an unknown generator, nothing says that this Kind is to have one.
  const isExpected = path !== undefined && (!!committed || !!invocation || !whyUndescribed(target));
  const own = isExpected && !copies.some(({ file }) => file.path === path) ? [outputAt(path)] : [];
  return [...own, ...copies.map((copy) => outputAt(copy.file.path, copy))];
}

async function produce(project: Project, target: CrdTarget): Promise<Product> {
  const crd = crdAt(project, target);
  if (!crd) return null;
  const rendered = renderCrd(project, target);
  const cause = whyUndescribed(target) ?? rendered.shortfall;
  return cause ? { cause } : committedText(rendered);
}

function commandForCopy({ snapshot }: Project, target: CrdTarget, path: string): string {
  const own = target.invocations.find(({ directory }) => path.startsWith(`${directory}/`));
  if (own) return own.command;
  return commandFor(snapshot, path, 'manifests') ?? target.command;
}
