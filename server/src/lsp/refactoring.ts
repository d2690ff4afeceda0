// What the commands that plan an edit across files have in common.
import {
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type Connection,
  type Location,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import {
  briefLines,
  indexInSteps,
  isRefusal,
  placeAfter,
  previewOf,
  inEditorWords,
  summaryLines,
  type Refactoring,
  type Summary,
} from '../service/index.js';
import { flatMapInSteps, type Steps } from '../base/steps.js';
import { applyInEditor } from './apply-edit.js';
import type { Folder } from './folder.js';
import type { Offer } from './history.js';
import { throwIfCancelled } from './requests.js';
import type { Session } from './session.js';
import { inSlices } from './slices.js';
import { workspaceEditOf } from './workspace-edit.js';

/** The arguments that every such command takes. */
export interface RefactoringArguments {
  /** False only plans it, for a client that applies the edit itself. */
  readonly apply?: unknown;
  /** True adds a diff to the result. */
  readonly diff?: unknown;
}

interface Leftover extends Location {
  readonly path: string;
  readonly reason: string;
  readonly title: string;
  /** Where it is once the edit is applied. The line counts from 1. */
  readonly after: { readonly uri: string; readonly path: string; readonly line: number; readonly text: string };
}

/** See docs/editors.md. */
export interface CommandResult extends Offer {
  readonly edit: WorkspaceEdit;
  readonly diff?: string;
  readonly summary: string;
  readonly brief: string;
  readonly report: Omit<Summary, 'review' | 'listing'>;
  readonly leftovers: readonly Leftover[];
  readonly declaration?: Location;
  readonly applied: boolean;
}

export interface Planned {
  readonly refactoring: Refactoring;
  readonly result: CommandResult;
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
    if (!isRefusal(error)) throw error;
    throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
  }
}

/** A refactoring as the protocol has it. */
export function* described(
  session: Session,
  folder: Folder,
  refactoring: Refactoring,
  args: RefactoringArguments = {},
): Steps<Planned> {
  const { title, changes, declaration } = refactoring;
  const summary = { ...refactoring.summary, next: refactoring.summary.next.map(inEditorWords) };
  const { headline, next, notes, changed, details, isPartial } = summary;
  // Finding the lines of every large manifest would be one long step otherwise.
  for (const file of changes.byFile.keys()) yield file.lines.lineCount;
  const leftovers = yield* flatMapInSteps(summary.review, (place) => {
    const after = placeAfter(changes, place);
    return {
      ...folder.locationOf(place),
      path: place.file.path,
      reason: place.reason,
      title: place.title,
      after: { ...after, uri: folder.uriOf(after.path) },
    };
  });
  const diff = args.diff === true ? previewOf(refactoring) : undefined;
  yield;
  const result = {
    edit: workspaceEditOf(changes, folder, session),
    ...session.history.offer({ folder, title, changes, files: refactoring.files }),
    diff,
    summary: summaryLines(summary).join('\n'),
    brief: briefLines(summary).join('\n'),
    report: { headline, next, notes, changed, details, isPartial },
    leftovers,
    declaration: declaration && folder.locationOf(declaration),
    applied: false,
  };
  return { refactoring, result };
}

/** The answer to a command. The editor is first asked to apply the edit, unless it wants to do that itself. */
export async function carryOut(
  connection: Connection,
  session: Session,
  planned: Planned,
  args: RefactoringArguments,
): Promise<CommandResult> {
  const { result } = planned;
  if (args.apply === false) return result;
  if (!(await applyInEditor(connection, session, result.title, result.edit))) return result;
  report(connection, planned);
  return { ...result, applied: true };
}

export function report(connection: Connection, { refactoring, result }: Planned): void {
  const { listing, isPartial } = refactoring.summary;
  connection.console.info([result.summary, ...(listing ?? [])].join('\n'));
  const message = listing ? `${result.brief}\nThe server's log has the whole list.` : result.brief;
  const type = isPartial ? MessageType.Warning : MessageType.Info;
  void connection.sendNotification(ShowMessageNotification.type, { type, message });
}
