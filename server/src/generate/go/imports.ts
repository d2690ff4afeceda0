// The import block of a generated file, in the groups that its generator, or a formatter run after it, has made.
import { GoFile } from '../../syntax/go/file.js';

export interface ImportLayout {
  /** Where no file shows it: whether the standard library has a group of its own. It has, by default. */
  readonly separatesStandard?: boolean;
  /** Whether an import that is new or renamed is written without its alias. By default none is. */
  readonly omitsAlias?: (path: string, alias: string) => boolean;
  /** Files that are formatted in the same way, which may show groups that this one lacks so far. */
  readonly siblings?: readonly string[];
}

type Groups = readonly (readonly string[])[];

function isStandard(path: string): boolean {
  return !/^[^/]*\./.test(path);
}

/** What a formatter is told to set apart: a repository on a forge, or else a host. */
function repositoryOf(path: string): string {
  return /^(?:git(?:hub|lab)\.com\/[^/]+\/)?[^/]*/.exec(path)?.[0] ?? path;
}

function groupsOf({ text, imports }: GoFile): Groups {
  const groups: string[][] = [];
  imports.forEach(({ path, start }, index) => {
    if (index === 0 || text.slice(imports[index - 1]?.end, start).includes('\n\n')) groups.push([]);
    groups.at(-1)?.push(path);
  });
  return groups;
}

/** 0 for the standard library, 1 for other modules, and more for repositories that a file sets apart after those. */
function rankerOf(files: readonly Groups[], separatesStandard: boolean): (path: string) => number {
  const mixed = files.find((groups) => groups.flat().some(isStandard) && !groups.flat().every(isStandard));
  const isSeparate = mixed?.some((group) => group.every(isStandard)) ?? separatesStandard;
  const others = files.map((groups) => groups.filter((group) => !group.every(isStandard)));
  const fullest = others.reduce((best, groups) => (groups.length > best.length ? groups : best));
  return (path) => {
    if (isStandard(path)) return isSeparate ? 0 : 1;
    const exact = fullest.findIndex((group) => group.includes(path));
    const near = fullest.findIndex((group) => group.some((each) => repositoryOf(each) === repositoryOf(path)));
    return 1 + Math.max(0, exact < 0 ? near : exact);
  };
}

/** Gives a file exactly these imports, which are aliases by path. A line that stays is kept as it is written. */
export function withImports(text: string, aliases: ReadonlyMap<string, string>, layout: ImportLayout = {}): string {
  const file = new GoFile(text);
  const kept = new Map(
    file.imports
      .filter(({ path, alias }) => aliases.get(path) === (alias ?? path.slice(path.lastIndexOf('/') + 1)))
      .map(({ path, start, end }) => [path, text.slice(start, end)]),
  );
  if (kept.size === aliases.size && kept.size === file.imports.length) return text;
  const files = [file, ...(layout.siblings ?? []).map((sibling) => new GoFile(sibling))];
  const rankOf = rankerOf(files.map(groupsOf), layout.separatesStandard ?? true);
  const groups: string[] = [];
  for (const [path, alias] of [...aliases].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const line = kept.get(path) ?? (layout.omitsAlias?.(path, alias) ? `"${path}"` : `${alias} "${path}"`);
    groups[rankOf(path)] = `${groups[rankOf(path)] ?? ''}\t${line}\n`;
  }
  const sections = file.sections.filter(({ keyword }) => keyword === 'import');
  const afterClause = text.indexOf('\n', file.packageClause?.end);
  const start = sections[0] ? text.slice(0, sections[0].start).trimEnd().length : afterClause;
  const block = aliases.size > 0 ? `\n\nimport (\n${groups.filter(Boolean).join('\n')})` : '';
  return text.slice(0, start) + block + text.slice(sections.at(-1)?.end ?? afterClause);
}
