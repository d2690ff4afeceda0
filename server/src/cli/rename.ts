import { renameKind, versionsOf } from '../service/index.js';
import { finishedLater } from '../base/steps.js';
import type { Installation } from '../workspace/installation.js';
import { openWorkspace, rootOf } from './open.js';
import { carryOut, type WriteOption } from './refactoring.js';

export interface RenameOptions extends WriteOption {
  readonly plural?: string;
}

export async function rename(
  installation: Installation,
  [oldName, newName]: readonly [string, string],
  options: RenameOptions,
): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const [kind] = versionsOf(workspace.snapshot, oldName);
  const steps = renameKind(kind, { workspace, newName, plural: options.plural, gofmt: installation.gofmt });
  return carryOut(workspace, await finishedLater(steps), options);
}
