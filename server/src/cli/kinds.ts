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
  else if (selected.length > 0) print(name === undefined ? asTable(selected) : selected.map(asChecklist).join('\n\n'));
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

function asTable(entries: readonly KindInfo[]): string {
  const areas = [...new Set(entries.flatMap(({ layers }) => layers.map(({ area }) => area)))];
  const cell = (layers: readonly LayerInfo[]): string => {
    const count = (wanted: LayerInfo['status']): number => layers.filter(({ status }) => status === wanted).length;
    const [present, missing] = [count('present'), count('missing')];
    return missing > 0 ? `✗ ${present}/${present + missing}` : present > 0 ? `✓ ${present}` : '-';
  };
  const rows = [
    ['Kind', 'API version', 'Scope', ...areas],
    ...entries.map((entry) =>
      [
        entry.name,
        entry.apiVersion,
        entry.scope,
        ...areas.map((area) => cell(entry.layers.filter((layer) => layer.area === area))),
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
