import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { indexOf, type Index } from '../layouts/index.js';
import { projectOf, type Project } from '../model/project.js';
import type { Folder } from './folder.js';
import type { Folders, Located } from './folders.js';

export interface Cursor extends Located {
  readonly offset: number;
}

export function indexIn(folder: Folder): Index {
  return indexOf(folder.workspace.snapshot);
}

/** Unlike the index, this reads no file until it is asked about one. */
export function projectIn(folder: Folder): Project {
  return projectOf(folder.workspace.snapshot);
}

export function cursorAt(folders: Folders, { textDocument, position }: TextDocumentPositionParams): Cursor | undefined {
  const located = folders.locate(textDocument.uri);
  return located && { ...located, offset: located.file.lines.offsetAt(position) };
}

export function throwIfCancelled(token: CancellationToken): void {
  if (token.isCancellationRequested)
    throw new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
}

/** The handler of a request about a position. It answers null in a document that is none of ours. */
export function atCursor<Params extends TextDocumentPositionParams, Result>(
  folders: Folders,
  answer: (cursor: Cursor, params: Params) => Result | undefined,
): (params: Params, token: CancellationToken) => Result | null {
  return (params, token) => {
    throwIfCancelled(token);
    const cursor = cursorAt(folders, params);
    return (cursor && answer(cursor, params)) ?? null;
  };
}
