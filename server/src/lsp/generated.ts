import {
  CodeActionKind,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type CodeAction,
  type CodeActionParams,
  type Connection,
} from 'vscode-languageserver';
import { counted } from '../base/counted.js';
import { STALE_CODES, UPDATE_GENERATED, updateGenerated, type Diagnostic } from '../service/index.js';
import { writeChanges } from '../workspace/write.js';
import { sharesLineWith, type Folder } from './folder.js';
import { targetOf } from './kind-target.js';
import { Progress } from './progress.js';
import { planInBackground, refusing } from './refactoring.js';
import type { Session } from './session.js';

export const UPDATE_GENERATED_COMMAND = 'calico.updateGenerated';

/** See docs/generate.md. */
interface Updated {
  readonly updated: readonly string[];
  readonly left: readonly string[];
}

/** `found` are the findings in the document that say generated files are stale. */
export function updateActions(params: CodeActionParams, found: readonly Diagnostic[]): CodeAction[] {
  const { textDocument, range, context } = params;
  const diagnostics = context.diagnostics.filter(({ code }) => STALE_CODES.includes(String(code)));
  if (diagnostics.length === 0 && !found.some((each) => sharesLineWith(range, each))) return [];
  const command = { title: UPDATE_GENERATED, command: UPDATE_GENERATED_COMMAND, arguments: [{ textDocument }] };
  return [{ title: UPDATE_GENERATED, kind: CodeActionKind.QuickFix, isPreferred: true, diagnostics, command }];
}

/** Writes to the disk itself: given an edit, an editor would leave each file in a hidden, unsaved buffer. */
export async function updateGeneratedCommand(
  connection: Connection,
  session: Session,
  args: readonly unknown[],
  token: CancellationToken,
): Promise<Updated> {
  const { textDocument, uri = textDocument?.uri } = targetOf(args);
  const located = typeof uri === 'string' ? session.folders.locate(uri)?.folder : undefined;
  // The directory of a lone file is no workspace to write in.
  const folders = (located ? [located] : session.folders.all).filter(({ workspace }) => workspace.recursive);
  if (folders.length === 0)
    throw new ResponseError(LSPErrorCodes.RequestFailed, 'Open the repository, or run `calico-lsp generate --write`.');
  const progress = new Progress(connection, 'Updating generated files');
  const results: Updated[] = [];
  try {
    for (const folder of folders) results.push(await update(session, folder, progress, token));
  } finally {
    progress.end();
  }
  const [updated, left] = [results.flatMap((each) => each.updated), results.flatMap((each) => each.left)];
  if (left.length > 0) connection.console.info(left.join('\n'));
  const more = left.length > 1 ? ` The server's log names ${left.length - 1} more.` : '';
  void connection.sendNotification(ShowMessageNotification.type, {
    type: left.length > 0 ? MessageType.Warning : MessageType.Info,
    message: [`Updated ${counted(updated.length, 'generated file')} on disk.`, ...left.slice(0, 1)].join(' ') + more,
  });
  return { updated, left };
}

async function update(
  session: Session,
  folder: Folder,
  progress: Progress,
  token: CancellationToken,
): Promise<Updated> {
  const { workspace } = folder;
  return planInBackground(session, { token, uri: undefined }, function* () {
    progress.report(0);
    const { changes, left } = yield* updateGenerated(workspace.snapshot, {
      progressed: (done) => progress.report(done),
    });
    try {
      refusing(() => writeChanges(workspace, changes));
    } catch (error) {
      const open = changes.paths.find((path) => folder.open.has(path) && (error as Error).message.startsWith(path));
      if (!open) throw error;
      const message = `${open} is open with other text than it has on disk. Save or reload it. No file was changed.`;
      throw new ResponseError(LSPErrorCodes.RequestFailed, message);
    }
    for (const path of changes.paths) folder.watcher?.notice(path);
    folder.watcher?.flush();
    return { updated: changes.paths.sort().map((path) => folder.uriOf(path)), left };
  });
}
