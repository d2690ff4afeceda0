import { CreateFile, Range, RenameFile, type TextDocumentEdit, type WorkspaceEdit } from 'vscode-languageserver';
import { pathAfter, type EditPlan } from '../refactor/edit-plan.js';
import type { Move } from '../workspace/write.js';
import { rangeOf, type Folder } from './folder.js';
import type { Session } from './session.js';

export function canMoveFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('rename') ?? false;
}

export function canCreateFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create') ?? false;
}

export function creationOf(uri: string, newText: string): (CreateFile | TextDocumentEdit)[] {
  return [
    CreateFile.create(uri),
    { textDocument: { uri, version: null }, edits: [{ range: Range.create(0, 0, 0, 0), newText }] },
  ];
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
      ...[...plan.created].flatMap(([path, newText]) => creationOf(folder.uriOf(path), newText)),
      ...changes.map(({ uri, edits }) => ({
        textDocument: { uri, version: documents.get(uri)?.version ?? null },
        edits,
      })),
      ...[...plan.moves, ...bufferMoves(plan, folder, session)].map(({ from, to }) =>
        RenameFile.create(folder.uriOf(from), folder.uriOf(to)),
      ),
    ],
  };
}

/**
 * Helix leaves the buffers of a moved directory behind, and would write them under their old names. It does rename the
 * buffer of a file that has gone already.
 */
function bufferMoves({ byFile, moves }: EditPlan, folder: Folder, { editorName }: Session): Move[] {
  if (editorName !== 'helix') return [];
  const buffered = new Set([...folder.open.keys(), ...[...byFile.keys()].map(({ path }) => path)]);
  return [...buffered]
    .map((from) => ({ from, to: pathAfter(moves, from) }))
    .filter(({ from, to }) => from !== to && !moves.some((move) => move.from === from));
}
