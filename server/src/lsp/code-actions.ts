import {
  CodeActionKind,
  type CancellationToken,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { ChangeSet } from '../edit/change-set.js';
import { diagnoseInSteps, type Diagnostic } from '../rules/diagnose.js';
import { fixTitle } from '../rules/fix-title.js';
import { allLacking } from '../rules/fix.js';
import { fixOf, safeFixOf, type Fix } from '../rules/rule.js';
import { groupBy } from '../syntax/group-by.js';
import { CrdUpdates } from './crds.js';
import { rangeOf, sharesLineWith } from './folder.js';
import type { Located } from './folders.js';
import { allLayersAction, layerAction } from './new-kind.js';
import { renameActions } from './rename.js';
import { throwIfCancelled } from './requests.js';
import type { Session } from './session.js';
import { inSlices } from './slices.js';
import { workspaceEditOf } from './workspace-edit.js';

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
      return found.filter(({ fix, findFix, lacks }) => fix ?? findFix ?? lacks);
  }
}

export function serveCodeActions(connection: Connection, session: Session): void {
  const crdUpdates = new CrdUpdates(connection, session);
  connection.onCodeActionResolve((action) => crdUpdates.resolve(action));
  connection.onCodeAction(
    async ({ textDocument, range, context }: CodeActionParams, token): Promise<CodeAction[] | null> => {
      const located = session.folders.locate(textDocument.uri);
      const fixable = located && (await fixableIn(located, token));
      if (!fixable) return null;
      const { folder } = located;
      const isAsked = (kind: string): boolean =>
        context.only?.some((each) => `${kind}.`.startsWith(each && `${each}.`)) ?? kind !== FIX_ALL;
      const editOf = (fixes: readonly Fix[]): WorkspaceEdit => {
        const plan = new ChangeSet();
        for (const { edits } of fixes) if (!plan.touches(edits)) plan.edit(edits);
        return workspaceEditOf(plan, folder, session);
      };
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
      const actions: CodeAction[] = [];
      for (const lacking of groupBy(
        here.filter(({ lacks }) => lacks),
        ({ kind }) => kind,
      ).values()) {
        const [first] = lacking;
        const action =
          first.lacks && allLayersAction(session, folder, allLacking(folder.workspace.snapshot, first, first.lacks));
        if (action)
          actions.push({ ...action, isPreferred: true, diagnostics: lacking.flatMap((each) => shownFor(each) ?? []) });
      }
      for (const diagnostic of here) {
        const fix = fixOf(diagnostic);
        const action = fix
          ? { title: fixTitle(fix), kind: CodeActionKind.QuickFix, isPreferred: true, edit: editOf([fix]) }
          : diagnostic.lacks && layerAction(session, folder, diagnostic.lacks);
        if (action) actions.push({ ...action, diagnostics: shownFor(diagnostic) });
      }
      // This one may run on every save.
      const all = isAsked(FIX_ALL) ? fixable.flatMap((each) => safeFixOf(each) ?? []) : [];
      if (all.length > 0) actions.push({ title: 'Apply all safe fixes', kind: FIX_ALL, edit: editOf(all) });
      if (isAsked(CodeActionKind.RefactorRewrite))
        actions.push(...renameActions(session, { textDocument, range, context }));
      if (isAsked(CodeActionKind.QuickFix))
        actions.push(...(await crdUpdates.actionsFor({ textDocument, range, context })));
      return actions;
    },
  );
}
