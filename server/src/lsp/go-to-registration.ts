import type { Connection, Location } from 'vscode-languageserver';
import type { KindInfo } from '../service/index.js';
import { findKind, targetOf } from './kind-target.js';
import type { Session } from './session.js';

export const GO_TO_REGISTRATION = 'calico.goToRegistration';

/** For a missing layer, the location is the place to change. */
interface Registration extends Location {
  readonly kind: string;
  readonly layer: string;
  readonly title: string;
  readonly status: string;
  readonly path: string;
}

export function goToRegistration(
  connection: Connection,
  session: Session,
  args: readonly unknown[],
): Registration[] | null {
  const target = targetOf(args);
  const found = findKind(session, target);
  if (!found) return null;
  const { folder, kind } = found;
  const registrations = kind.layers.flatMap(({ id, title, sites, gap }) => {
    const places = [
      ...sites.map((site) => ({ at: site, status: 'present' })),
      ...(gap ? [{ at: gap, status: 'missing' }] : []),
    ];
    return places.map(({ at, status }) => ({
      ...folder.locationOf(at),
      kind: kind.name,
      layer: id,
      title,
      status,
      path: at.file.path,
    }));
  });
  if (target.prompt && session.capabilities.window?.showDocument?.support) {
    prompt(connection, kind, registrations).catch((error: unknown) => connection.console.error(String(error)));
  }
  return registrations;
}

async function prompt(connection: Connection, kind: KindInfo, registrations: readonly Registration[]): Promise<void> {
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
