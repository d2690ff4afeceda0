// The YAML that `kubebuilder create api` writes beside a type.
import { posix } from 'node:path';
import { groupBy } from '../../../base/group-by.js';
import { lineAround } from '../../../base/span.js';
import { crdPlural } from '../../../catalog/plurals.js';
import { shortGroupOf } from '../../../layers/common/group-names.js';
import { sample } from '../../../layers/common/samples.js';
import { importPathOf, type GroupWriter } from '../../../layers/common/scaffold/package.js';
import { matchesIn } from '../../../layers/common/sites.js';
import type { Kind } from '../../../layers/layer.js';
import { giveUp } from '../../../layers/writer.js';
import { at, itemsAt, scalarAt, scalarsAt } from '../../../syntax/yaml.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { documentsIn, kustomizationOf } from '../files.js';

export function shortGroup({ group, type }: Kind): string {
  return shortGroupOf({ group, package: type.package });
}

/** The lead of the line on which a list's item starts. */
function leadAt(file: SourceFile, offset: number): string {
  const lead = file.text.slice(lineAround(file.text, offset).start, offset);
  return /^ *- +$/.test(lead) ? lead : giveUp(`the resources of ${file.path} are not written as a block`);
}

/** In order if the list is sorted, and otherwise last. */
function addResources(writer: GroupWriter, file: SourceFile, entries: readonly string[]): void {
  const listed = documentsIn(writer.registry, file).flatMap((document) => scalarsAt(document, 'resources'));
  const values = listed.map(({ value }) => value);
  const lacking = entries.filter((entry) => !values.includes(entry));
  const [first] = lacking;
  if (!first) return;
  const isSorted = values.length > 2 && values.join() === values.toSorted().join();
  const previous = listed.findLast(({ value }) => !isSorted || value < first);
  const lead = listed[0] ? leadAt(file, listed[0].start) : '- ';
  const above =
    previous ??
    matchesIn(file, /^(resources):[ \t]*(#.*)?\r?$/dgm)[0]?.span ??
    giveUp(`${file.path} has no list of resources`);
  writer.addBelow({ file, span: above }, lacking.map((entry) => lead + entry).join('\n'));
}

function addToKustomizationIn(writer: GroupWriter, directory: string, entries: readonly string[]): void {
  const file = writer.registry.project.snapshot.file(posix.join(directory, 'kustomization.yaml'));
  if (file) addResources(writer, file, entries);
}

/** A new Kind has no CRD yet, so its entry names the file that controller-gen will write. */
export function writeKustomization(writer: GroupWriter): void {
  const { kind, registry, shape } = writer;
  const own = kustomizationOf(kind, registry);
  if (own) return addResources(writer, own.file, [own.entry]);
  const sites = writer.all.filter(({ file, span }) => /^(\.\/)?bases\//.test(file.text.slice(span.start, span.end)));
  const [near] = [
    ...sites.filter((site) => site.kind.type.package === kind.type.package),
    ...sites.filter((site) => site.kind.group === kind.group),
    ...sites.filter(({ file }) => registry.isScaffolded(kind) && registry.filesIn('config/crd').includes(file)),
  ];
  if (near) addResources(writer, near.file, [`bases/${kind.group}_${shape.plural}.yaml`]);
}

export function writeProjectEntry(writer: GroupWriter): void {
  const { kind, registry, shape } = writer;
  const { file } = writer.all[0] ?? giveUp('there is no PROJECT');
  const [document] = documentsIn(registry, file);
  const last = itemsAt(document, 'resources').at(-1) ?? giveUp('PROJECT has no resources');
  const usual = scalarAt(document, 'domain')?.value ?? '';
  const group = kind.group.endsWith(`.${usual}`)
    ? kind.group.slice(0, -usual.length - 1)
    : kind.group === usual
      ? ''
      : shortGroup(kind);
  // Before version 3, an entry has only the names.
  const isDetailed = itemsAt(document, 'resources').some((entry) => at(entry, 'path'));
  const detail = (line: string, isNeeded = true): string[] => (isDetailed && isNeeded ? [line] : []);
  const lines = [
    ...detail('api:'),
    ...detail('  crdVersion: v1'),
    ...detail('  namespaced: true', shape.scope === 'Namespaced'),
    ...detail('controller: true', shape.optional?.includes('controller') ?? false),
    ...detail(`domain: ${group ? kind.group.slice(group.length + 1) : kind.group}`),
    ...(group ? [`group: ${group}`] : []),
    `kind: ${kind.name}`,
    ...(isDetailed ? [`path: ${importPathOf(writer, kind.type.package.directory)}`] : []),
    ...detail(`plural: ${shape.plural}`, shape.plural !== crdPlural(kind.name)),
    `version: ${kind.version}`,
  ];
  const lead = leadAt(file, last.start);
  const body = file.text.slice(last.start, last.end).replace(/(\s*\n\s*#.*)*\s*$/, '');
  writer.addBelow(
    { file, span: { start: last.start, end: last.start + body.length } },
    lead + lines.join(`\n${' '.repeat(lead.length)}`),
  );
}

export function writeSample(writer: GroupWriter): void {
  const { kind, registry } = writer;
  const model = registry
    .sites(sample)
    .find(({ file }) => registry.filesIn('config/samples').includes(file) && file.directory.endsWith('samples'));
  if (!model) return;
  const name = `${shortGroup(kind)}_${kind.version}_${kind.name.toLowerCase()}.yaml`;
  const text = `apiVersion: ${kind.group}/${kind.version}\nkind: ${kind.name}\nmetadata:\n  name: ${kind.name.toLowerCase()}-sample\nspec: {}\n`;
  writer.create(posix.join(model.file.directory, name), model.file, text);
  addToKustomizationIn(writer, model.file.directory, [name]);
}

/** Copies the roles of the Kind that has the most files of its own. */
export function writeUserRoles(writer: GroupWriter): void {
  const { kind, registry, shape } = writer;
  const own = writer.all.filter((site) =>
    new RegExp(`[/_]${site.kind.name.toLowerCase()}_\\w+_role\\.yaml$`).test(site.file.path),
  );
  const [[model, files] = giveUp('no other Kind has roles of its own')] = [...groupBy(own, (site) => site.kind)]
    .map(([each, sites]) => [each, [...new Set(sites.map(({ file }) => file))]] as const)
    .sort((a, b) => b[1].length - a[1].length);
  const [from, to] = [model, kind].map(({ name }) => name.toLowerCase());
  const names = new Map([
    [model.group, kind.group],
    ...['-', '_'].map((joint) => [shortGroup(model) + joint + from, shortGroup(kind) + joint + to] as const),
    [registry.pluralOf(model), shape.plural],
    [from ?? '', to ?? ''],
  ]);
  const pattern = new RegExp(`(?<![a-z\\d])(${[...names.keys()].join('|').replaceAll('.', '\\.')})(?![a-z\\d])`, 'g');
  const respelled = (text: string): string => text.replace(pattern, (name) => names.get(name) ?? name);
  const entries = files.map((file) => {
    const name = respelled(posix.basename(file.path));
    // Labels name the project, which may be called like the model.
    const text = file.text.replace(/^(?!\s*app\.kubernetes\.io\/(name|part-of|created-by):).*/gm, respelled);
    writer.create(posix.join(file.directory, name), file, text);
    return name;
  });
  addToKustomizationIn(writer, files[0]?.directory ?? '', entries);
}
