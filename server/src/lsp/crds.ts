import {
  CodeActionKind,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import {
  crdsAtPaths,
  crdsOfKind,
  crdTexts,
  isRefusal,
  kindMadeOf,
  STALE_CRD,
  staleCrdPaths,
  updateCrds,
  type CrdText,
  type KindInfo,
} from '../service/index.js';
import type { Location } from '../workspace/source-file.js';
import { sharesLineWith, type Folder } from './folder.js';
import { findKind, targetOf, type KindTarget } from './kind-target.js';
import { cursorAt } from './requests.js';
import type { Session } from './session.js';
import { canCreateFiles, workspaceEditOf } from './workspace-edit.js';

export const PREVIEW_CRD = 'calico.previewCrd';

const UPDATE_CRD = 'Update CRD';

interface Preview {
  readonly kind: string;
  readonly crds: readonly CrdText[];
}

/** What an action that is resolved later has to remember. */
interface Update {
  readonly uri: string;
  readonly paths: readonly string[];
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

/** "Update CRD", on a line that a committed CRD disagrees with, and on a Kind whose CRD is stale or missing. */
export class CrdUpdates {
  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
  ) {}

  async actionsFor({ textDocument: { uri }, range, context }: CodeActionParams): Promise<CodeAction[]> {
    const { folder, file } = this.session.folders.locate(uri) ?? {};
    if (!folder || !file?.isGo) return [];
    const paths = staleCrdPaths(folder.workspace.snapshot, {
      isWanted: (location: Location) => location.file === file && sharesLineWith(range, location),
      withMissing: canCreateFiles(this.session),
    });
    if (paths.length === 0) return [];
    const action = {
      title: UPDATE_CRD,
      kind: CodeActionKind.QuickFix,
      diagnostics: context.diagnostics.filter(({ code }) => code === STALE_CRD),
    };
    // Formatting is slow, and editors ask for actions on every move of the cursor.
    if (this.session.capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit'))
      return [{ ...action, data: { uri, paths } }];
    const update = await this.editFor(folder, paths);
    return typeof update === 'string' ? [] : [{ ...action, edit: update.edit }];
  }

  async resolve(action: CodeAction): Promise<CodeAction> {
    const { uri = '', paths } = (action.data ?? {}) as Partial<Update>;
    const folder = action.title === UPDATE_CRD && Array.isArray(paths) && this.session.folders.locate(uri)?.folder;
    if (!folder) return action;
    const update = await this.editFor(folder, paths);
    if (typeof update === 'string') throw new ResponseError(LSPErrorCodes.RequestFailed, update);
    const { edit, message } = update;
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
    return { ...action, edit };
  }

  /** Or why there can be none. */
  private async editFor(
    folder: Folder,
    paths: readonly unknown[],
  ): Promise<{ edit: WorkspaceEdit; message: string } | string> {
    const { snapshot } = folder.workspace;
    try {
      const { changes, left, afterword } = await updateCrds(snapshot, crdsAtPaths(snapshot, paths));
      if (folder.workspace.snapshot !== snapshot)
        return 'The files changed while the CRD was being formatted. Try again.';
      if (changes.isEmpty) return left[0] ?? 'The change to the types explains no difference in the CRD.';
      return {
        edit: workspaceEditOf(changes, folder, this.session),
        message: [...left.slice(0, 1), afterword].join(' '),
      };
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
  }
}
