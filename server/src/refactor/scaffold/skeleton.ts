// A new package starts as a copy of a neighbour's scheme code and tags, without the neighbour's Kinds.
import { posix } from 'node:path';
import { groupVersionOf } from '../../api/group-version.js';
import { INTERNAL_VERSION, mayDeclareKind, type ApiPackage } from '../../api/kind-types.js';
import { contains, lineAround } from '../../base/span.js';
import type { Project } from '../../go/project.js';
import { shortGroupOf } from '../../layers/common/group-names.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { hasScheme } from '../../layers/common/scheme-entries.js';
import { documented, giveUp, type Patch } from '../../layers/writer.js';
import { typeNameIn, type Node } from '../../syntax/go/ast.js';
import { commentGroups } from '../../syntax/go/comments.js';
import type { Section } from '../../syntax/go/file.js';
import { directoryOf, type SourceFile } from '../../workspace/source-file.js';
import { qualified, withPatches } from './copier.js';
import { declarationsIn, fileLike, namesDeclaredBy, packageNameAt, withWhatTheyNeed } from './files.js';

export interface PackageAddress {
  readonly group: string;
  readonly version: string;
  readonly directory: string;
}

const SCHEME_NAMES = /^((Scheme)?GroupVersion|(local)?SchemeBuilder|AddToScheme|Install|Resource|Kind)$/;
/** Tags that turn a generator on for a package, as opposed to those about its own Kinds or its past. */
const SHARED_TAGS = /^\+(groupName|kubebuilder:(object|ac):|kubebuilder:validation:(Optional|Required)|k8s:)/;

/** The files that the package lacks, by path. A new group gets an internal package too, if the model's group has one. */
export function skeletonOf(registry: GroupRegistry, address: PackageAddress, usual?: ApiPackage): Map<string, string> {
  const { project, packages } = registry;
  const isInternal = address.version === INTERNAL_VERSION;
  const isHere = project.packages.get(address.directory);
  const distance = (api: ApiPackage): number =>
    Number(api.group !== address.group) * 4 + Number(api.group !== usual?.group) * 2 + Number(api !== usual);
  const models = packages
    .filter((api) => (api.version === INTERNAL_VERSION) === isInternal && hasScheme(api.package))
    .sort((a, b) => distance(a) - distance(b));
  for (const model of isHere && hasScheme(isHere) ? [] : models) {
    const files = filesLike(project, model, address);
    if (!files) continue;
    const parent = directoryOf(address.directory);
    const internal = packages.find(
      (api) => api.version === INTERNAL_VERSION && api.package.directory === directoryOf(model.package.directory),
    );
    const more =
      internal && model.group !== address.group && !isInternal
        ? skeletonOf(registry, { ...address, version: INTERNAL_VERSION, directory: parent }, internal)
        : [];
    return new Map([...files, ...more].filter(([path]) => !project.snapshot.file(path)));
  }
  return isHere && hasScheme(isHere)
    ? new Map<string, string>()
    : giveUp('no other package has self-contained scheme code to copy');
}

/** Undefined where the scheme code cannot do without something else of its package. */
function filesLike(project: Project, model: ApiPackage, address: PackageAddress): Map<string, string> | undefined {
  const sources = model.package.files.filter((file) => !file.isGenerated);
  const isSeed = (section: Section): boolean => namesDeclaredBy(section).some((name) => SCHEME_NAMES.test(name));
  const register = sources.find((file) => file.includes('GroupVersion{') && declarationsIn(file).some(isSeed));
  const doc = sources.find(({ path }) => posix.basename(path) === 'doc.go');
  const files = new Map<string, string>();
  const pathOf = (file: SourceFile): string =>
    posix.join(address.directory, mayDeclareKind(file) ? 'register.go' : posix.basename(file.path));
  if (doc && doc !== register)
    files.set(
      pathOf(doc),
      fileLike(doc, pathOf(doc), () => '', headerLike(project, doc, model, address)),
    );
  if (!register) return model.package.declared('addKnownTypes')?.file.isGenerated ? files : undefined;

  const candidates = declarationsIn(register).filter(({ keyword, receiver }) => keyword !== 'type' && !receiver);
  const seeds = candidates.filter(
    (each) => isSeed(each) || (each.name === 'init' && each.text.includes('addKnownTypes')),
  );
  const sections = withWhatTheyNeed(seeds, candidates);
  const patches = patchesOf(project, model, address, register, sections);
  if (!patches) return undefined;
  const respell = respeller(model, address);
  const code = sections
    .map((section) => withPatches(register, documented(register, section), patches))
    .join('\n\n')
    .replace(/(?<=^\s*)\/\/.*/gm, respell);
  const header = headerLike(project, register, model, address, files.size === 0);
  return files.set(
    pathOf(register),
    fileLike(register, pathOf(register), (importer) => qualified(project, register, code, importer), header),
  );
}

