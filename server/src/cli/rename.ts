import { fieldNamed, isFieldPath, renameField, renameKind, versionsOf } from '../service/index.js';
import { finishedLater } from '../base/steps.js';
import { PlanRefusal } from '../edit/refusal.js';
import type { Installation } from '../workspace/installation.js';
import { openWorkspace, rootOf } from './open.js';
import { carryOut, type WriteOption } from './refactoring.js';

export interface RenameOptions extends WriteOption {
  readonly plural?: string;
  readonly json?: string;
}

export async function rename(
  installation: Installation,
  [oldName, newName]: readonly [string, string],
  options: RenameOptions,
): Promise<number> {
  const { plural, json: jsonName } = options;
  const isField = isFieldPath(oldName);
  if (isField && plural !== undefined) throw new PlanRefusal(`--plural is for a Kind, and ${oldName} is a field.`);
  if (!isField && jsonName !== undefined)
    throw new PlanRefusal('--json is for a field, which is written as Type.Field.');
  const workspace = await openWorkspace(installation, rootOf(options));
  const request = { workspace, newName, gofmt: installation.gofmt };
  const steps = isField
    ? renameField(fieldNamed(workspace.snapshot, oldName), { ...request, jsonName })
    : renameKind(versionsOf(workspace.snapshot, oldName)[0], { ...request, plural });
  return carryOut(workspace, await finishedLater(steps), options);
}
