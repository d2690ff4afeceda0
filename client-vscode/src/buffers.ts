// The editor's side of a plan that the server writes.
import { commands, languages, RelativePattern, TabInputText, Uri, window, workspace, type TextDocument } from 'vscode';
import type { Plan } from './protocol.js';
import { SYNCED_FILES } from './server.js';

function touchedBy({ files, deleted }: Plan): Uri[] {
  return [...files.map(({ uri }) => uri), ...deleted].map((uri) => Uri.parse(uri));
}

function unsavedIn(plan: Plan): TextDocument[] {
  const touched = new Set(touchedBy(plan).map(String));
  return workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && touched.has(uri.toString()));
}

/** Refuses for what only the editor knows. */
export function checkWritable(plan: Plan): void {
  const unseen = unsavedIn(plan).find((document) => !languages.match(SYNCED_FILES, document));
  if (unseen) throw new Error(`Save ${workspace.asRelativePath(unseen.uri)} first: it has to change too.`);
  const locked = touchedBy(plan).find((uri) => isListed(uri, 'readonlyInclude') && !isListed(uri, 'readonlyExclude'));
  if (locked)
    throw new Error(
      `${workspace.asRelativePath(locked)} has to change too, but files.readonlyInclude makes it read-only. No file was changed.`,
    );
}

function isListed(uri: Uri, setting: string): boolean {
  const folder = workspace.getWorkspaceFolder(uri);
  const patterns = Object.entries(workspace.getConfiguration('files', uri).get<object>(setting) ?? {})
    .filter(([, isOn]) => isOn)
    .flatMap(([glob]) => (folder ? [glob, new RelativePattern(folder, glob)] : [glob]));
  // The only glob matcher of the API. It reads nothing else of a document.
  const document = { uri, languageId: '' } as TextDocument;
  return patterns.some((pattern) => languages.match({ pattern }, document) > 0);
}

export async function saveBuffers(plan: Plan): Promise<void> {
  for (const document of unsavedIn(plan)) {
    if (!(await document.save()))
      throw new Error(`${workspace.asRelativePath(document.uri)} could not be saved. No file was changed.`);
  }
}

/** Tabs follow the files that have moved. The editor reloads the edited ones by itself. */
export async function followFiles({ files, deleted }: Plan): Promise<void> {
  const targets = new Map<string, Uri | undefined>([
    ...deleted.map((uri) => [Uri.parse(uri).toString(), undefined] as const),
    ...files
      .filter(({ uri, newUri }) => uri !== newUri)
      .map(({ uri, newUri }) => [Uri.parse(uri).toString(), Uri.parse(newUri)] as const),
  ]);
  const stale = window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => {
      const uri = tab.input instanceof TabInputText ? tab.input.uri.toString() : '';
      if (!targets.has(uri) || tab.isDirty) return [];
      const { selection } = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri) ?? {};
      const options = { selection, background: !tab.isActive, preserveFocus: !tab.group.isActive, preview: false };
      return { tab, target: targets.get(uri), options: { ...options, viewColumn: tab.group.viewColumn } };
    });
  // Not `showTextDocument`, which keeps a document open in every language server for minutes after its tab has closed.
  for (const { target, options } of stale) if (target) await commands.executeCommand('vscode.open', target, options);
  await closeTabs(stale.map(({ tab }) => (tab.input as TabInputText).uri));
}

export async function closeTabs(uris: readonly Uri[]): Promise<void> {
  const wanted = new Set(uris.map(String));
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(({ input, isDirty }) => !isDirty && input instanceof TabInputText && wanted.has(input.uri.toString())),
  );
}
