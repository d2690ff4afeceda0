import { window } from 'vscode';
import type { KindTarget } from './protocol.js';
import type { Refactorings } from './refactorings.js';
import type { Server } from './server.js';
import { chooseKind, fieldAt } from './targets.js';

/** On a field, it renames that field. */
export async function renameKind(
  server: Server,
  refactorings: Refactorings,
  target?: Partial<KindTarget>,
  needsField = false,
): Promise<void> {
  const field = await fieldAt(server, target);
  if (needsField && !field) throw new Error('There is no field of a Kind at the cursor.');
  const subject = field ?? (await chooseKind(server, target));
  if (!subject) return;
  const oldName = field?.field ?? subject.kind;
  const answer =
    target?.newName ??
    (await window.showInputBox({
      title: `Rename ${field ? 'field' : 'Kind'} ${subject.kind}`,
      prompt: `The new name, followed by its ${field ? 'JSON name if that is not to follow it' : 'plural if that is irregular'}.`,
      value: oldName,
    }));
  const [newName, second] = answer?.trim().split(/\s+/) ?? [];
  if (!newName || (newName === oldName && !second)) return;
  const [command, key] = field ? ['calico.renameField', 'jsonName'] : ['calico.renameKind', 'plural'];
  const argument = { ...subject, newName, [key]: second };
  await refactorings.preview(`Rename ${subject.kind} to ${newName}`, command, argument);
}
