// No layout knows every table that a repository keeps of its Kinds. But such a table has a line for nearly each of them.
import type { Kind } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import { INTERNAL_VERSION } from '../../api/kind-types.js';
import { groupBy } from '../../base/group-by.js';
import { contains, type Span } from '../../base/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { isSideline } from './home.js';

/** Of the other Kinds in the package. */
const LISTED_SHARE = 0.8;

/** With fewer Kinds, code that merely uses them all has such lines too, so only neighbouring lines count. */
const MANY_KINDS = 4;

export interface KindLine extends Location {
  readonly kind: Kind;
}

/** Lines that are alike but for the Kind that each names. It is located at the first. */
export interface KindList extends Location {
  readonly lines: readonly KindLine[];
  readonly listed: number;
  readonly siblings: number;
}

/** The lists in hand-written Go, and in no layer, that have the Kinds of a package but not this one. */
export function listsWithout(registry: Registry, kind: Kind): KindList[] {
  const { project } = registry;
  const home = kind.type.package;
  const kinds = registry.kinds.filter((each) => each.type.package === home);
  const siblings = kinds.length - 1;
  if (siblings < 2) return [];
  const needed = Math.ceil(siblings * LISTED_SHARE);
  const longestFirst = kinds.toSorted((a, b) => b.name.length - a.name.length);
  // A list has at least one of these, and long names are the rarest.
  const needles = longestFirst.filter((each) => each !== kind).slice(0, siblings - needed + 1);
  const sites = registry.layers.flatMap((layer) => registry.sites(layer));

  // Names alone could be anyone's, or another version's.
  const internal = registry.kinds.filter(({ version, group }) => version === INTERNAL_VERSION && group === kind.group);
  const packages = [home, ...internal.map(({ type }) => type.package)];
  const reachesPackage = (file: SourceFile): boolean =>
    packages.some(({ directory }) => directory === file.directory) ||
    (!registry.kinds.some(({ type }) => type.package.directory === file.directory) &&
      file.go.imports.some(({ path }) => project.packageAt(path, file) === home));
  const isHandWritten = (file: SourceFile): boolean =>
    !file.isGenerated && !file.path.endsWith('_generated.go') && !project.snapshot.settings.excludes(file.path);
  const isList = (lines: readonly KindLine[]): boolean =>
    !lines.some((line) => line.kind === kind) &&
    !lines.some(({ file, span }) => sites.some((site) => site.file === file && contains(span, site.span))) &&
    (siblings >= MANY_KINDS || hasNeighbours(lines));

  return project.snapshot.files
    .filter((file) => file.isGo && !file.isTest && (file.directory === home.directory || !isSideline(file.directory)))
    .filter((file) => needles.some(({ name }) => file.includes(name)) && isHandWritten(file) && reachesPackage(file))
    .flatMap((file) =>
      linesAlike(file, longestFirst).flatMap((lines) => {
        const listed = new Set(lines.map((line) => line.kind)).size;
        return listed >= needed && isList(lines) ? [{ ...(lines[0] as KindLine), lines, listed, siblings }] : [];
      }),
    );
}

/** The lines that name one Kind, grouped by what is left without its name, strings and unexported names. */
function linesAlike(file: SourceFile, longestFirst: readonly Kind[]): KindLine[][] {
  const names = new RegExp(String.raw`(${longestFirst.map(({ name }) => name).join('|')})(?:e?s)?(?![a-z])`, 'g');
  const lines = [...file.text.matchAll(/^(?!\s*\/\/)[^\r\n]+/gm)].flatMap(({ 0: text, index: start }) => {
    const code = text.replace(/\s\/\/.*/, '');
    const [name, ...others] = new Set([...code.matchAll(names)].map((match) => match[1]));
    const kind = longestFirst.find((each) => each.name === name);
    if (!kind || others.length > 0 || /^(func|type) /.test(code)) return [];
    const form = code.replace(names, '§').replace(/"[^"§]*"|(?<![\w.§])[a-z]\w*(?![\w.(§])|\s+/g, '');
    return [{ kind, file, span: { start, end: start + text.length }, form }];
  });
  return [...groupBy(lines, ({ form }) => form).values()];
}

function hasNeighbours(lines: readonly KindLine[]): boolean {
  const areAdjacent = ({ text }: SourceFile, a: Span, b: Span): boolean => /^\r?\n$/.test(text.slice(a.end, b.start));
  return lines.some(({ file, span, kind }, index) => {
    const next = lines[index + 1];
    return next !== undefined && next.kind !== kind && areAdjacent(file, span, next.span);
  });
}
