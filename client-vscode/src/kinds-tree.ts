import { commands, ThemeColor, ThemeIcon, TreeItemCollapsibleState } from 'vscode';
import { DiagnosticSeverity } from 'vscode-languageclient';
import { groupBy } from '../../server/src/base/group-by.js';
import { labelOf, openCommand } from './places.js';
import type { Kind, KindTarget, Layer, Place, Status } from './protocol.js';
import type { Server } from './server.js';
import { Tree, type Row } from './tree.js';

const ICONS: Record<Status, ThemeIcon> = {
  present: new ThemeIcon('check', new ThemeColor('testing.iconPassed')),
  missing: new ThemeIcon('circle-large-outline', new ThemeColor('list.warningForeground')),
  'not-needed': new ThemeIcon('dash', new ThemeColor('disabledForeground')),
};

/** A missing layer may be no fault, so a Kind's icon follows its diagnostics. */
const KIND_ICONS = new Map<DiagnosticSeverity | undefined, ThemeIcon>([
  [DiagnosticSeverity.Error, new ThemeIcon('error', new ThemeColor('list.errorForeground'))],
  [DiagnosticSeverity.Warning, new ThemeIcon('warning', new ThemeColor('list.warningForeground'))],
]);

/** Kinds, their areas, their layers, and the sites of a layer that has several. */
export class KindsTree extends Tree {
  constructor(private readonly server: Server) {
    super();
    // A request fails only if the server stops, and its successor reports again.
    server.onIndexed(() => this.refresh().catch(() => undefined));
  }

  private async refresh(): Promise<void> {
    const kinds = await this.server.request<Kind[]>('calico/kinds');
    this.setRoots(kinds.map((kind) => this.kindRow(kind)));
    await commands.executeCommand('setContext', 'calico-lsp.hasKinds', kinds.length > 0);
  }

  /** The row is also the argument of the commands in its menu. */
  private kindRow({ kind, apiVersion, summary, severity, textDocument, position }: Kind): Row & KindTarget {
    return {
      textDocument,
      position,
      label: kind,
      description: `${summary} · ${apiVersion}`,
      iconPath: KIND_ICONS.get(severity) ?? new ThemeIcon('symbol-struct'),
      contextValue: 'kind',
      command: openCommand(textDocument.uri, position),
      children: async () => {
        const layers = await this.server.request<Layer[]>('calico/layers', { textDocument, position });
        return [...groupBy(layers, ({ area }) => area)].map(([area, inArea]) => areaRow(area, inArea));
      },
    };
  }
}

function areaRow(area: string, layers: readonly Layer[]): Row {
  const status = (['missing', 'present'] as const).find((each) => layers.some((layer) => layer.status === each));
  return {
    label: area,
    iconPath: ICONS[status ?? 'not-needed'],
    collapsibleState: TreeItemCollapsibleState[status === 'missing' ? 'Expanded' : 'Collapsed'],
    children: () => layers.map(layerRow),
  };
}

function layerRow({ title, status, note, places }: Layer): Row {
  const [first, second] = places;
  const description = note ?? (second ? `${places.length} places` : first && labelOf(first));
  return {
    label: title,
    description,
    tooltip: description,
    iconPath: ICONS[status],
    command: first && openCommand(first.uri, first.range.start),
    children: second && (() => places.map(placeRow)),
  };
}

function placeRow(place: Place): Row {
  return { label: labelOf(place), command: openCommand(place.uri, place.range.start) };
}
