import { window, workspace, type Uri } from 'vscode';
import type { Kind, KindTarget, Registration } from './protocol.js';
import type { Server } from './server.js';

/** The Kind that a command was given, or else the one at the cursor, or else one that the user picks. */
export async function chooseKind(server: Server, given?: Partial<KindTarget>): Promise<Kind | undefined> {
  const { textDocument, position } = await givenOrCursor(server, given);
  const [found] = position ? await server.request<Kind[]>('calico/kinds', { textDocument, position }) : [];
  if (found) return found;

  const kinds = await server.request<Kind[]>('calico/kinds');
  if (kinds.length === 0) throw new Error('There are no Kinds in this workspace.');
  const items = kinds.map((each) => ({ label: each.kind, description: each.apiVersion, value: each }));
  return (await window.showQuickPick(items, { placeHolder: 'Which Kind?' }))?.value;
}

/** The field that a command was given or that is at the cursor, with its `Type.Field` as `kind`. */
export async function fieldAt(
  server: Server,
  given?: Partial<KindTarget>,
): Promise<(KindTarget & Pick<Registration, 'kind' | 'field'>) | undefined> {
  const { textDocument, position } = await givenOrCursor(server, given);
  if (!textDocument || !position) return undefined;
  const place = { textDocument, position };
  const [first] = (await server.execute<Registration[] | null>('calico.goToRegistration', place)) ?? [];
  return first?.field === undefined ? undefined : { ...place, kind: first.kind, field: first.field };
}

export async function givenOrCursor(server: Server, given?: Partial<KindTarget>): Promise<Partial<KindTarget>> {
  // The editor's context menu passes a URI, which has no position.
  if (given?.position) return { textDocument: given.textDocument, position: given.position };
  const editor = window.activeTextEditor;
  const { code2ProtocolConverter } = await server.running();
  return editor ? code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active) : {};
}

export async function placeInRepository(): Promise<Uri | undefined> {
  const active = window.activeTextEditor?.document.uri;
  if (active?.scheme === 'file') return active;
  const [first, second] = workspace.workspaceFolders ?? [];
  if (!first) throw new Error('Open the repository first.');
  return (second ? await window.showWorkspaceFolderPick() : first)?.uri;
}
