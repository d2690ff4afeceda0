import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type CodeAction,
  type CodeActionParams,
  type Command,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import {
  diagnoseInSteps,
  isAboutStaleFiles,
  quickFixesFor,
  safeFixesFor,
  type Diagnostic,
  type QuickFix,
} from '../service/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { asCommand, takesActions } from './apply-edit.js';
import { rangeOf, sharesLineWith, type Folder } from './folder.js';
import type { Located } from './folders.js';
import { updateActions } from './generated.js';
import { renameActions } from './rename.js';
import { throwIfCancelled } from './requests.js';
import type { Session } from './session.js';
import { inSlices } from './slices.js';
import { canCreateFiles, workspaceEditOf } from './workspace-edit.js';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.calico-lsp`;

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];

/** Editors ask on every move of the cursor, so this waits its turn. Undefined if the document has changed meanwhile. */
async function fixableIn(
  { folder: { workspace }, file }: Located,
  token: CancellationToken,
): Promise<Diagnostic[] | undefined> {
  for (;;) {
    throwIfCancelled(token);
    const { snapshot } = workspace;
    if (snapshot.file(file.path) !== file) return undefined;
    // The publisher logs a rule that fails.
    const found = await inSlices(
      diagnoseInSteps(snapshot, file),
      () => workspace.snapshot === snapshot && !token.isCancellationRequested,
    );
    if (found && workspace.snapshot === snapshot)
      return found.filter((each) => each.fix ?? each.findFix ?? each.lacks ?? isAboutStaleFiles(each));
  }
}

export function serveCodeActions(connection: Connection, session: Session): void {
  /** The layer fixes of the last answer, which a client may ask to have completed. */
  const offered = new Map<string, { fix: QuickFix; folder: Folder; snapshot: Snapshot }>();
  const canResolve = (): boolean =>
    takesActions(session) &&
    session.capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit') === true;
  const editOf = async (
    { changes, completed }: QuickFix,
    folder: Folder,
    snapshot: Snapshot,
  ): Promise<WorkspaceEdit> => {
    const all = completed && (await inSlices(completed(), () => folder.workspace.snapshot === snapshot));
    const isPossible = all && all.deleted.size === 0 && (all.created.size === 0 || canCreateFiles(session));
    return workspaceEditOf(isPossible ? all : changes, folder, session);
  };
  connection.onCodeActionResolve(async (action) => {
    if (action.data === undefined) return action;
    const known = offered.get(JSON.stringify([action.data, action.title]));
    const edit = known && (await editOf(known.fix, known.folder, known.snapshot));
    if (edit && known.folder.workspace.snapshot === known.snapshot) return { ...action, edit };
    throw new ResponseError(LSPErrorCodes.ContentModified, 'The files changed meanwhile. Try again.');
  });
  connection.onCodeAction(
    async ({ textDocument, range, context }: CodeActionParams, token): Promise<(CodeAction | Command)[] | null> => {
      const located = session.folders.locate(textDocument.uri);
      const fixable = located && (await fixableIn(located, token));
      if (!fixable) return null;
      const { folder } = located;
      const isAsked = (kind: string): boolean =>
        context.only?.some((each) => `${kind}.`.startsWith(each && `${each}.`)) ?? kind !== FIX_ALL;
      const shownFor = (diagnostic: Diagnostic): CodeAction['diagnostics'] => {
        const { start } = rangeOf(diagnostic);
        return context.diagnostics.filter(
          ({ code, range: shown, message }) =>
            code === diagnostic.code &&
            shown.start.line === start.line &&
            shown.start.character === start.character &&
            (!diagnostic.lacks || message === diagnostic.message),
        );
      };

      // By line, since some editors send only the cursor, wherever on the line it is.
      const here = isAsked(CodeActionKind.QuickFix) ? fixable.filter((each) => sharesLineWith(range, each)) : [];
      const { snapshot } = folder.workspace;
      const fixes = quickFixesFor(snapshot, here, session.installation.gofmt).filter(
        ({ changes }) => changes.created.size === 0 || canCreateFiles(session),
      );
      for (const [key, each] of offered) if (each.folder.workspace.snapshot !== each.snapshot) offered.delete(key);
      const actions: CodeAction[] = [];
      for (const fix of fixes) {
        const { title, isPreferred, completed } = fix;
        const diagnostics = fix.diagnostics.flatMap((each) => shownFor(each) ?? []);
        const action = { title, kind: CodeActionKind.QuickFix, isPreferred, diagnostics };
        if (completed && canResolve()) {
          offered.set(JSON.stringify([textDocument.uri, title]), { fix, folder, snapshot });
          actions.push({ ...action, data: textDocument.uri });
        } else {
          // A Kind that was just typed has dozens of fixes, so only the one for all of its layers is completed.
          const quick = isPreferred || fixes.length <= 2 ? fix : { ...fix, completed: undefined };
          actions.push({ ...action, edit: await editOf(quick, folder, snapshot) });
        }
      }
      if (folder.workspace.snapshot.file(located.file.path) !== located.file) return null;
      const safe = safeFixesFor(isAsked(FIX_ALL) ? fixable : []);
      if (!safe.isEmpty)
        actions.push({ title: 'Apply all safe fixes', kind: FIX_ALL, edit: workspaceEditOf(safe, folder, session) });
      if (isAsked(CodeActionKind.RefactorRewrite))
        actions.push(...renameActions(session, { textDocument, range, context }));
      if (isAsked(CodeActionKind.QuickFix))
        actions.push(...updateActions({ textDocument, range, context }, fixable.filter(isAboutStaleFiles)));
      return takesActions(session) ? actions : actions.map(asCommand);
    },
  );
}
