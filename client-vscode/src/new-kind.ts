import { window, workspace, type Uri } from 'vscode';
import type { Refactorings } from './refactorings.js';

const SHAPES = ['Cluster', 'Namespaced'].flatMap((scope) => [
  { label: scope, scope, status: false },
  { label: `${scope}, with status`, scope, status: true },
]);

export async function newKind(refactorings: Refactorings): Promise<void> {
  const uri = await placeInRepository();
  if (!uri) return;
  const answer = await window.showInputBox({
    title: 'New Kind',
    prompt: 'The name, followed by its plural and short names if you want to choose them.',
    placeHolder: 'NAME [PLURAL [SHORT-NAME…]]',
  });
  const [name, plural, ...shortNames] = answer?.trim().split(/\s+/) ?? [];
  const shape = name && (await window.showQuickPick(SHAPES, { title: `Scope of ${name}` }));
  if (!shape) return;
  const { scope, status } = shape;
  const argument = { textDocument: { uri: uri.toString() }, name, scope, status, plural, shortNames };
  await refactorings.run(`New Kind ${name}`, 'calico.newKind', argument);
}

async function placeInRepository(): Promise<Uri | undefined> {
  const active = window.activeTextEditor?.document.uri;
  if (active?.scheme === 'file') return active;
  const [first, second] = workspace.workspaceFolders ?? [];
  if (!first) throw new Error('Open the repository that the Kind is to go into.');
  return (second ? await window.showWorkspaceFolderPick() : first)?.uri;
}
