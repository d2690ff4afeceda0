// Edits that the server asks the editor to apply.
import {
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  WorkspaceEdit,
  type CodeAction,
  type Command,
  type Connection,
} from 'vscode-languageserver';
import type { Session } from './session.js';

export const APPLY_EDIT = 'calico.applyEdit';

/** Other clients take only commands in answer to `textDocument/codeAction`. */
export function takesActions({ capabilities }: Session): boolean {
  return capabilities.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
}

export function asCommand({ title, edit, command }: CodeAction): Command {
  return command ?? { title, command: APPLY_EDIT, arguments: [edit, title] };
}

export async function applyEditCommand(
  connection: Connection,
  session: Session,
  [edit, title]: readonly unknown[],
): Promise<{ applied: boolean }> {
  if (!WorkspaceEdit.is(edit)) throw new ResponseError(ErrorCodes.InvalidParams, `${APPLY_EDIT} needs an edit.`);
  return { applied: await applyInEditor(connection, session, typeof title === 'string' ? title : 'Quick fix', edit) };
}

/** False, with a message to the user, if the editor takes no edits from a server. */
export async function applyInEditor(
  connection: Connection,
  { capabilities }: Session,
  label: string,
  edit: WorkspaceEdit,
): Promise<boolean> {
  if (!capabilities.workspace?.applyEdit) {
    const message = `"${label}" was not applied: this editor takes no edits from a server. Use the command line.`;
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
    return false;
  }
  const { applied, failureReason = 'no reason given' } = await connection.workspace.applyEdit({ label, edit });
  if (applied) return true;
  throw new ResponseError(LSPErrorCodes.RequestFailed, `The editor did not apply "${label}": ${failureReason}.`);
}
