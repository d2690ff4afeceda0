// `check` gives a Kind the benefit of the doubt where a package computes its registrations. A new one is surely not among them.
import type { ChangeSet } from '../../edit/change-set.js';
import type { Kind, Layer } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import type { Shape } from '../../layers/writer.js';
import { textAt } from '../rename/regions.js';
import { listsWithout, type KindLine, type KindList } from './kind-lists.js';
import { place } from './lists.js';
import { SourceEditor } from './source-editor.js';

/** The scheme's layer, if it has neither a site nor a gap for the Kind. */
export function unseenScheme(registry: Registry, kind: Kind): Layer | undefined {
  const scheme = registry.checklistOf(kind).find(({ layer }) => layer.id === 'api-scheme');
  return scheme && scheme.sites.length === 0 && !scheme.gap ? scheme.layer : undefined;
}

/** The lists in the Kind's package that have an object of each other Kind. */
export function tablesOfObjects(registry: Registry, kind: Kind): KindList[] {
  return listsWithout(registry, kind).filter(
    ({ file, lines }) =>
      file.directory === kind.type.package.directory &&
      lines.every((line) => textAt(line).includes(`&${line.kind.name}{}`)),
  );
}

/** Only where there is one table, whose entries differ in nothing but the Kind's name and plural. */
export function tableEntry(registry: Registry, kind: Kind, shape: Shape): ChangeSet | undefined {
  const [table, ...others] = tablesOfObjects(registry, kind);
  if (!table || others.length > 0 || table.lines.length !== table.listed) return undefined;
  const entryOf = (line: KindLine): string =>
    textAt(line)
      .replaceAll(line.kind.name, kind.name)
      .replaceAll(`"${registry.pluralOf(line.kind)}"`, `"${shape.plural}"`)
      .replace(/\s+/g, ' ')
      .trim();
  const [entry = '', ...different] = new Set(table.lines.map(entryOf));
  if (different.length > 0 || !entry.endsWith(',') || !entry.includes(`&${kind.name}List{}`)) return undefined;
  const editor = new SourceEditor(registry.project);
  const pieces = table.lines.map((line) => ({
    ...line,
    span: { start: line.span.start + textAt(line).search(/\S/), end: line.span.end },
  }));
  place(editor, pieces, kind.name, [entry]);
  return editor.changes;
}
