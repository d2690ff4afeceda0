// utils.go, whose ForKind lists every apply configuration of one run of the generator.
import { memoizeWeakly } from '../../base/memoize.js';
import { listing } from '../../workspace/listing.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { generatedTextOf } from '../generated-text.js';
import { aliasesIn, withAliases, withPaths } from '../go/qualifiers.js';

const SECTION = /^\t+\/\/ Group=(.*), Version=(.*)\n((?:\tcase .*\n\t\treturn .*\n)+)/gm;
const CASE = /\tcase \0([^\0]*)\0\.\w+\.WithKind\("(.*)"\):\n\t\treturn &\0([^\0]*)\0\./g;

/** The part of ForKind for one API package. */
export interface Section {
  readonly apiPath: string;
  /** The import path of its apply configurations. */
  readonly outputPath: string;
  readonly apiVersion: string;
  readonly names: ReadonlySet<string>;
  /** As they are written. */
  readonly cases: string;
}

export const registriesOf = listing(
  (file) => /(^|\/)utils\.go$/.test(file.path) && file.isGenerated && file.includes('\nfunc ForKind('),
);

export const sectionsIn = memoizeWeakly((file: SourceFile): Section[] => {
  const text = generatedTextOf(file);
  const aliases = aliasesIn(text);
  return [...text.matchAll(SECTION)].flatMap(([, group = '', version = '', cases = '']) => {
    const found = [...withPaths(cases, aliases).matchAll(CASE)];
    const [, apiPath, , outputPath] = found[0] ?? [];
    const apiVersion = group === '' || group === 'core' ? version : `${group}/${version}`;
    const names = new Set(found.map(([, , name = '']) => name));
    return apiPath && outputPath ? { apiPath, outputPath, apiVersion, names, cases } : [];
  });
});

/** The file with a case for each of these types. A section without names stays as it is. */
export function registryWith(file: SourceFile, namesOf: (section: Section) => readonly string[] | undefined): string {
  const text = generatedTextOf(file);
  const aliases = aliasesIn(text);
  return sectionsIn(file).reduce((result, section) => {
    const pattern = withPaths(section.cases.split('\n', 2).join('\n'), aliases);
    const cases = namesOf(section)?.map((name) => {
      const text = pattern.replace(/WithKind\(".*"\)/, `WithKind("${name}")`);
      return `${text.replace(/[^.]+(?=ApplyConfiguration\{\}$)/, name)}\n`;
    });
    return cases ? result.replace(section.cases, () => withAliases(cases.join(''), aliases)) : result;
  }, text);
}
