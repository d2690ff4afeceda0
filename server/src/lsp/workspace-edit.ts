import {
  CreateFile,
  DeleteFile,
  Range,
  RenameFile,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { ChangeSet } from '../edit/change-set.js';
import { PlanRefusal } from '../edit/refusal.js';
import { pathAfter, pathBefore, type Move } from '../workspace/moves.js';
import { rangeOf, type Folder } from './folder.js';
import type { Session } from './session.js';

export function canMoveFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('rename') ?? false;
}

export function canCreateFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create') ?? false;
}

function canDeleteFiles({ capabilities }: Session): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('delete') ?? false;
}

function creationOf(uri: string, newText: string): (CreateFile | TextDocumentEdit)[] {
  return [
    CreateFile.create(uri),
    { textDocument: { uri, version: null }, edits: [{ range: Range.create(0, 0, 0, 0), newText }] },
  ];
}

/**
 * With each document's version where the editor takes it, so that it refuses an edit that typing has overtaken. Moves
 * come last, since some editors make them last wherever they stand.
 */
export function workspaceEditOf(plan: ChangeSet, folder: Folder, session: Session): WorkspaceEdit {
  const { capabilities, documents } = session;
  const [deleted] = plan.deleted;
  if (deleted && !canDeleteFiles(session))
    throw new PlanRefusal(`${deleted.path} must be deleted, which this editor cannot do. Use the command line.`);
  const changes = [...plan.byFile].map(([file, edits]) => ({
    uri: folder.uriOf(file.path),
    edits: edits.map((edit) => ({ range: rangeOf(edit), newText: edit.newText })),
  }));
  // Neovim declares only the moves, which cannot be sent in any other form.
  if (
    !capabilities.workspace?.workspaceEdit?.documentChanges &&
    !canMoveFiles(session) &&
    plan.created.size + plan.deleted.size === 0
  )
    return { changes: Object.fromEntries(changes.map(({ uri, edits }) => [uri, edits])) };
  // Only a file that takes the place of a moved one has to wait for the moves.
  const mustWait = (path: string): boolean => pathAfter(plan.moves, pathBefore(plan.moves, path)) !== path;
  const early = [...plan.created].filter(([path]) => !mustWait(path));
  const late = [...plan.created].filter(([path]) => mustWait(path));
  return {
    documentChanges: [
      ...[...plan.deleted].map(({ path }) => DeleteFile.create(folder.uriOf(path))),
      ...early.flatMap(([path, newText]) => creationOf(folder.uriOf(pathBefore(plan.moves, path)), newText)),
      ...changes.map(({ uri, edits }) => ({
        textDocument: { uri, version: documents.get(uri)?.version ?? null },
        edits,
      })),
      ...[...plan.moves, ...bufferMoves(plan, folder, session)].map(({ from, to }) =>
        RenameFile.create(folder.uriOf(from), folder.uriOf(to)),
      ),
      ...late.flatMap(([path, newText]) => creationOf(folder.uriOf(path), newText)),
    ],
  };
}

/**
 * Helix leaves the buffers of a moved directory behind, and would write them under their old names. It does rename the
 * buffer of a file that has gone already.
 */
function bufferMoves({ byFile, moves, created }: ChangeSet, folder: Folder, { editorName }: Session): Move[] {
  if (editorName !== 'helix') return [];
  const buffered = new Set([
    ...folder.open.keys(),
    ...[...byFile.keys()].map(({ path }) => path),
    ...[...created.keys()].map((path) => pathBefore(moves, path)),
  ]);
  return [...buffered]
    .map((from) => ({ from, to: pathAfter(moves, from) }))
    .filter(({ from, to }) => from !== to && !moves.some((move) => move.from === from));
}
