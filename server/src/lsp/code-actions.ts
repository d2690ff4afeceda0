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
import { counted } from '../base/counted.js';
import type { ChangeSet } from '../edit/change-set.js';
import { PlanRefusal } from '../edit/refusal.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { asCommand, takesActions } from './apply-edit.js';
import { rangeOf, sharesLineWith, type Folder } from './folder.js';
import type { Located } from './folders.js';
import { updateActions } from './generated.js';
import type { Offer } from './history.js';
import { targetOf } from './kind-target.js';
import { planInBackground } from './refactoring.js';
import { renameActions } from './rename.js';
import { throwIfCancelled } from './requests.js';
import type { Session } from './session.js';
import { inSlices } from './slices.js';
import { canCreateFiles, workspaceEditOf } from './workspace-edit.js';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.calico-lsp`;

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];

export const APPLY_FIX = 'calico.applyFix';

/** Finds a fix again, since other files may change between the offer and the choice. */
interface FixTarget extends Pick<CodeActionParams, 'textDocument' | 'range'> {
  readonly title: string;
  /** Among the fixes of that title. */
  readonly index: number;
}

function staysIn(file: SourceFile, changes: ChangeSet): boolean {
  return changes.paths.every((path) => path === file.path);
}

/** Plans a fix that reaches into other files, for the client to have written. */
export function applyFixCommand(
  _connection: Connection,
  session: Session,
  args: readonly unknown[],
  token: CancellationToken,
): Promise<Offer & { brief: string }> {
  const { textDocument, range, title, index } = targetOf(args) as FixTarget;
  return planInBackground(session, { token, uri: textDocument.uri }, function* () {
    const gone = new PlanRefusal(`"${title}" no longer applies here.`);
    const { folder, file } = session.folders.locate(textDocument.uri) ?? {};
    if (!folder || !file) throw gone;
    const { snapshot } = folder.workspace;
    const here = (yield* diagnoseInSteps(snapshot, file)).filter((each) => sharesLineWith(range, each));
    const fix = quickFixesFor(snapshot, here, session.installation.gofmt).filter((each) => each.title === title)[index];
    if (!fix) throw gone;
    const changes = fix.completed ? yield* fix.completed() : fix.changes;
    const [first, second] = changes.paths;
    const brief = `Saved ${second ? counted(changes.paths.length, 'file') : first}: ${title}.`;
    return { ...session.history.offer({ folder, title, changes, files: [] }), brief };
  });
}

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
        if (session.writesPlans && (completed || !staysIn(located.file, fix.changes))) {
          const target: FixTarget = {
            textDocument,
            range,
            title,
            index: fixes.filter((each) => each.title === title).indexOf(fix),
          };
          actions.push({ ...action, command: { title, command: APPLY_FIX, arguments: [target] } });
        } else if (completed && canResolve()) {
          offered.set(JSON.stringify([textDocument.uri, title]), { fix, folder, snapshot });
          actions.push({ ...action, data: textDocument.uri });
        } else {
          // A Kind that was just typed has dozens of fixes, so only the one for all of its layers is completed.
          const quick = isPreferred || fixes.length <= 2 ? fix : { ...fix, completed: undefined };
          actions.push({ ...action, edit: await editOf(quick, folder, snapshot) });
        }
      }
      if (folder.workspace.snapshot.file(located.file.path) !== located.file) return null;
      // This runs on saving, which would leave another file changed in a hidden buffer.
      const isSaved = (each: Diagnostic): boolean =>
        !session.writesPlans || staysIn(located.file, safeFixesFor([each]));
      const safe = safeFixesFor(isAsked(FIX_ALL) ? fixable.filter(isSaved) : []);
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
