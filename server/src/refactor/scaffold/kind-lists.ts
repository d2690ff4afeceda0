// No layout knows every table that a repository keeps of its Kinds. But such a table names nearly all of them.
import type { Kind } from '../../layouts/layer.js';
import type { Registry } from '../../layouts/registry.js';
import { contains, type Span } from '../../syntax/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { declarationsIn } from './files.js';

/** Of the other Kinds in the package. */
const LISTED_SHARE = 0.8;

export interface KindList extends Location {
  /** The declaration, or undefined where it takes the whole file to name them. */
  readonly name: string | undefined;
  readonly listed: number;
  readonly siblings: number;
}

/** The hand-written Go declarations, or else files, that name the Kinds of a package but not this one, and are in no layer. */
export function listsWithout(registry: Registry, kind: Kind): KindList[] {
  const { project } = registry;
  const siblings = registry.kinds.filter((each) => each !== kind && each.type.package === kind.type.package);
  // Code that names a package's only Kind is simply about that Kind.
  if (siblings.length < 2) return [];
  const needed = Math.ceil(siblings.length * LISTED_SHARE);
  const names = [kind, ...siblings].map(({ name }) => name).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(String.raw`(?:${names.join('|')})(?=e?s?(?![a-z]))`, 'g');
  // A list has at least one of these, and long names are the rarest.
  const needles = names.filter((name) => name !== kind.name).slice(0, siblings.length - needed + 1);
  const sites = registry.layers.flatMap((layer) => registry.sites(layer));
  const packageEnding = `/${kind.type.package.directory.split('/').at(-1)}"`;

  const listIn = (file: SourceFile, span: Span, name?: string): KindList[] => {
    const code = file.text.slice(span.start, span.end).replace(/(^|\s)\/\/.*|\/\*[^]*?\*\//g, '');
    const named = new Set(code.match(pattern));
    const isKnown = sites.some((site) => site.file === file && contains(span, site.span));
    return named.size >= needed && !named.has(kind.name) && !isKnown
      ? [{ file, span, name, listed: named.size, siblings: siblings.length }]
      : [];
  };
  // Names alone could be anyone's, or another version's.
  const reachesPackage = (file: SourceFile): boolean =>
    file.directory === kind.type.package.directory ||
    (file.includes(packageEnding) &&
      file.go.imports.some(({ path }) => project.packageAt(path, file) === kind.type.package));

  return project.snapshot.files
    .filter((file) => file.isGo && !file.isTest && needles.some((needle) => file.includes(needle)))
    .filter((file) => !file.isGenerated && !project.snapshot.settings.excludes(file.path) && reachesPackage(file))
    .flatMap((file) => {
      const declarations = declarationsIn(file);
      const lists = declarations.flatMap((section) =>
        listIn(file, section, section.name || section.keyword).map((list) => ({ ...list, span: section.nameSpan })),
      );
      // With few Kinds, any file that puts them to work names them all.
      if (lists.length > 0 || siblings.length < 4) return lists;
      const start = declarations[0]?.start ?? 0;
      return listIn(file, { start, end: file.text.length }).map((list) => ({ ...list, span: { start, end: start } }));
    });
}
