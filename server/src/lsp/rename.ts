import {
  CodeActionKind,
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type CodeAction,
  type CodeActionParams,
  type Connection,
} from 'vscode-languageserver';
import {
  belongsToGopls,
  checkKindName,
  fieldAtOffset,
  fieldNamed,
  kindNameAt,
  renameField,
  renameKind,
  type FieldInfo,
  type KindInfo,
} from '../service/index.js';
import type { Span } from '../base/span.js';
import type { Steps } from '../base/steps.js';
import { SourceFile } from '../workspace/source-file.js';
import { rangeOf, type Folder } from './folder.js';
import { findField, findKind, targetOf, type KindTarget } from './kind-target.js';
import {
  carryOut,
  described,
  planInBackground,
  report,
  type CommandResult,
  type Planned,
  type RefactoringArguments,
} from './refactoring.js';
import { atCursor, cursorAt, type Cursor } from './requests.js';
import type { Session } from './session.js';
import { canMoveFiles } from './workspace-edit.js';

export const RENAME_KIND = 'calico.renameKind';
export const RENAME_FIELD = 'calico.renameField';

interface RenameArguments extends KindTarget, RefactoringArguments {
  readonly newName?: unknown;
  readonly plural?: unknown;
  readonly jsonName?: unknown;
  /** `Type.Field`, in place of a position. */
  readonly field?: unknown;
}

type Renamed = { readonly kind: KindInfo } | { readonly field: FieldInfo };
type Hit = Renamed & { readonly span: Span };

export function serveRename(connection: Connection, session: Session): void {
  const renamableAt = (cursor: Cursor): Hit | undefined =>
    session.besideGopls && belongsToGopls(cursor.file, cursor.offset) ? undefined : nameAt(cursor);

  connection.onPrepareRename(
    atCursor(session.folders, (cursor) => {
      const hit = renamableAt(cursor);
      return (
        hit && {
          range: rangeOf({ file: cursor.file, span: hit.span }),
          placeholder: ('kind' in hit ? hit.kind : hit.field).name,
        }
      );
    }),
  );
  connection.onRenameRequest((params, token) =>
    planInBackground(session, { token, uri: params.textDocument.uri }, function* () {
      const cursor = cursorAt(session.folders, params);
      const hit = cursor && renamableAt(cursor);
      if (!hit) return null;
      const rename = yield* planned(session, cursor.folder, hit, { newName: params.newName });
      if (session.writesPlans) return { changes: {}, refactoring: rename.result };
      report(connection, rename);
      return rename.result.edit;
    }),
  );
}

/** The editor asks for the new name and adds it to the command's argument. */
export function renameActions(session: Session, { textDocument, range }: CodeActionParams): CodeAction[] {
  const target = { textDocument, position: range.start };
  const cursor = cursorAt(session.folders, target);
  const hit = cursor && nameAt(cursor);
  if (!hit) return [];
  if ('field' in hit) {
    const title = `Rename field ${hit.field.label}`;
    return [
      { title, kind: CodeActionKind.RefactorRewrite, command: { title, command: RENAME_FIELD, arguments: [target] } },
    ];
  }
  const [title, kind] = [`Rename Kind ${hit.kind.name}`, hit.kind.name];
  const command = { title, command: RENAME_KIND, arguments: [{ ...target, kind }] };
  return [{ title, kind: CodeActionKind.RefactorRewrite, command }];
}

type Command = (
  connection: Connection,
  session: Session,
  args: readonly unknown[],
  token: CancellationToken,
) => Promise<CommandResult>;

/** `option` is the second name that the command takes. */
function renameCommand(
  name: string,
  option: 'plural' | 'jsonName',
  find: (session: Session, target: RenameArguments) => Renamed & { folder: Folder },
): Command {
  return async (connection, session, args, token) => {
    const target: RenameArguments = targetOf(args);
    const { newName, [option]: value, diff } = target;
    if (typeof newName !== 'string' || (typeof value !== 'string' && value != null)) {
      const message = `${name} needs newName, and takes ${option}, as strings. If your editor does not ask for a name, use its rename or \`calico-lsp rename\`.`;
      throw new ResponseError(ErrorCodes.InvalidParams, message);
    }
    const uri = target.position && (target.uri ?? target.textDocument?.uri);
    const rename = await planInBackground(session, { token, uri }, function* () {
      const found = find(session, target);
      return yield* planned(session, found.folder, found, { newName, [option]: value ?? undefined, diff });
    });
    return carryOut(connection, session, rename, target);
  };
}

export const renameKindCommand = renameCommand(RENAME_KIND, 'plural', kindToRename);
export const renameFieldCommand = renameCommand(RENAME_FIELD, 'jsonName', fieldToRename);

function fieldToRename(session: Session, target: RenameArguments): { folder: Folder; field: FieldInfo } {
  const found = findField(session, target);
  if (found) return found;
  const [folder, other] = session.folders.all;
  if (target.position || typeof target.field !== 'string' || !folder)
    throw new ResponseError(LSPErrorCodes.RequestFailed, 'There is no field of a Kind here.');
  if (other)
    throw new ResponseError(LSPErrorCodes.RequestFailed, "Several folders are open: give the field's position.");
  return { folder, field: fieldNamed(folder.workspace.snapshot, target.field) };
}

function kindToRename(session: Session, target: KindTarget): { folder: Folder; kind: KindInfo } {
  const found = findKind(session, target);
  const snapshots = (found ? [found.folder] : session.folders.all).map(({ workspace }) => workspace.snapshot);
  if (!target.position && target.kind !== undefined) checkKindName(snapshots, target.kind);
  if (!found) throw new ResponseError(LSPErrorCodes.RequestFailed, 'There is no Kind here.');
  return found;
}

function nameAt({ folder, file, offset }: Cursor): Hit | undefined {
  const { snapshot } = folder.workspace;
  return fieldAtOffset(snapshot, file, offset) ?? kindNameAt(snapshot, file, offset);
}

function* planned(
  session: Session,
  folder: Folder,
  renamed: Renamed,
  args: RefactoringArguments & { newName: string; plural?: string; jsonName?: string },
): Steps<Planned> {
  const overlay = (file: SourceFile): SourceFile => {
    const document = session.documents.get(folder.uriOf(file.path));
    return document ? SourceFile.withText(file.path, document.getText()) : file;
  };
  const { workspace } = folder;
  const { gofmt } = session.installation;
  const { newName, plural, jsonName } = args;
  const request = { workspace, newName, gofmt, overlay };
  const rename = yield* 'kind' in renamed
    ? renameKind(renamed.kind, { ...request, plural, canMove: canMoveFiles(session) })
    : renameField(renamed.field, { ...request, jsonName });
  return yield* described(session, folder, rename, args);
}
