import {
  ErrorCodes,
  ResponseError,
  type Connection,
  type Location,
  type Position,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { kindAround } from '../features/kind-at.js';
import { kindsNamed } from '../features/symbols.js';
import type { KindEntry } from '../layouts/index.js';
import type { Folder } from './folder.js';
import { cursorAt, indexIn } from './requests.js';
import type { Session } from './session.js';

export const GO_TO_REGISTRATION = 'calico.goToRegistration';

/** The first argument of a command that is about one Kind. */
export interface KindTarget {
  readonly textDocument?: TextDocumentIdentifier;
  readonly uri?: string;
  readonly position?: Position;
  readonly kind?: string;
  /** The server is to ask which registration, and open it: for a client with no picker of its own. */
  readonly prompt?: boolean;
}

/** For a missing layer, the location is the place to change. */
interface Registration extends Location {
  readonly kind: string;
  readonly layer: string;
  readonly title: string;
  readonly status: string;
  readonly path: string;
}

/** Takes a target, a Kind's name, or a URI and a position. */
function targetOf([first, position]: readonly unknown[]): KindTarget {
  if (typeof first === 'string') return position ? { uri: first, position: position as Position } : { kind: first };
  if (typeof first === 'object' && first !== null) return first;
  throw new ResponseError(ErrorCodes.InvalidParams, 'Expected { textDocument, position } or the name of a Kind.');
}

function findKind(
  { folders }: Session,
  { textDocument, uri = textDocument?.uri, position, kind = '' }: KindTarget,
): { folder: Folder; entry: KindEntry } | undefined {
  if (uri === undefined || !position) {
    return folders.all.flatMap((folder) =>
      kindsNamed(indexIn(folder).entries, kind).map((entry) => ({ folder, entry })),
    )[0];
  }
  const cursor = cursorAt(folders, { textDocument: { uri }, position });
  const entry = cursor && kindAround(indexIn(cursor.folder), cursor.file, cursor.offset)?.entry;
  return entry && { folder: cursor.folder, entry };
}

export function goToRegistration(
  connection: Connection,
  session: Session,
  args: readonly unknown[],
): Registration[] | null {
  const target = targetOf(args);
  const found = findKind(session, target);
  if (!found) return null;
  const { folder, entry } = found;
  const registrations = entry.checklist.flatMap(({ layer, sites, gap }) => {
    const places = [
      ...sites.map((site) => ({ at: site, status: 'present' })),
      ...(gap?.at ? [{ at: gap.at, status: 'missing' }] : []),
    ];
    return places.map(({ at, status }) => ({
      ...folder.locationOf(at),
      kind: entry.kind.name,
      layer: layer.id,
      title: layer.title,
      status,
      path: at.file.path,
    }));
  });
  if (target.prompt && session.capabilities.window?.showDocument?.support) {
    prompt(connection, entry, registrations).catch((error: unknown) => connection.console.error(String(error)));
  }
  return registrations;
}

async function prompt(
  connection: Connection,
  { kind }: KindEntry,
  registrations: readonly Registration[],
): Promise<void> {
  const byTitle = new Map(
    registrations
      .toReversed()
      .map((each) => [each.status === 'missing' ? `${each.title} (missing)` : each.title, each]),
  );
  const choices = [...byTitle.keys()].reverse().map((title) => ({ title }));
  const choice = await connection.window.showInformationMessage(`Go to a registration of ${kind.name}`, ...choices);
  const chosen = choice && byTitle.get(choice.title);
  if (chosen) await connection.window.showDocument({ uri: chosen.uri, selection: chosen.range, takeFocus: true });
}
