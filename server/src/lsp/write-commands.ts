import { MessageType, ShowMessageNotification, type Connection } from 'vscode-languageserver';
import { counted } from '../base/counted.js';
import type { Offer } from './history.js';
import { catchUp, refusing } from './refactoring.js';
import type { Session } from './session.js';

export const WRITE_PLAN = 'calico.writePlan';
export const UNDO_REFACTORING = 'calico.undoRefactoring';

export function writePlanCommand(_connection: Connection, session: Session, [first]: readonly unknown[]): null {
  for (const folder of session.folders.all) folder.watcher?.flush();
  refusing(() => session.history.write((first as { id?: unknown } | null | undefined)?.id));
  return null;
}

export async function undoCommand(
  connection: Connection,
  session: Session,
  [first]: readonly unknown[],
): Promise<Offer & { brief: string }> {
  const { history } = session;
  await catchUp(session);
  const offer = history.offer(refusing(() => history.planUndo()));
  const brief = `Undid "${offer.title}" in ${counted(offer.files.length + offer.deleted.length, 'file')} on disk.`;
  if ((first as { apply?: unknown } | null | undefined)?.apply !== false) {
    refusing(() => history.write(offer.id));
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message: brief });
  }
  return { ...offer, brief };
}
