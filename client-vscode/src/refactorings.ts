import {
  languages,
  ProgressLocation,
  TabInputText,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Tab,
  type TextDocument,
} from 'vscode';
import { TextDocumentEdit } from 'vscode-languageclient';
import type { LeftoversTree } from './leftovers-tree.js';
import { cursorAt } from './places.js';
import type { KindTarget, Refactoring } from './protocol.js';
import type { ReadOnlyDocuments } from './read-only-documents.js';
import { SYNCED_FILES, type Server } from './server.js';
import { editorEditOf } from './workspace-edit.js';

/** Takes a change that the server plans through the refactor preview and onto the disk. */
export class Refactorings {
  constructor(
    private readonly server: Server,
    private readonly documents: ReadOnlyDocuments,
    private readonly leftovers: LeftoversTree,
  ) {}

  async run<Argument extends Pick<KindTarget, 'textDocument'>>(
    title: string,
    command: string,
    argument: Argument,
  ): Promise<void> {
    const { edit, files, summary, leftovers, declaration } = await window.withProgress(
      { location: ProgressLocation.Window, title },
      () => this.server.execute<Refactoring>(command, { ...argument, apply: false }),
    );
    const edited = (edit.documentChanges ?? []).flatMap((change) =>
      TextDocumentEdit.is(change) ? change.textDocument.uri : [],
    );
    const unseen = unsavedAmong(edited).find((document) => !languages.match(SYNCED_FILES, document));
    if (unseen) throw new Error(`Save ${workspace.asRelativePath(unseen.uri)} first: it has to change too.`);

    const previewed = editorEditOf(edit);
    // The preview opens only if an entry needs confirmation, and unticks those that do. This one does nothing and is hidden.
    const existing = Uri.parse(argument.textDocument.uri);
    previewed.createFile(existing, { ignoreIfExists: true }, { label: title, needsConfirmation: true });
    const newUris = new Map(files.map(({ uri, newUri }) => [normalized(uri), normalized(newUri)]));
    const shownBefore = new Set(fileTabs().map(({ uri }) => newUris.get(uri)));
    if (!(await workspace.applyEdit(previewed, { isRefactoring: true }))) return;

    // Moves reach the disk at once, so the edits must too.
    const changed = edited.flatMap((uri) => newUris.get(normalized(uri)) ?? []);
    await Promise.all(unsavedAmong(changed).map((document) => document.save()));
    await closeSaved(changed.filter((uri) => !shownBefore.has(uri)));
    await this.leftovers.show(leftovers);
    if (declaration) await window.showTextDocument(Uri.parse(declaration.uri), cursorAt(declaration.range.start));
    const beside = declaration && { viewColumn: ViewColumn.Beside, preserveFocus: true };
    await window.showTextDocument(this.documents.set(`${title}.txt`, summary), beside);
  }
}

function fileTabs(): { tab: Tab; uri: string }[] {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => (tab.input instanceof TabInputText ? { tab, uri: tab.input.uri.toString() } : []));
}

/** The editor opens a tab for each file that an edit changes, which for a rename is over a hundred. */
async function closeSaved(uris: readonly string[]): Promise<void> {
  const saved = fileTabs().filter(({ uri }) => uris.includes(uri) && unsavedAmong([uri]).length === 0);
  await window.tabGroups.close(
    saved.map(({ tab }) => tab),
    true,
  );
}

function unsavedAmong(uris: readonly string[]): TextDocument[] {
  const wanted = new Set(uris.map(normalized));
  return workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && wanted.has(uri.toString()));
}

/** The server and the editor escape different characters. */
function normalized(uri: string): string {
  return Uri.parse(uri).toString();
}
