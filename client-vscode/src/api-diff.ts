import { commands, window } from 'vscode';
import type { ReadOnlyDocuments } from './read-only-documents.js';
import type { Server } from './server.js';
import { placeInRepository } from './targets.js';

export async function showApiDiff(server: Server, documents: ReadOnlyDocuments): Promise<void> {
  const uri = await placeInRepository();
  if (!uri) return;
  const base = await window.showInputBox({
    title: 'API Diff',
    prompt: 'The branch, tag or commit to compare with.',
    value: 'HEAD',
  });
  if (base === undefined) return;
  const argument = { textDocument: { uri: uri.toString() }, base };
  const { markdown } = await server.execute<{ markdown: string }>('calico.apiDiff', argument);
  await commands.executeCommand('markdown.showPreview', documents.set('API Diff.md', markdown));
}
