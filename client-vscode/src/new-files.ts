import { existsSync } from 'node:fs';
import { Position, workspace, WorkspaceEdit, type Uri } from 'vscode';

function isNew(uri: Uri): boolean {
  return !existsSync(uri.fsPath) && !workspace.textDocuments.some((open) => open.uri.toString() === uri.toString());
}

/**
 * gopls writes a package clause into a file that is created empty, which would then have two. So each new file starts
 * with its last line break, and the rest stays a text edit, which the preview can show. No edit both creates and moves.
 */
export function withNoEmptyFiles(edit: WorkspaceEdit): WorkspaceEdit {
  if (!edit.entries().some(([uri]) => isNew(uri))) return edit;
  const result = new WorkspaceEdit();
  for (const [uri, edits] of edit.entries()) {
    if (!isNew(uri)) {
      result.set(uri, edits);
      continue;
    }
    const text = edits.map(({ newText }) => newText).join('');
    const end = text.search(/(\r?\n)?$/);
    result.createFile(uri, { contents: Buffer.from(text.slice(end)) });
    result.insert(uri, new Position(0, 0), text.slice(0, end));
  }
  return result;
}
