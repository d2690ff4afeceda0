import { ErrorCodes, ResponseError, type Position, type TextDocumentIdentifier } from 'vscode-languageserver';
import { kindAround } from '../features/kind-at.js';
import { kindsNamed } from '../features/symbols.js';
import type { KindEntry } from '../layouts/index.js';
import type { Folder } from './folder.js';
import { cursorAt, indexIn } from './requests.js';
import type { Session } from './session.js';

/** The first argument of a command that is about one Kind. */
export interface KindTarget {
  readonly textDocument?: TextDocumentIdentifier;
  readonly uri?: string;
  readonly position?: Position;
  readonly kind?: string;
  /** The server is to ask which registration, and open it: for a client with no picker of its own. */
  readonly prompt?: boolean;
}

/** Takes a target, a Kind's name, or a URI and a position. */
export function targetOf([first, position]: readonly unknown[]): KindTarget {
  if (typeof first === 'string') return position ? { uri: first, position: position as Position } : { kind: first };
  if (typeof first === 'object' && first !== null) return first;
  throw new ResponseError(ErrorCodes.InvalidParams, 'Expected { textDocument, position } or the name of a Kind.');
}

export function findKind(
  { folders }: Session,
  { textDocument, uri = textDocument?.uri, position, kind = '' }: KindTarget,
): { folder: Folder; entry: KindEntry } | undefined {
  if (uri === undefined || !position) {
    return folders.all.flatMap((folder) =>
      kindsNamed(indexIn(folder).entries, kind).map((entry) => ({ folder, entry })),
    )[0];
  }
  const cursor = cursorAt(folders, { textDocument: { uri }, position });
  const entry = cursor && kindAround(indexIn(cursor.folder), cursor.file, cursor.offset)?.entry;
  return entry && { folder: cursor.folder, entry };
}
