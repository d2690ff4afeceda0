import {
  CodeActionKind,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { EditPlan } from '../refactor/edit-plan.js';
import { applyRule, type Diagnostic } from '../rules/diagnose.js';
import { rules } from '../rules/index.js';
import { memoize, memoizeWeakly } from '../syntax/memoize.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { CrdUpdates } from './crds.js';
import { rangeOf } from './folder.js';
import { renameActions } from './rename.js';
import type { Session } from './session.js';
import { workspaceEditOf } from './workspace-edit.js';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.calico-lsp`;

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];

/** Editors ask on every move of the cursor. The publisher logs a rule that fails. */
const fixableIn = memoizeWeakly((snapshot: Snapshot) =>
  memoize((file: SourceFile): Diagnostic[] =>
    rules.flatMap((rule) => {
      try {
        return applyRule(rule, snapshot, file).filter(({ fix }) => fix);
      } catch {
        return [];
      }
    }),
  ),
);

export function serveCodeActions(connection: Connection, session: Session): void {
  const crdUpdates = new CrdUpdates(connection, session);
  connection.onCodeActionResolve((action) => crdUpdates.resolve(action));
  connection.onCodeAction(async ({ textDocument, range, context }: CodeActionParams): Promise<CodeAction[] | null> => {
    const located = session.folders.locate(textDocument.uri);
    if (!located) return null;
    const { folder, file } = located;
    const isAsked = (kind: string): boolean =>
      context.only?.some((each) => `${kind}.`.startsWith(each && `${each}.`)) ?? kind !== FIX_ALL;
    const inFile = (): Diagnostic[] => fixableIn(folder.workspace.snapshot)(file);
    const editOf = (diagnostics: readonly Diagnostic[]): WorkspaceEdit => {
      const plan = new EditPlan();
      for (const { fix } of diagnostics) plan.add(fix?.edits ?? []);
      return workspaceEditOf(plan, folder, session);
    };

    const actions: CodeAction[] = [];
    for (const diagnostic of isAsked(CodeActionKind.QuickFix) ? inFile() : []) {
      const { start, end } = rangeOf(diagnostic);
      // By line, since some editors send only the cursor, wherever on the line it is.
      if (!diagnostic.fix || end.line < range.start.line || start.line > range.end.line) continue;
      actions.push({
        title: diagnostic.fix.title,
        kind: CodeActionKind.QuickFix,
        isPreferred: true,
        diagnostics: context.diagnostics.filter(
          ({ code, range: shown }) =>
            code === diagnostic.code && shown.start.line === start.line && shown.start.character === start.character,
        ),
        edit: editOf([diagnostic]),
      });
    }
    const all = isAsked(FIX_ALL) ? inFile() : [];
    if (all.length > 0) actions.push({ title: 'Apply all quick fixes', kind: FIX_ALL, edit: editOf(all) });
    if (isAsked(CodeActionKind.RefactorRewrite))
      actions.push(...renameActions(session, { textDocument, range, context }));
    if (isAsked(CodeActionKind.QuickFix))
      actions.push(...(await crdUpdates.actionsFor({ textDocument, range, context })));
    return actions;
  });
}
