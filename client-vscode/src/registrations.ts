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
  const section = (status: string, icon: string): Item[] => [
    { label: status, kind: QuickPickItemKind.Separator },
    ...registrations
      .filter((registration) => registration.status === status)
      .map((registration) => ({
        label: `$(${icon}) ${registration.title}`,
        description: labelOf(registration),
        registration,
      })),
  ];
  const chosen = await window.showQuickPick([...section('missing', 'error'), ...section('present', 'check')], {
    title: `Registrations of ${kind.kind}${'summary' in kind ? `: ${kind.summary}` : ''}`,
    matchOnDescription: true,
  });
  const place = chosen?.registration;
  if (place) await window.showTextDocument(Uri.parse(place.uri), cursorAt(place.range.start));
}
