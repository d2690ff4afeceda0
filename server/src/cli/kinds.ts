import { apiVersionOf, byArea, countOf, layerSummary } from '../features/checklist.js';
import { kindsNamed, unresolvedKind } from '../features/symbols.js';
import { indexOf, type KindEntry } from '../layouts/index.js';
import type { LayerStatus } from '../layouts/layer.js';
import { nameLocation } from '../model/package.js';
import type { Installation } from '../workspace/installation.js';
import type { Location } from '../workspace/source-file.js';
import { openWorkspace, placeOf, rootOf, type RootOption } from './open.js';
import { colors, notice, print, printable, printJson, Refusal } from './terminal.js';

export interface KindsOptions extends RootOption {
  readonly format: 'text' | 'json';
}

export async function kinds(
  installation: Installation,
  name: string | undefined,
  options: KindsOptions,
): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const { entries } = indexOf(workspace.snapshot);
  const selected = name === undefined ? entries : versionsOf(entries, name);
  if (options.format === 'json') printJson({ kinds: selected.map(asData) });
  else if (selected.length > 0) print(name === undefined ? asTable(selected) : selected.map(asChecklist).join('\n\n'));
  if (selected.length === 0) notice(`No Kinds found in ${workspace.root}.`);
  return 0;
}

/** Every version of the one Kind that a name stands for. */
export function versionsOf(entries: readonly KindEntry[], name: string): KindEntry[] {
  const problem = unresolvedKind(entries, name);
  if (problem) throw new Refusal(problem);
  return kindsNamed(entries, name);
}

function lineOf(location: Location): { path: string; line: number } {
  const { path, line } = placeOf(location);
  return { path, line };
}

function asData({ kind, scope, plural, shortNames, checklist }: KindEntry): object {
  const { name, group, version } = kind;
  const layers = checklist.map(({ layer: { id, title, step }, status, reason, sites }) => ({
    id,
    title,
    step,
    status,
    reason,
    sites: sites.map(lineOf),
  }));
  return { name, group, version, scope, plural, shortNames, ...lineOf(nameLocation(kind.type)), layers };
}

function asTable(entries: readonly KindEntry[]): string {
  const areas = [...new Set(entries.flatMap(({ checklist }) => checklist.map(({ area }) => area)))];
  const cell = (layers: readonly LayerStatus[] = []): string => {
    const [present, missing] = [countOf(layers, 'present'), countOf(layers, 'missing')];
    return missing > 0 ? `✗ ${present}/${present + missing}` : present > 0 ? `✓ ${present}` : '-';
  };
  const rows = [
    ['Kind', 'API version', 'Scope', ...areas],
    ...entries.map((entry) =>
      [
        entry.kind.name,
        apiVersionOf(entry),
        entry.scope,
        ...areas.map((area) => cell(byArea(entry.checklist).get(area))),
      ].map(printable),
    ),
  ];
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const lines = rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return lines.map((line, index) => (index === 0 ? colors.bold(line) : line.replace(/✗ \S+/g, colors.red))).join('\n');
}

function asChecklist(entry: KindEntry): string {
  const { kind, scope, plural, shortNames, checklist } = entry;
  const signs = { present: colors.green('✓'), missing: colors.red('✗'), 'not-needed': colors.dim('-') };
  const width = Math.max(...checklist.map(({ layer }) => layer.title.length));
  const linesOf = ({ layer, status, sites, gap, reason }: LayerStatus): string[] => {
    const details = [
      gap?.remedy ?? reason ?? [],
      ...sites.map(lineOf).map(({ path, line }) => `${path}:${line}`),
    ].flat();
    return details.map(
      (detail, index) =>
        `  ${index === 0 ? `${signs[status]} ${layer.title.padEnd(width)}` : ' '.repeat(width + 2)}  ${printable(detail)}`,
    );
  };
  const names = [apiVersionOf(entry), scope, [plural, ...shortNames].join(', '), layerSummary(entry)];
  return [
    `${colors.bold(kind.name)}  ${printable(names.join('  '))}`,
    ...[...byArea(checklist)].flatMap(([area, layers]) => [area, ...layers.flatMap(linesOf)]),
  ].join('\n');
}
