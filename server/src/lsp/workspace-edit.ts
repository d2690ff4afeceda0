import { CreateFile, Range, RenameFile, type WorkspaceEdit } from 'vscode-languageserver';
import type { EditPlan } from '../refactor/edit-plan.js';
import { rangeOf, type Folder } from './folder.js';
import type { Session } from './session.js';

export function canMoveFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('rename') ?? false;
}

export function canCreateFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create') ?? false;
}

/**
 * With each document's version where the editor takes it, so that it refuses an edit that typing has overtaken. Moves
 * come last, since some editors make them last wherever they stand.
 */
export function workspaceEditOf(plan: EditPlan, folder: Folder, session: Session): WorkspaceEdit {
  const { capabilities, documents } = session;
  const changes = [...plan.byFile].map(([file, edits]) => ({
    uri: folder.uriOf(file.path),
    edits: edits.map((edit) => ({ range: rangeOf(edit), newText: edit.newText })),
  }));
  // Neovim declares only the moves, which cannot be sent in any other form.
  if (!capabilities.workspace?.workspaceEdit?.documentChanges && !canMoveFiles(session) && plan.created.size === 0)
    return { changes: Object.fromEntries(changes.map(({ uri, edits }) => [uri, edits])) };
  return {
    documentChanges: [
      ...[...plan.created].flatMap(([path, newText]) => [
        CreateFile.create(folder.uriOf(path)),
        {
          textDocument: { uri: folder.uriOf(path), version: null },
          edits: [{ range: Range.create(0, 0, 0, 0), newText }],
        },
      ]),
      ...changes.map(({ uri, edits }) => ({
        textDocument: { uri, version: documents.get(uri)?.version ?? null },
        edits,
      })),
      ...plan.moves.map(({ from, to }) => RenameFile.create(folder.uriOf(from), folder.uriOf(to))),
    ],
  };
}
