import { commands, languages, ProgressLocation, Uri, ViewColumn, window, workspace } from 'vscode';
import { checkWritable, closeTabs, followFiles, saveBuffers } from './buffers.js';
import type { LeftoversTree } from './leftovers-tree.js';
import { cursorAt } from './places.js';
import type { Plan, Refactoring } from './protocol.js';
import type { ReadOnlyDocuments } from './read-only-documents.js';
import type { Server } from './server.js';
import type { UndoKey } from './undo-key.js';

const UNDO = 'Undo Last Refactoring';
const HEADING = 'This is a preview. Apply, at the top right, saves all of it. Nothing has changed yet.';

/** Shows what the server plans, and has the server write it. The editor's own preview can apply a part, and only to buffers. */
export class Refactorings {
  private previewed?: { readonly uri: Uri; readonly refactoring: Refactoring };

  constructor(
    private readonly server: Server,
    private readonly documents: ReadOnlyDocuments,
    private readonly leftovers: LeftoversTree,
    private readonly undoKey: UndoKey,
  ) {}

  async preview(title: string, command: string, argument: object): Promise<void> {
    const refactoring = await this.plan<Refactoring>(title, command, { ...argument, diff: true });
    await this.discard();
    const text = [HEADING, refactoring.summary, refactoring.diff].join('\n\n');
    const uri = this.documents.set(`Preview of ${title}.diff`, text);
    this.previewed = { uri, refactoring };
    await window.showTextDocument(uri, { preview: false });
  }

  async discard(): Promise<void> {
    const { previewed } = this;
    this.previewed = undefined;
    if (previewed) await closeTabs([previewed.uri]);
  }

  async apply(): Promise<void> {
    if (!this.previewed) throw new Error('This preview is out of date. Run the command again.');
    const { refactoring } = this.previewed;
    const { title, summary, leftovers, declaration } = refactoring;
    await this.discard();
    await this.write(refactoring);
    const report = this.documents.set(`${title}.txt`, `${summary}\n\n"Calico: ${UNDO}" takes all of this back.\n`);
    await this.undoKey.claim([report.toString(), ...refactoring.files.map(({ newUri }) => newUri)]);
    await this.leftovers.show(leftovers);
    if (declaration)
      await commands.executeCommand('vscode.open', Uri.parse(declaration.uri), cursorAt(declaration.range.start));
    // A language of its own, so that long sentences wrap.
    await languages.setTextDocumentLanguage(await workspace.openTextDocument(report), 'calico-summary');
    await window.showTextDocument(report, declaration && { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }

  /** For a change that needs no preview, such as a quick fix. */
  async run(title: string, command: string, argument: object): Promise<void> {
    const plan = await this.plan(title, command, argument);
    await this.write(plan);
    const isEmpty = plan.files.length + plan.deleted.length === 0;
    if (!isEmpty) await this.undoKey.claim(plan.files.map(({ newUri }) => newUri));
    void window.showInformationMessage(plain(plan.brief));
  }

  async undo(): Promise<void> {
    const plan = await this.plan(UNDO, 'calico.undoRefactoring', {});
    if (!(await window.showWarningMessage(`Undo "${plan.title}" in all of its files?`, { modal: true }, 'Undo')))
      return;
    await this.write(plan);
    await this.undoKey.claim([]);
    await this.leftovers.show([]);
    await closeTabs([this.documents.uriOf(`${plan.title}.txt`)]);
    void window.showInformationMessage(plain(plan.brief));
  }

  private async plan<Result extends Plan>(title: string, command: string, argument: object): Promise<Result> {
    const plan = await window.withProgress({ location: ProgressLocation.Window, title }, () =>
      this.server.execute<Result>(command, { ...argument, apply: false }),
    );
    checkWritable(plan);
    return plan;
  }

  private async write(plan: Plan): Promise<void> {
    checkWritable(plan);
    await saveBuffers(plan);
    await this.server.execute('calico.writePlan', { id: plan.id });
    await followFiles(plan);
  }
}

/** A notification makes a link of `[text](command:…)`, which a file's name could hold. */
export function plain(message: string): string {
  return message.replaceAll('](', '] (');
}
