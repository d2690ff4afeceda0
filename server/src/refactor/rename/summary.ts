import { groupBy } from '../../base/group-by.js';
import { counted } from '../../base/counted.js';
import { lineAround } from '../../base/span.js';
import { PlainRegistry } from '../../layers/plain-registry.js';
import { archiveOf } from '../../workspace/archives.js';
import { pathAfter } from '../../workspace/moves.js';
import { placeAt } from '../../workspace/place.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { listed, type Summary } from '../summary.js';
import type { Rename } from './index.js';
import { REASONS, type Leftover } from './leftovers.js';
import { textAt } from './regions.js';

/** What changes in each layer, what does not, and what to do next. */
export function summaryOf(rename: Rename): Summary {
  const { oldKind, to, plan, leftovers, unmoved } = rename;
  const twin = oldKind.versions.map(({ kind }) => kind.twin?.name).find((name) => name && name !== oldKind.name);
  const commands = oldKind.registry.generateCommands.map((command) => `\`${command}\``).join(' and ');
  const notes = [
    ...(twin ? [`Its twin ${twin} keeps its name, and so does the CRD that stores it.`] : []),
    ...(oldKind.registry instanceof PlainRegistry
      ? ["In this layout, names in other packages, such as a controller's, are only listed."]
      : []),
    ...leftoverCounts(leftovers, 'Kind'),
    `Stored objects are not migrated: those saved as ${oldKind.plural} will not be found as ${to.plural}, and clients outside this repository break.`,
  ];
  const kept = unmoved.map(({ from, to: path }) => `${from} (should be ${path})`);
  return {
    headline: `${oldKind.name} (${oldKind.plural}) to ${to.name} (${to.plural}): ${counted(plan.byFile.size, 'file')} edited, ${counted(plan.moves.length, 'path')} moved.`,
    next: [`Next, run ${commands || 'the code generators'} to put the generated files in order, and then the tests.`],
    notes: [
      ...listed('This editor cannot move files. The code compiles, but these keep their names:', kept),
      ...notes.map((text) => ({ text })),
    ],
    changed: layerRows(rename),
    details: listed('Renaming back would not restore these:', rename.oneWay),
    review: leftovers.map(({ file, span, reason }) => ({ file, span, reason, title: REASONS[reason] })),
    listing: leftoverLines(leftovers),
    isPartial: unmoved.length > 0,
  };
}

/** Any mention may mean what is renamed. What differs is whether the program depends on it. */
export function leftoverCounts(leftovers: readonly Leftover[], subject: 'Kind' | 'field'): string[] {
  const byReason = groupBy(leftovers, ({ reason }) => reason);
  const said = (reason: Leftover['reason'], noun: string, sentence: (count: string) => string): string[] => {
    const places = byReason.get(reason);
    return places ? [sentence(counted(places.length, noun))] : [];
  };
  const parts = [
    ...said('unresolved', 'use', (count) => `${count} in Go whose type could not be worked out`),
    ...said('doubt', 'value', (count) => `${count} that the program may depend on`),
    ...said('text', 'mention', (count) => `${count} in messages, comments and documents`),
    ...said('name', 'Go name', String),
    ...said('shortName', 'short name', String),
    ...said('path', 'path', String),
  ];
  const total = leftovers.filter(({ reason }) => !['link', 'unread', 'archive'].includes(reason)).length;
  const judged = `Left for you to judge: ${counted(total, 'place')}, any of which may mean the ${subject}: ${parts.join('; ')}.`;
  return [
    ...(total > 0 ? [judged] : []),
    ...said('link', 'symbolic link', (count) => `Not moved: the target of ${count}. Rename the two together.`),
    ...said('unread', 'path', (count) => `Not searched: ${count}, where the old name may remain.`),
    ...said('archive', 'archive', (count) => `Kept as history: ${count} of past releases.`),
  ];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function layerRows({ oldKind, plan, files }: Rename): Summary['changed'] {
  const layers = oldKind.versions.flatMap(({ checklist }) => checklist);
  const layerOf = (file: SourceFile): string =>
    layers.find(({ sites }) => sites.some((site) => site.file === file))?.layer.title ?? otherTitleOf(file);
  const changed = plan.changedAmong(files);
  const byLayer = groupBy(changed, layerOf);
  const titles = [...new Set([...layers.map(({ layer }) => layer.title), ...[...byLayer.keys()].sort()])].filter(
    (title) => byLayer.has(title),
  );
  return titles.map((title) => {
    const inLayer = byLayer.get(title) ?? [];
    const edits = inLayer.flatMap((file) => plan.byFile.get(file) ?? []).length;
    const moved = inLayer.filter(({ path }) => pathAfter(plan.moves, path) !== path).length;
    const detail = `${counted(edits, 'edit')} in ${counted(inLayer.length, 'file')}${moved > 0 ? `, ${moved} moved` : ''}`;
    return { layer: title, details: [detail] };
  });
}

function otherTitleOf(file: SourceFile): string {
  if (!file.isGo) return file.isYaml ? 'Other YAML and manifests' : 'Other files';
  return file.isTest ? 'Other Go tests' : file.isGenerated ? 'Other generated Go' : 'Other Go code';
}

/** The most pressing come first. Paths and lines are those from before the rename. */
export function leftoverLines(leftovers: readonly Leftover[]): string[] {
  const byReason = groupBy(leftovers, ({ reason }) => reason);
  return (Object.keys(REASONS) as Leftover['reason'][]).flatMap((reason) => {
    const places = byReason.get(reason);
    const lines = [...groupBy(places ?? [], ({ file }) => file)].flatMap(([file, inFile]) => {
      if (reason === 'archive') return [archiveOf(file.path) ?? file.path];
      if (reason === 'path' || reason === 'unread' || reason === 'link') return [file.path];
      if (reason === 'name' || reason === 'text')
        return [
          `${file.path}:${[...new Set(inFile.map(({ span }) => file.lines.positionAt(span.start).line + 1))].join(',')}`,
        ];
      return inFile.map(
        (at) =>
          `${placeAt(at)}: ${textAt({ file, span: lineAround(file.text, at.span.start) })
            .trim()
            .slice(0, 120)}`,
      );
    });
    return places ? [`${REASONS[reason]}:`, ...indented([...new Set(lines)]), ''] : [];
  });
}
