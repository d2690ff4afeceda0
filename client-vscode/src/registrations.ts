import { QuickPickItemKind, Uri, window, type QuickPickItem } from 'vscode';
import { cursorAt, labelOf } from './places.js';
import type { KindTarget, Registration } from './protocol.js';
import type { Server } from './server.js';
import { chooseKind, fieldAt } from './targets.js';

type Item = QuickPickItem & { readonly registration?: Registration };

export async function goToRegistration(server: Server, target?: Partial<KindTarget>): Promise<void> {
  const kind = (await fieldAt(server, target)) ?? (await chooseKind(server, target));
  if (!kind) return;
  const registrations = (await server.execute<Registration[] | null>('calico.goToRegistration', kind)) ?? [];
  const title = `Registrations of ${kind.kind}${'summary' in kind ? `: ${kind.summary}` : ''}`;
  const pick = (items: Item[]): Thenable<Item | undefined> =>
    window.showQuickPick(items, { title, matchOnDescription: true });
  const generated = registrations.filter((each) => each.generated);
  const section = (status: string): Item[] => [
    { label: status, kind: QuickPickItemKind.Separator },
    ...registrations.filter((each) => each.status === status && !each.generated).map(itemOf),
  ];
  const folded: Item = { label: `$(chevron-right) Generated (${generated.length})…` };
  let chosen = await pick([...section('missing'), ...section('present'), ...(generated.length > 0 ? [folded] : [])]);
  if (chosen === folded) chosen = await pick(generated.map(itemOf));
  const place = chosen?.registration;
  if (place) await window.showTextDocument(Uri.parse(place.uri), cursorAt(place.range.start));
}

function itemOf(registration: Registration): Item {
  const isMissing = registration.status === 'missing';
  return {
    label: `$(${isMissing ? 'error' : 'check'}) ${registration.title}`,
    description: labelOf(registration),
    registration,
  };
}
