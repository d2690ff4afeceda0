import {
  CodeActionKind,
  type CancellationToken,
  type CodeAction,
  type CodeActionParams,
  type Connection,
} from 'vscode-languageserver';
import { diagnoseInSteps, isAboutStaleFiles, quickFixesFor, safeFixesFor, type Diagnostic } from '../service/index.js';
import { rangeOf, sharesLineWith } from './folder.js';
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
  connection.onCodeAction(
    async ({ textDocument, range, context }: CodeActionParams, token): Promise<CodeAction[] | null> => {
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
      const actions = quickFixesFor(folder.workspace.snapshot, here, session.installation.gofmt)
        .filter(({ changes }) => changes.created.size === 0 || canCreateFiles(session))
        .map(({ title, changes, isPreferred, diagnostics }): CodeAction => ({
          title,
          kind: CodeActionKind.QuickFix,
          isPreferred,
          edit: workspaceEditOf(changes, folder, session),
          diagnostics: diagnostics.flatMap((each) => shownFor(each) ?? []),
        }));
      const safe = safeFixesFor(isAsked(FIX_ALL) ? fixable : []);
      if (!safe.isEmpty)
        actions.push({ title: 'Apply all safe fixes', kind: FIX_ALL, edit: workspaceEditOf(safe, folder, session) });
      if (isAsked(CodeActionKind.RefactorRewrite))
        actions.push(...renameActions(session, { textDocument, range, context }));
      if (isAsked(CodeActionKind.QuickFix))
        actions.push(...updateActions({ textDocument, range, context }, fixable.filter(isAboutStaleFiles)));
      return actions;
    },
  );
}
