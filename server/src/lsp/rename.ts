import {
  CodeActionKind,
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { kindAround, kindAt, type KindHit } from '../features/kind-at.js';
import { belongsToGopls } from '../features/navigation.js';
import { unresolvedKind } from '../features/symbols.js';
import type { KindEntry } from '../layouts/index.js';
import { planRename, type Rename } from '../refactor/rename/index.js';
import { REASONS } from '../refactor/rename/leftovers.js';
import { briefOf, leftoverLines, summaryOf } from '../refactor/rename/summary.js';
import { wordAround } from '../syntax/go/words.js';
import { flatMapInSteps, type Steps } from '../syntax/steps.js';
import { SourceFile } from '../workspace/source-file.js';
import { rangeOf, type Folder } from './folder.js';
import { findKind, targetOf, type KindTarget } from './kind-target.js';
import { applyEdit, planInBackground, type CommandResult } from './refactoring.js';
import { atCursor, cursorAt, indexIn, type Cursor } from './requests.js';
import type { Session } from './session.js';
import { canMoveFiles, workspaceEditOf } from './workspace-edit.js';

export const RENAME_KIND = 'calico.renameKind';

interface RenameArguments extends KindTarget {
  readonly newName?: unknown;
  readonly plural?: unknown;
  readonly apply?: unknown;
}

export function serveRename(connection: Connection, session: Session): void {
  const renamableAt = (cursor: Cursor): KindHit | undefined =>
    session.besideGopls && belongsToGopls(cursor.file, cursor.offset) ? undefined : kindNameAt(cursor);

  connection.onPrepareRename(
    atCursor(session.folders, (cursor) => {
      const hit = renamableAt(cursor);
      return hit && { range: rangeOf({ file: cursor.file, span: hit.span }), placeholder: hit.entry.kind.name };
    }),
  );
  connection.onRenameRequest((params, token) =>
    planInBackground(session, { token, uri: params.textDocument.uri }, function* () {
      const cursor = cursorAt(session.folders, params);
      const hit = cursor && renamableAt(cursor);
      if (!hit) return null;
      const { rename, edit } = yield* planned(session, cursor.folder, hit.entry, params.newName);
      report(connection, rename);
      return edit;
    }),
  );
}

/** The editor asks for the new name and adds it to the command's argument. */
export function renameActions(session: Session, { textDocument, range }: CodeActionParams): CodeAction[] {
  const target = { textDocument, position: range.start };
  const cursor = cursorAt(session.folders, target);
  const hit = cursor && kindNameAt(cursor);
  if (!hit) return [];
  const [title, kind] = [`Rename Kind ${hit.entry.kind.name}`, hit.entry.kind.name];
  const command = { title, command: RENAME_KIND, arguments: [{ ...target, kind }] };
  return [{ title, kind: CodeActionKind.RefactorRewrite, command }];
}

export async function renameKind(
  connection: Connection,
  session: Session,
  args: readonly unknown[],
  token: CancellationToken,
): Promise<CommandResult> {
  const target: RenameArguments = targetOf(args);
  const { newName, plural } = target;
  if (typeof newName !== 'string' || (typeof plural !== 'string' && plural != null)) {
    const message = `${RENAME_KIND} needs newName, and takes plural, as strings. If your editor does not ask for a name, use its rename or \`calico-lsp rename\`.`;
    throw new ResponseError(ErrorCodes.InvalidParams, message);
  }
  const uri = target.position && (target.uri ?? target.textDocument?.uri);
  const { rename, result } = await planInBackground(session, { token, uri }, function* () {
    const { folder, entry } = kindToRename(session, target);
    const { rename, edit } = yield* planned(session, folder, entry, newName, plural ?? undefined);
    const leftovers = yield* flatMapInSteps(rename.leftovers, (leftover) => {
      const { file, reason } = leftover;
      return { ...folder.locationOf(leftover), path: file.path, reason, title: REASONS[reason] };
    });
    return { rename, result: { edit, summary: summaryOf(rename).join('\n'), leftovers, applied: false } };
  });
  if (target.apply === false) return result;

  await applyEdit(connection, `Rename ${rename.oldKind.name} to ${newName}`, result.edit, 'the rename');
  report(connection, rename);
  return { ...result, applied: true };
}

function kindToRename(session: Session, target: KindTarget): { folder: Folder; entry: KindEntry } {
  const found = findKind(session, target);
  const byName = target.position ? undefined : target.kind;
  const entries = found ? indexIn(found.folder).entries : session.folders.all.flatMap((each) => indexIn(each).entries);
  const problem = byName === undefined ? undefined : unresolvedKind(entries, byName);
  if (!found || problem) throw new ResponseError(LSPErrorCodes.RequestFailed, problem ?? 'There is no Kind here.');
  return found;
}

/** The Kind whose name or plural is the word under the cursor. In Go code, a field may be spelled the same. */
function kindNameAt({ folder, file, offset }: Cursor): KindHit | undefined {
  const span = wordAround(file.text, { start: offset, end: offset });
  const word = file.text.slice(span.start, span.end);
  const index = indexIn(folder);
  const isNamed = ({ kind, plural }: KindEntry): boolean => word === kind.name || word === plural;
  if (!index.entries.some(isNamed)) return undefined;
  const entry = (belongsToGopls(file, offset) ? kindAt : kindAround)(index, file, offset)?.entry;
  return entry && isNamed(entry) ? { entry, span } : undefined;
}

function* planned(
  session: Session,
  folder: Folder,
  entry: KindEntry,
  newName: string,
  plural?: string,
): Steps<{ rename: Rename; edit: WorkspaceEdit }> {
  const overlay = (file: SourceFile): SourceFile => {
    const document = session.documents.get(folder.uriOf(file.path));
    return document ? SourceFile.withText(file.path, document.getText()) : file;
  };
  const { workspace } = folder;
  const { gofmt } = session.installation;
  const canMove = canMoveFiles(session);
  const rename = yield* planRename({ workspace, entry, newName, plural, gofmt, overlay, canMove });
  // Finding the lines of every large manifest would be one long step otherwise.
  for (const file of [...rename.plan.byFile.keys(), ...rename.leftovers.map(({ file }) => file)])
    yield file.lines.lineCount;
  return { rename, edit: workspaceEditOf(rename.plan, folder, session) };
}

function report(connection: Connection, rename: Rename): void {
  connection.console.info([...leftoverLines(rename.leftovers), ...summaryOf(rename)].join('\n'));
  const message = `${briefOf(rename).join('\n')}\nThe server's log has the whole list.`;
  const type = rename.unmoved.length > 0 ? MessageType.Warning : MessageType.Info;
  void connection.sendNotification(ShowMessageNotification.type, { type, message });
}
