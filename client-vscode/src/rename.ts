import { window } from 'vscode';
import type { KindTarget } from './protocol.js';
import type { Refactorings } from './refactorings.js';
import type { Server } from './server.js';
import { chooseKind } from './targets.js';

export async function renameKind(
  server: Server,
  refactorings: Refactorings,
  target?: Partial<KindTarget>,
): Promise<void> {
  const kind = await chooseKind(server, target);
  if (!kind) return;
  const answer =
    target?.newName ??
    (await window.showInputBox({
      title: `Rename Kind ${kind.kind}`,
      prompt: 'The new name, followed by its plural if that is irregular.',
      value: kind.kind,
    }));
  const [newName, plural] = answer?.trim().split(/\s+/) ?? [];
  if (!newName || (newName === kind.kind && !plural)) return;
  await refactorings.run(`Rename ${kind.kind} to ${newName}`, 'calico.renameKind', { ...kind, newName, plural });
}
