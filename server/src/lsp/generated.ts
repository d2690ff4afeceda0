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
import { sharesLineWith, type Folder } from './folder.js';
import type { Offer } from './history.js';
import { targetOf, type KindTarget } from './kind-target.js';
import { Progress } from './progress.js';
import { planInBackground, refusing, type RefactoringArguments } from './refactoring.js';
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
): Promise<Updated | (Offer & { brief: string })> {
  const target: KindTarget & RefactoringArguments = targetOf(args.length > 0 ? args : [{}]);
  const { textDocument, uri = textDocument?.uri, apply } = target;
  const located = typeof uri === 'string' ? session.folders.locate(uri)?.folder : undefined;
  // The directory of a lone file is no workspace to write in.
  const folders = (located ? [located] : session.folders.all).filter(({ workspace }) => workspace.recursive);
  if (folders.length === 0)
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      'This needs the whole repository. Open its folder in the editor.',
    );
  if (apply === false && folders.length > 1)
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      'Several repositories are open. Go to a Go file of the one to update.',
    );
  const progress = new Progress(connection, 'Updating generated files');
  const results: Updated[] = [];
  try {
    for (const folder of folders) {
      const { offer, ...result } = await planned(session, folder, progress, token);
      if (apply === false) return { ...offer, brief: told(connection, result) };
      refusing(() => session.history.write(offer.id));
      results.push(result);
    }
  } finally {
    progress.end();
  }
  const [updated, left] = [results.flatMap((each) => each.updated), results.flatMap((each) => each.left)];
  void connection.sendNotification(ShowMessageNotification.type, {
    type: left.length > 0 ? MessageType.Warning : MessageType.Info,
    message: told(connection, { updated, left }),
  });
  return { updated, left };
}

/** The message for the user. What it has no room for goes to the log. */
function told(connection: Connection, { updated, left }: Updated): string {
  if (left.length > 0) connection.console.info(left.join('\n'));
  const more = left.length > 1 ? ` The server's log names ${left.length - 1} more.` : '';
  return [`Updated ${counted(updated.length, 'generated file')} on disk.`, ...left.slice(0, 1)].join(' ') + more;
}

function planned(
  session: Session,
  folder: Folder,
  progress: Progress,
  token: CancellationToken,
): Promise<Updated & { offer: Offer }> {
  return planInBackground(session, { token, uri: undefined }, function* () {
    progress.report(0);
    const { changes, left } = yield* updateGenerated(folder.workspace.snapshot, {
      progressed: (done) => progress.report(done),
    });
    const offer = session.history.offer({ folder, title: UPDATE_GENERATED, changes, files: [] });
    return { offer, updated: changes.paths.sort().map((path) => folder.uriOf(path)), left };
  });
}
