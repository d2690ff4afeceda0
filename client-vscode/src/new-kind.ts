import { window, workspace, type Uri } from 'vscode';
import type { NewKindChoices } from './protocol.js';
import type { Refactorings } from './refactorings.js';
import type { Server } from './server.js';

export async function newKind(server: Server, refactorings: Refactorings): Promise<void> {
  const uri = await placeInRepository();
  if (!uri) return;
  const answer = await window.showInputBox({
    title: 'New Kind',
    prompt: 'The name, followed by its plural and short names if you want to choose them.',
    placeHolder: 'NAME [PLURAL [SHORT-NAME…]]',
  });
  const [name, plural, ...shortNames] = answer?.trim().split(/\s+/) ?? [];
  if (!name) return;
  const textDocument = { uri: uri.toString() };
  const { shapes } = await server.request<NewKindChoices>('calico/newKindChoices', { textDocument });
  const shape = await window.showQuickPick(shapes, { title: `Scope of ${name}` });
  if (!shape) return;
  const { scope, status } = shape;
  const argument = { textDocument, name, scope, status, plural, shortNames };
  await refactorings.run(`New Kind ${name}`, 'calico.newKind', argument);
}

async function placeInRepository(): Promise<Uri | undefined> {
  const active = window.activeTextEditor?.document.uri;
  if (active?.scheme === 'file') return active;
  const [first, second] = workspace.workspaceFolders ?? [];
  if (!first) throw new Error('Open the repository that the Kind is to go into.');
  return (second ? await window.showWorkspaceFolderPick() : first)?.uri;
}
