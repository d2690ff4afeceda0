// The files that list every Kind of a package. An entry is copied from a sibling's, and goes in by the Kind's name.
import { posix } from 'node:path';
import type { Span } from '../../base/span.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { aliasesIn } from '../go/qualifiers.js';
import { isOutputOf, type Home, type KindFile } from './committed.js';
import type { Wanted } from './kind-files.js';
import { isDistinct, respell } from './respell.js';

/** Each pattern matches one entry, and captures the Kind's name or plural. */
export interface List {
  readonly file: SourceFile;
  readonly patterns: readonly RegExp[];
  /** A Kind has no entry if this file of its own, `<kind>_expansion.go`, stands in for one. */
  readonly isExpansions?: boolean;
  /** Where the file has the lists of other packages too. */
  readonly partIn?: (text: string) => Span | undefined;
}

const GETTER = /^\t(?<plural>\w+)Getter\n/gm;
const ACCESSOR = /\nfunc \(c \*\w+\) (?<plural>\w+)\(.*\) (?:\w+\.)?\w+Interface \{\n.*\n\}\n/g;
const EXPANSION = /\ntype (?<name>\w+)Expansion interface\{\}\n/g;
const LISTER_EXPANSION =
  /\n\/\/ (?<name>\w+)ListerExpansion .*\n\/\/.*\ntype .*\n(?:\n\/\/ \1NamespaceListerExpansion .*\n\/\/.*\ntype .*\n)?/g;
const INFORMER_METHOD = /^\t\/\/ (?<plural>\w+) returns a \w+Informer\.\n.*\n/gm;
const INFORMER_ACCESSOR = /\n\/\/ (?<plural>\w+) returns a \w+Informer\.\nfunc .*\n.*\n\}\n/g;
const CASE = /^\tcase \w+\.\w+\.WithResource\(.*\n.*\.(?<plural>\w+)\(\)\.Informer\(\).*\n/gm;

export function listsOf(snapshot: Snapshot, home: Home): List[] {
  const { family, directory } = home;
  const at = (path: string, list: Omit<List, 'file'>): List[] => {
    const file = snapshot.file(posix.join(directory, path));
    return file && isOutputOf(family, file) ? [{ file, ...list }] : [];
  };
  if (family === 'lister') return at('expansion_generated.go', { patterns: [LISTER_EXPANSION], isExpansions: true });
  if (family === 'informer')
    return [
      ...at('interface.go', { patterns: [INFORMER_METHOD, INFORMER_ACCESSOR] }),
      ...at('../../generic.go', { patterns: [CASE], partIn: (text) => casesIn(text, home) }),
    ];
  const groupClients = snapshot
    .filesIn(directory)
    .filter((file) => file.path.endsWith('_client.go') && isOutputOf(family, file));
  return [
    ...at('generated_expansion.go', { patterns: [EXPANSION], isExpansions: true }),
    ...groupClients.map((file) => ({ file, patterns: file.directory === directory ? [GETTER, ACCESSOR] : [ACCESSOR] })),
  ];
}

function casesIn(text: string, { importPath }: Home): Span | undefined {
  const alias = aliasesIn(text).get(importPath);
  const match = new RegExp(String.raw`(?:\tcase ${alias}\.\w+\.WithResource\(.*\r?\n.*\r?\n)+`).exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** The list's text with an entry for each of the Kinds. Undefined if one has no sibling's entry to be copied from. */
export function withEntries(
  text: string,
  pattern: RegExp,
  home: Home,
  kinds: readonly Wanted[],
  keepsOrder: boolean,
): string | undefined {
  const matches = [...text.matchAll(pattern)];
  const entryOf = ({ name, plural }: Pick<KindFile, 'name' | 'plural'>): string | undefined =>
    matches.find(({ groups }) => groups?.name === name || groups?.plural === plural)?.[0];
  const showsScope = pattern !== GETTER && pattern !== EXPANSION && pattern !== INFORMER_METHOD && pattern !== CASE;
  const resourceIn = (entry: string): string | undefined => /WithResource\("([^"]*)/.exec(entry)?.[1];
  const fits = (entry: string, kind: Wanted): boolean =>
    !showsScope || /\bnamespace\b|\n\n\/\/ \w+NamespaceLister/.test(entry) === kind.isNamespaced;

  const entries = kinds.map((kind) => {
    const own = entryOf(kind);
    if (own && fits(own, kind))
      return own.replace(`WithResource("${resourceIn(own)}"`, `WithResource("${kind.resource}"`);
    for (const sibling of home.kinds.filter(isDistinct)) {
      const entry = entryOf(sibling);
      if (entry && fits(entry, kind))
        return respell(entry, { ...sibling, resource: resourceIn(entry) ?? sibling.resource }, kind);
    }
    return undefined;
  });
  if (entries.includes(undefined)) return undefined;
  if (keepsOrder && entries.length === matches.length && matches.every(([entry]) => entries.includes(entry)))
    return text;
  const [first, last] = [matches[0], matches.at(-1)];
  const [start, end] = [first?.index ?? 0, (last?.index ?? 0) + (last?.[0].length ?? 0)];
  if (text.slice(start, end) !== matches.map(([entry]) => entry).join('')) return undefined;
  return text.slice(0, start) + entries.join('') + text.slice(end);
}
