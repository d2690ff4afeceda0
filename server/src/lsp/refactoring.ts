// What the commands that plan an edit across files have in common.
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
  type Location,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { PlanRefusal } from '../edit/refusal.js';
import { indexInSteps } from '../layouts/index.js';
import type { Steps } from '../syntax/steps.js';
import { WriteError } from '../workspace/write.js';
import { throwIfCancelled } from './requests.js';
import type { Session } from './session.js';
import { inSlices } from './slices.js';

export interface CommandResult {
  readonly edit: WorkspaceEdit;
  readonly summary: string;
  readonly leftovers: readonly (Location & { path: string; reason: string; title: string })[];
  /** The name of a new Kind's type, once the edit is applied. */
  readonly declaration?: Location;
  readonly applied: boolean;
}

/** An edit for a closed file has no version, so it must not be planned on a stale copy. */
export async function catchUp({ folders }: Session): Promise<void> {
  for (const folder of folders.all) {
    folder.watcher?.flush();
    if (await inSlices(folder.workspace.isBehindDisk())) folder.watcher?.notice('');
    folder.watcher?.flush();
  }
}

/**
 * Plans while other requests are answered, and starts again whenever a text changes. `uri` is the document that the
 * request points into, if any: once that has changed, its position may mean something else.
 */
export async function planInBackground<Result>(
  session: Session,
  { token, uri }: { token: CancellationToken; uri: string | undefined },
  plan: () => Steps<Result>,
): Promise<Result> {
  const { folders, documents } = session;
  const versionAsked = (): number | undefined => (uri === undefined ? undefined : documents.get(uri)?.version);
  const state = (): unknown[] => [
    ...folders.all.map(({ workspace }) => workspace.snapshot),
    ...documents.all().map((document) => document.getText()),
  ];
  function* attempt(): Steps<[Result]> {
    for (const { workspace } of folders.all) yield* indexInSteps(workspace.snapshot);
    return [yield* plan()];
  }

  const version = versionAsked();
  await catchUp(session);
  for (;;) {
    throwIfCancelled(token);
    if (version !== undefined && versionAsked() !== version)
      throw new ResponseError(LSPErrorCodes.ContentModified, 'The document changed meanwhile. Try again.');
    const [steps, before] = [attempt(), state()];
    const isCurrent = (now: unknown[]): boolean =>
      now.length === before.length && now.every((each, index) => each === before[index]);
    const done = await inSlices(
      { next: () => refusing(() => steps.next()) },
      () => !token.isCancellationRequested && isCurrent(state()),
    );
    if (done) return done[0];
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
