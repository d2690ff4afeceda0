import type { Connection, Location } from 'vscode-languageserver';
import { groupBy } from '../base/group-by.js';
import type { LayerInfo } from '../service/index.js';
import type { Folder } from './folder.js';
import { findField, findKind, targetOf, type KindTarget } from './kind-target.js';
import type { Session } from './session.js';

export const GO_TO_REGISTRATION = 'calico.goToRegistration';

/** For a missing layer, the location is the place to change. */
interface Registration extends Location {
  /** For a field, `Type.Field`. */
  readonly kind: string;
  /** The name of the field, if it is a field's. */
  readonly field?: string;
  readonly layer: string;
  readonly title: string;
  readonly status: string;
  readonly path: string;
  /** A generator wrote it, so a picker may fold it away. Never for a missing layer. */
  readonly generated: boolean;
}

export function goToRegistration(
  connection: Connection,
  session: Session,
  args: readonly unknown[],
): Registration[] | null {
  const target = targetOf(args);
  const found = registeredAt(session, target);
  if (!found) return null;
  const { folder, name, field, layers } = found;
  const unordered = layers.flatMap(({ id, title, isGenerated, sites, gap }) => {
    const places = [
      ...sites.map((site) => ({ at: site, status: 'present' })),
      ...(gap ? [{ at: gap, status: 'missing' }] : []),
    ];
    return places.map(({ at, status }) => ({
      ...folder.locationOf(at),
      kind: name,
      field,
      layer: id,
      title,
      status,
      path: at.file.path,
      generated: isGenerated && status === 'present',
    }));
  });
  const rankOf = ({ status, generated }: Registration): number => (status === 'missing' ? 0 : generated ? 2 : 1);
  // A CEL rule may name a field many times, and a row shows only the line.
  const byLine = groupBy(
    unordered,
    ({ layer, status, path, range }) => `${layer} ${status} ${range.start.line} ${path}`,
  );
  const registrations = [...byLine.values()].map(([first]) => first).sort((a, b) => rankOf(a) - rankOf(b));
  if (target.prompt && session.capabilities.window?.showDocument?.support) {
    prompt(connection, name, registrations).catch((error: unknown) => connection.console.error(String(error)));
  }
  return registrations;
}

interface Registered {
  readonly folder: Folder;
  readonly name: string;
  readonly field?: string;
  readonly layers: readonly Pick<LayerInfo, 'id' | 'title' | 'isGenerated' | 'sites' | 'gap'>[];
}

function registeredAt(session: Session, target: KindTarget): Registered | undefined {
  const hit = findField(session, target);
  if (hit) return { folder: hit.folder, name: hit.field.label, field: hit.field.name, layers: hit.field.layers() };
  const found = findKind(session, target);
  return found && { folder: found.folder, name: found.kind.name, layers: found.kind.layers };
}

async function prompt(connection: Connection, name: string, registrations: readonly Registration[]): Promise<void> {
  const byTitle = new Map(
    registrations
      .toReversed()
      .map((each) => [each.status === 'missing' ? `${each.title} (missing)` : each.title, each]),
  );
  const choices = [...byTitle.keys()].reverse().map((title) => ({ title }));
  const choice = await connection.window.showInformationMessage(`Go to a registration of ${name}`, ...choices);
  const chosen = choice && byTitle.get(choice.title);
  if (chosen) await connection.window.showDocument({ uri: chosen.uri, selection: chosen.range, takeFocus: true });
}
