import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { indexInSteps } from '../service/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Folder } from './folder.js';
import type { Folders, Located } from './folders.js';
import { inSlices } from './slices.js';

export interface Cursor extends Located {
  readonly offset: number;
}

type Answer<Result> = Result | undefined | Promise<Result | undefined>;

/** The folder as it is now, once its index is built. Quicker requests are answered meanwhile. */
export async function indexedSnapshot(folder: Folder, token: CancellationToken): Promise<Snapshot> {
  const { snapshot } = folder.workspace;
  await inSlices(indexInSteps(snapshot), () => !token.isCancellationRequested);
  throwIfCancelled(token);
  return snapshot;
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
  answer: (cursor: Cursor, params: Params, token: CancellationToken) => Answer<Result>,
): (params: Params, token: CancellationToken) => Promise<Result | null> {
  return async (params, token) => {
    throwIfCancelled(token);
    const cursor = cursorAt(folders, params);
    return (cursor && (await answer(cursor, params, token))) ?? null;
  };
}