/** They state the new group and version, and take out each list's entry that is declared in the rest of the package. */
function patchesOf(
  project: Project,
  model: ApiPackage,
  address: PackageAddress,
  file: SourceFile,
  sections: readonly Section[],
): Patch[] | undefined {
  const copied = new Set(sections.flatMap(namesDeclaredBy));
  const isLeftBehind = (node: Node | undefined): boolean =>
    node?.kind === 'name' &&
    !node.qualifier &&
    !node.operand &&
    !copied.has(node.name) &&
    !!model.package.declared(node.name);
  const entries = sections.flatMap((section) => [
    ...file.go.find('call', section).flatMap(({ args }) => args),
    ...file.go
      .find('composite', section)
      .flatMap(({ elements }) => elements.flatMap(({ key, value }) => (key ? [] : value))),
  ]);
  const patches: Patch[] = entries
    .filter((entry) => isLeftBehind(typeNameIn(entry)))
    .map(({ start, end }) => {
      const comma = /,\s*$/.exec(file.text.slice(0, start))?.[0].length ?? 0;
      const line = lineAround(file.text, start);
      const isAlone = /^\s*,\s*(\/\/.*\s*)?$/.test(file.text.slice(line.start, start) + file.text.slice(end, line.end));
      const span = isAlone
        ? { start: line.start, end: line.end + 1 }
        : comma > 0 && file.text[end] !== ','
          ? { start: start - comma, end }
          : { start, end: end + Number(file.text[end] === ',') };
      return { span, newText: '' };
    });
  const names = sections.flatMap((section) => file.go.find('name', section));
  if (names.some((name) => isLeftBehind(name) && !patches.some(({ span }) => contains(span, name)))) return undefined;

  const stated = groupVersionOf(project, model.package);
  for (const part of ['group', 'version'] as const) {
    const literal = stated?.[part];
    if (model[part] === address[part]) continue;
    if (literal?.file !== file) return undefined;
    patches.push({ span: literal.span, newText: `"${address[part]}"` });
  }
  const notes = commentGroups(file.go).filter(
    ({ start, end, trailing }) => !trailing && /\b(TODO|FIXME|Deprecated)\b/.test(file.text.slice(start, end)),
  );
  return [
    ...patches,
    ...notes.map(({ start, end }) => ({
      span: { start, end: end + file.text.slice(end).search(/\S|$/) },
      newText: '',
    })),
  ];
}

function groupDirectoryOf({ version, directory }: PackageAddress): string {
  return posix.basename(version === INTERNAL_VERSION ? directory : directoryOf(directory));
}

/** For comments and tags, which name the group in full, by its directory, or as a part of an import path. */
function respeller(model: ApiPackage, address: PackageAddress): (text: string) => string {
  const names = new Map([
    [model.version, address.version],
    ...(model.group === address.group || !model.group
      ? []
      : ([
          [model.group, address.group],
          [shortGroupOf(model), groupDirectoryOf(address)],
        ] as const)),
  ]);
  const pattern = new RegExp(String.raw`\b(${[...names.keys()].join('|').replaceAll('.', '\\.')})\b`, 'g');
  return (text) => text.replace(pattern, (name) => names.get(name) ?? name);
}

/** The tags above the model's package clause, with a line of its own for the package's doc. */
function headerLike(
  project: Project,
  file: SourceFile,
  model: ApiPackage,
  address: PackageAddress,
  hasDoc = true,
): string {
  const { group, version, directory } = address;
  const internalOf = (each: string): string | undefined => project.modules.importPathOf(directoryOf(each));
  const tailOf = (each: PackageAddress, separator: string): string =>
    [groupDirectoryOf(each), ...(version === INTERNAL_VERSION ? [] : [each.version])].join(separator);
  const from = { ...model, directory: model.package.directory };
  const lines = [...file.text.slice(0, file.go.packageClause?.start).matchAll(/^\/\/ ?(\+\S+)/gm)];
  const tags = lines.flatMap(([, tag = '']) => {
    if (tag.startsWith('+groupName=')) return `+groupName=${group}`;
    // A conversion to anything but its internal types is the model's own affair.
    if (tag.startsWith('+k8s:conversion-gen='))
      return tag.endsWith(`=${internalOf(from.directory)}`) ? `+k8s:conversion-gen=${internalOf(directory)}` : [];
    const separator = ['/', '.'].find((each) => tag.endsWith(each + tailOf(from, each)));
    const own = separator ? tag.slice(0, -tailOf(from, separator).length) + tailOf(address, separator) : tag;
    return SHARED_TAGS.test(tag) ? own : [];
  });
  if (tags.length === 0) return '';
  const name = packageNameAt(posix.join(directory, 'doc.go'), file);
  const doc = `// Package ${name} is the ${version === INTERNAL_VERSION ? 'internal' : version} version of the ${group || 'core'} API.`;
  const block = tags.map((tag) => `// ${tag}`).join('\n');
  if (!hasDoc) return block;
  const standsApart = /\+\S+\r?\n\r?\n(\/\/ [^+].*\r?\n|\/\/\r?\n)*package /.test(file.text);
  return standsApart ? `${block}\n\n${doc}` : `${doc}\n${block}`;
}
