import { posix } from 'node:path';
import type { KindType } from '../../api/kind-types.js';
import { groupBy } from '../../base/group-by.js';
import { withLineEndingsOf } from '../../base/line-endings.js';
import { PlanRefusal } from '../../edit/refusal.js';
import type { Conventions } from '../../layers/conventions.js';
import { commentGroups } from '../../syntax/go/comments.js';
import type { Import, Section } from '../../syntax/go/file.js';
import { isReserved } from '../../syntax/go/words.js';
import { directoryOf, type SourceFile } from '../../workspace/source-file.js';
import { wordsOf } from '../spelling.js';
import type { Importer } from './copier.js';
import { importSpec } from './source-editor.js';

/** The name that most Kinds' files would suggest: the Kind in lower case, and a suffix such as `_types`. */
export function fileNameLike(files: readonly SourceFile[], name: string): string {
  const suffixes = groupBy(files, ({ path }) => /_[a-z]+(?=\.go$)/.exec(path)?.[0] ?? '');
  const [suffix = ''] = [...suffixes].find(([, having]) => having.length * 2 > files.length) ?? [];
  return `${name.toLowerCase()}${suffix}.go`;
}

/** Of the ways to name a Kind's file, the one that most of the types follow. They may all be in one file. */
export function typesFileLike(
  types: readonly KindType[],
  name: string,
  byGuide: Conventions['typesFileOf'] = () => undefined,
): string {
  const files = types.map(({ file }) => file);
  const namers = [
    byGuide,
    (each: string) => fileNameLike(files, each),
    (each: string) => fileNameLike(files, wordsOf(each).join('_')),
    () => 'types.go',
  ].filter((namer) => namer(name) !== undefined);
  const votes = namers.map(
    (namer) => types.filter((type) => namer(type.name) === posix.basename(type.file.path)).length,
  );
  const chosen = namers[votes.indexOf(Math.max(...votes))]?.(name) ?? '';
  // Go would build `load_test.go` or `host_linux.go` only at times.
  return /_(?!types\.)[a-z\d]+\.go$/.test(chosen) ? fileNameLike(files, name) : chosen;
}

/** A Go file with the licence of another, and with its imports, in their groups, as far as the body uses them. */
export function fileLike(
  model: SourceFile,
  path: string,
  bodyWith: (importer: Importer) => string,
  header = '',
): string {
  const used = new Map<number, Import>();
  const body = bodyWith((wanted, qualifier) => {
    used.set(wanted.start, wanted);
    return qualifier;
  });
  const groupOf = ({ start }: Import): number => model.text.slice(0, start).split(/\n\r?\n/).length;
  const imports = [...used.values()].sort((a, b) => a.start - b.start);
  const groups = [...groupBy(imports, groupOf).values()].map((group) =>
    group.map((each) => `\t${importSpec(each)}`).join('\n'),
  );
  const isGrouped = imports.length > 1 || model.text.includes('\nimport (');
  const importClause =
    imports.length > 0 && (isGrouped ? `import (\n${groups.join('\n\n')}\n)` : `import ${groups[0]?.trim()}`);
  const parts = [
    licenceOf(model),
    `${header && `${header}\n`}package ${packageNameAt(path, model)}`,
    importClause,
    body.trim(),
  ];
  return withLineEndingsOf(model, `${parts.filter(Boolean).join('\n\n')}\n`);
}

export function packageNameAt(path: string, model: SourceFile): string {
  const directory = directoryOf(path);
  const name =
    directory === model.directory ? (model.go.packageClause?.name ?? '') : posix.basename(directory).replace(/\W/g, '');
  if (isReserved(name)) throw new PlanRefusal(`${path} cannot be in a package ${name}: Go reserves that name.`);
  return name;
}

function licenceOf({ text, go }: SourceFile): string {
  return commentGroups(go)
    .filter(({ end }) => end <= (go.packageClause?.start ?? 0))
    .map(({ start, end }) => text.slice(start, end).replaceAll('\r', ''))
    .filter((comment) => /copyright|licen[cs]e/i.test(comment))
    .join('\n\n')
    .replace(/(?<=copyright\D*)\d{4}(\s*[-,]\s*\d{4})*/i, String(new Date().getFullYear()));
}

export function declarationsIn(file: SourceFile): Section[] {
  return file.go.sections.filter(({ keyword }) => keyword !== 'package' && keyword !== 'import');
}

/** The package-level names that it declares. A method has none, and `init` may be declared again and again. */
export function namesDeclaredBy(section: Section): string[] {
  if (section.receiver) return [];
  const names = section.name ? [section.name] : section.parsed.declarations.map(({ name }) => name.name);
  return names.filter((name) => name !== 'init' && name !== '_');
}

/** The seeds, what they refer to, and the methods of the types among those. */
export function withWhatTheyNeed(seeds: readonly Section[], candidates: readonly Section[]): Section[] {
  const needed = new Set(seeds);
  for (const section of needed) {
    const words = new Set(section.text.match(/\w+/g));
    for (const other of candidates) {
      const isMethod = other.receiver !== undefined && namesDeclaredBy(section).includes(other.receiver);
      if (isMethod || namesDeclaredBy(other).some((name) => words.has(name))) needed.add(other);
    }
  }
  return candidates.filter((section) => needed.has(section));
}
