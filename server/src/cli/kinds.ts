import { kindsIn, versionsOf, type KindInfo, type LayerInfo } from '../service/index.js';
import { groupBy } from '../base/group-by.js';
import type { Installation } from '../workspace/installation.js';
import type { Location } from '../workspace/source-file.js';
import { openWorkspace, placeOf, rootOf, type RootOption } from './open.js';
import { colors, notice, print, printable, printJson } from './terminal.js';

export interface KindsOptions extends RootOption {
  readonly format: 'text' | 'json';
}

export async function kinds(
  installation: Installation,
  name: string | undefined,
  options: KindsOptions,
): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const { snapshot } = workspace;
  const selected = name === undefined ? kindsIn(snapshot) : versionsOf(snapshot, name);
  if (options.format === 'json') printJson({ kinds: selected.map(asData) });
  else if (selected.length > 0) print(name === undefined ? asTables(selected) : selected.map(asChecklist).join('\n\n'));
  if (selected.length === 0) notice(`No Kinds found in ${workspace.root}.`);
  return 0;
}

function lineOf(location: Location): { path: string; line: number } {
  const { path, line } = placeOf(location);
  return { path, line };
}

function asData(kind: KindInfo): object {
  const { name, group, version, scope, plural, shortNames } = kind;
  const layers = kind.layers.map(({ id, title, step, status, reason, sites }) => ({
    id,
    title,
    step,
    status,
    reason,
    sites: sites.map(lineOf),
  }));
  return { name, group, version, scope, plural, shortNames, ...lineOf(kind.declaration), layers };
}

/** For a pipe or a file, which has no width of its own. */
const DEFAULT_WIDTH = 100;

/** A table for each API version, with a column for each area in which one of its Kinds has or lacks something. */
function asTables(entries: readonly KindInfo[]): string {
  const width = process.stdout.columns || Number(process.env['COLUMNS']) || DEFAULT_WIDTH;
  const tables = [...groupBy(entries, ({ apiVersion }) => apiVersion)].map(([apiVersion, kinds]) => {
    const needed = kinds.flatMap(({ layers }) => layers.filter(({ status }) => status !== 'not-needed'));
    const order = kinds.flatMap(({ layers }) => layers.map(({ area }) => area));
    const areas = [...new Set(order)].filter((area) => needed.some((layer) => layer.area === area));
    const table = (heads: readonly string[], cellsOf: (kind: KindInfo) => string[]): string[] =>
      aligned([['Kind', 'Scope', ...heads], ...kinds.map((kind) => [kind.name, kind.scope, ...cellsOf(kind)])]);
    const wide = table(areas, ({ layers }) => areas.map((area) => cellOf(layers.filter((each) => each.area === area))));
    const lines = wide.every(({ length }) => length <= width)
      ? wide
      : table(['Layers'], ({ layers }) => [cellOf(layers) + areasLackingIn(layers)]);
    const [head = '', ...rows] = lines;
    return [printable(apiVersion), colors.bold(head), ...rows.map((row) => row.replace(/✗ \S+/g, colors.red))];
  });
  return tables.map((lines) => lines.join('\n').trimStart()).join('\n\n');
}

function cellOf(layers: readonly LayerInfo[]): string {
  const count = (wanted: LayerInfo['status']): number => layers.filter(({ status }) => status === wanted).length;
  const [present, missing] = [count('present'), count('missing')];
  return missing > 0 ? `✗ ${present}/${present + missing}` : present > 0 ? `✓ ${present}` : '-';
}

const MAX_AREAS_NAMED = 2;

function areasLackingIn(layers: readonly LayerInfo[]): string {
  const areas = [...new Set(layers.filter(({ status }) => status === 'missing').map(({ area }) => area))];
  if (areas.length === 0) return '';
  return `  missing: ${areas.length > MAX_AREAS_NAMED ? `in ${areas.length} areas` : areas.join(', ')}`;
}

function aligned(table: readonly (readonly string[])[]): string[] {
  const rows = table.map((row) => row.map(printable));
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function asChecklist(entry: KindInfo): string {
  const { name, scope, plural, shortNames, layers: checklist } = entry;
  const signs = { present: colors.green('✓'), missing: colors.red('✗'), 'not-needed': colors.dim('-') };
  const width = Math.max(...checklist.map(({ title }) => title.length));
  const linesOf = ({ title, status, sites, note }: LayerInfo): string[] => {
    const details = [note ?? [], ...sites.map(lineOf).map(({ path, line }) => `${path}:${line}`)].flat();
    return details.map(
      (detail, index) =>
        `  ${index === 0 ? `${signs[status]} ${title.padEnd(width)}` : ' '.repeat(width + 2)}  ${printable(detail)}`,
    );
  };
  const names = [entry.apiVersion, scope, [plural, ...shortNames].join(', '), entry.summary];
  return [
    `${colors.bold(name)}  ${printable(names.join('  '))}`,
    ...[...groupBy(checklist, ({ area }) => area)].flatMap(([area, layers]) => [area, ...layers.flatMap(linesOf)]),
  ].join('\n');
}
