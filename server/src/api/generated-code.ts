// Generators write one fixed form, so patterns find what their output covers without parsing it.
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { Span } from '../base/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { ApiPackage } from './kind-types.js';
import type { Project } from '../go/project.js';

/** What a generator wrote for one struct. */
export interface Coverage extends Location {
  /** The Go names of the fields that deepcopy handles, or the JSON names that the others have. */
  readonly names: ReadonlySet<string>;
}

/** By the name of the struct. */
export type Coverages = (type: string) => Coverage | undefined;

function coveragesBy(head: RegExp, member: RegExp): (file: SourceFile) => Coverages {
  return memoizeWeakly((file: SourceFile) => {
    const heads = new Map<string, Span>();
    for (const { 1: name = '', 0: text, index } of file.text.matchAll(head))
      heads.set(name, { start: index + 1, end: index + text.length });
    return memoize((name: string) => {
      const span = heads.get(name);
      if (!span) return undefined;
      const body = file.text.slice(span.end, file.text.indexOf('\n}', span.end));
      return { file, span, names: new Set([...body.matchAll(member)].map((match) => match[1] ?? '')) };
    });
  });
}

const deepCopiesIn = coveragesBy(/\nfunc \(in \*(\w+)\) DeepCopyInto/g, /\bin\.([\p{L}\d_]+)/gu);
const openApiIn = coveragesBy(/\nfunc schema_(\w+)/g, /\n\t{5}"(?!x-kubernetes-)([^"]+)": \{/g);
const applyConfigurationsIn = coveragesBy(/\ntype (\w+)ApplyConfiguration struct/g, /`json:"([^",]+)/g);

const generatedFilesOf = memoizeWeakly(({ packages }: Project) => {
  const filesIn = (word: string): SourceFile[] =>
    [...packages.values()].filter(({ directory }) => directory.includes(word)).flatMap(({ files }) => files);
  return { openApi: filesIn('openapi'), apply: filesIn('applyconfiguration') };
});

export function deepCopiesOf({ package: goPackage }: ApiPackage): Coverages {
  const files = goPackage.files.filter(({ path }) => /deep_?copy[^/]*$/.test(path)).filter((file) => file.isGenerated);
  return (type) => files.map((file) => deepCopiesIn(file)(type)).find(Boolean);
}

export function openApiOf(project: Project, { package: goPackage }: ApiPackage): Coverages {
  const { directory } = goPackage;
  const module = project.modules.moduleOf(directory);
  const importPath = `${module?.module}/${directory.slice(module?.directory.length)}`;
  // A function is named after the last four parts of the import path.
  const parts = importPath.split('/').filter(Boolean).slice(-4);
  const prefix = parts.join('_').replaceAll('-', '_').replaceAll('.', '');
  const files = [...goPackage.files, ...generatedFilesOf(project).openApi].filter(
    (file) =>
      /(generated[._]openapi|openapi[._]generated)\.go$/.test(file.path) &&
      project.modules.moduleOf(file.directory) === module,
  );
  return (type) => files.map((file) => openApiIn(file)(`${prefix}_${type}`)).find(Boolean);
}

export function applyConfigurationsOf(
  project: Project,
  { package: { directory }, group, version }: ApiPackage,
): Coverages {
  const module = project.modules.moduleOf(directory);
  const endings = [directory.split('/').slice(-2).join('/'), `${group.split('.')[0]}/${version}`];
  const files = generatedFilesOf(project).apply.filter(
    (file) =>
      endings.some((ending) => file.directory.endsWith(`/${ending}`)) &&
      project.modules.moduleOf(file.directory) === module,
  );
  // With two candidates, nothing says which package each was generated from.
  const [home, ...rivals] = new Set(files.map((file) => file.directory));
  return (type) => {
    const file = home && rivals.length === 0 && project.snapshot.file(`${home}/${type.toLowerCase()}.go`);
    return file && file.isGenerated ? applyConfigurationsIn(file)(type) : undefined;
  };
}
