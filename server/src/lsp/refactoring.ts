// What the commands that plan an edit across files have in common.
import {
  LSPErrorCodes,
  ResponseError,
  type Connection,
  type Location,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { PlanRefusal } from '../refactor/edit-plan.js';
import { WriteError } from '../workspace/write.js';
import type { Session } from './session.js';

export interface CommandResult {
  readonly edit: WorkspaceEdit;
  readonly summary: string;
  readonly leftovers: readonly (Location & { path: string; reason: string; title: string })[];
  readonly applied: boolean;
}

/** An edit for a closed file has no version, so it must not be planned on a stale copy. */
export function catchUp({ folders }: Session): void {
  for (const { watcher } of folders.all) {
    watcher?.notice('');
    watcher?.flush();
  }
}

/** A refusal becomes an error that the editor shows. */
export function refusing<T>(plan: () => T): T {
  try {
    return plan();
  } catch (error) {
    if (!(error instanceof PlanRefusal || error instanceof WriteError)) throw error;
    throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
  }
}

export async function applyEdit(
  connection: Connection,
  label: string,
  edit: WorkspaceEdit,
  what: string,
): Promise<void> {
  const { applied, failureReason = 'no reason given' } = await connection.workspace.applyEdit({ label, edit });
  if (!applied)
    throw new ResponseError(LSPErrorCodes.RequestFailed, `The editor did not apply ${what}: ${failureReason}.`);
}
