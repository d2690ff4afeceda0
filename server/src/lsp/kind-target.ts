import {
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  type Position,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { fieldAtOffset, kindAtOffset, kindsCalled, type FieldInfo, type KindInfo } from '../service/index.js';
import type { Folder } from './folder.js';
import { cursorAt } from './requests.js';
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
  { textDocument, uri = textDocument?.uri, position, kind: name = '' }: KindTarget,
): { folder: Folder; kind: KindInfo } | undefined {
  if (uri === undefined || !position) {
    return folders.all.flatMap((folder) =>
      kindsCalled(folder.workspace.snapshot, name).map((kind) => ({ folder, kind })),
    )[0];
  }
  const cursor = cursorAt(folders, { textDocument: { uri }, position });
  const kind = cursor && kindAtOffset(cursor.folder.workspace.snapshot, cursor.file, cursor.offset);
  return kind && { folder: cursor.folder, kind };
}

/** The field that has a site at the target's position. */
export function findField(
  { folders }: Session,
  { textDocument, uri = textDocument?.uri, position }: KindTarget,
): { folder: Folder; field: FieldInfo } | undefined {
  const cursor = uri !== undefined && position ? cursorAt(folders, { textDocument: { uri }, position }) : undefined;
  const hit = cursor && fieldAtOffset(cursor.folder.workspace.snapshot, cursor.file, cursor.offset);
  return hit && { folder: cursor.folder, field: hit.field };
}

/** The folder of a command that is about a whole repository. */
export function folderOf({ folders }: Session, { textDocument }: KindTarget): Folder {
  const uri = textDocument?.uri;
  const holding = folders.all.filter(
    (folder) => typeof uri === 'string' && `${uri}/`.startsWith(folder.uriOf('').replace(/\/?$/, '/')),
  );
  const folder =
    (typeof uri === 'string' ? folders.locate(uri)?.folder : undefined) ??
    holding[0] ??
    (folders.all.length === 1 ? folders.all[0] : undefined);
  if (folder) return folder;
  throw new ResponseError(LSPErrorCodes.RequestFailed, 'Open a file of the repository first.');
}
