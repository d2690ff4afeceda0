import type { Connection } from 'vscode-languageserver';
import { crdsOfKind, crdTexts, kindMadeOf, type CrdText, type KindInfo } from '../service/index.js';
import type { Folder } from './folder.js';
import { findKind, targetOf, type KindTarget } from './kind-target.js';
import { cursorAt } from './requests.js';
import type { Session } from './session.js';

export const PREVIEW_CRD = 'calico.previewCrd';

interface Preview {
  readonly kind: string;
  readonly crds: readonly CrdText[];
}

/** The CRDs of a Kind from the unsaved buffers, as controller-gen writes them. */
export function previewCrd(_connection: Connection, session: Session, args: readonly unknown[]): Preview | null {
  const target = targetOf(args);
  const found = findKind(session, target) ?? kindAtType(session, target);
  if (!found) return null;
  const { snapshot } = found.folder.workspace;
  return { kind: found.kind.name, crds: crdTexts(snapshot, crdsOfKind(snapshot, found.kind)) };
}

/** Any type that a Kind is made of stands for it. */
function kindAtType(session: Session, target: KindTarget): { folder: Folder; kind: KindInfo } | undefined {
  const { textDocument, uri = textDocument?.uri, position } = target;
  const cursor = uri && position ? cursorAt(session.folders, { textDocument: { uri }, position }) : undefined;
  const kind = cursor && kindMadeOf(cursor.folder.workspace.snapshot, cursor.file, cursor.offset);
  return kind && { folder: cursor.folder, kind };
}
