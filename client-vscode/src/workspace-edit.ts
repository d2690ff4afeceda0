import { existsSync } from 'node:fs';
import { Position, Range, Uri, workspace, WorkspaceEdit } from 'vscode';
import {
  DeleteFile,
  RenameFile,
  TextDocumentEdit,
  TextEdit,
  type WorkspaceEdit as ServerEdit,
} from 'vscode-languageclient';

/** With the files that it creates, moves and deletes, in the server's order. */
export function editorEditOf({ documentChanges = [] }: ServerEdit): WorkspaceEdit {
  const result = new WorkspaceEdit();
  const toCreate = new Set<string>();
  for (const change of documentChanges) {
    if (TextDocumentEdit.is(change)) {
      const uri = Uri.parse(change.textDocument.uri);
      const edits = change.edits.filter((edit) => TextEdit.is(edit));
      if (toCreate.delete(change.textDocument.uri)) create(result, uri, edits);
      else
        for (const {
          range: { start, end },
          newText,
        } of edits)
          result.replace(uri, new Range(start.line, start.character, end.line, end.character), newText);
    } else if (RenameFile.is(change)) result.renameFile(Uri.parse(change.oldUri), Uri.parse(change.newUri));
    else if (DeleteFile.is(change)) result.deleteFile(Uri.parse(change.uri));
    else toCreate.add(change.uri);
  }
  return result;
}

/** For a quick fix, which comes converted already, and never moves a file. */
export function withNoEmptyFiles(edit: WorkspaceEdit): WorkspaceEdit {
  if (!edit.entries().some(([uri]) => isNew(uri))) return edit;
  const result = new WorkspaceEdit();
  for (const [uri, edits] of edit.entries()) {
    if (isNew(uri)) create(result, uri, edits);
    else result.set(uri, edits);
  }
  return result;
}

function isNew(uri: Uri): boolean {
  return !existsSync(uri.fsPath) && !workspace.textDocuments.some((open) => open.uri.toString() === uri.toString());
}

/**
 * gopls writes a package clause into a file that is created empty, which would then have two. So each new file starts
 * with its last line break, and the rest stays a text edit, which the preview can show.
 */
function create(edit: WorkspaceEdit, uri: Uri, edits: readonly { newText: string }[]): void {
  const text = edits.map(({ newText }) => newText).join('');
  const end = text.search(/(\r?\n)?$/);
  edit.createFile(uri, { contents: Buffer.from(text.slice(end)) });
  edit.insert(uri, new Position(0, 0), text.slice(0, end));
}
