// Where the CRD of a new Kind goes among the copies of its siblings, and what becomes of a removed Kind's.
import { posix } from 'node:path';
import { crdNamesIn } from '../../api/crd-files.js';
import { pluralOf } from '../../api/crd/definition.js';
import { isKind } from '../../api/kind-types.js';
import { groupBy } from '../../base/group-by.js';
import { withLineFeeds } from '../../base/line-endings.js';
import { lazy, memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import { ChangeSet } from '../../edit/change-set.js';
import type { Project } from '../../go/project.js';
import { documentSpans } from '../../syntax/yaml.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Past, Product } from '../generator.js';
import { copiesOf, documentsIn, type CrdCopy } from './copies.js';
import { crdTargetsOf, type CrdTarget } from './targets.js';

/** A copy that is not there yet. */
export interface NewCopy {
  readonly path: string;
  readonly partIn?: (text: string) => Span | undefined;
  /** From the text of the CRD's own file. */
  from(own: string): Product;
}

const [PLURAL, SINGULAR] = ['\0plural', '\0singular'];

/** The separator and the comments before a document's content. */
const PREAMBLE = /^(?:(?:#.*|---.*|)\n)*/;

export const contentOf = (document: string): string => withLineFeeds(document).replace(PREAMBLE, '').trimEnd();

/** What becomes of a copy that is word for word its original. Undefined for any other. */
export function following(copy: string, original: string): ((changed: string) => string) | undefined {
  const content = contentOf(original);
  const start = PREAMBLE.exec(copy)?.[0].length ?? 0;
  if (!copy.startsWith(content, start) || copy.slice(start + content.length).trim()) return undefined;
  return (changed) => copy.slice(0, start) + contentOf(changed) + copy.slice(start + content.length);
}

/** Whether most of the CRDs in a file are word for word their originals. */
export const isMostlyVerbatim = memoizeWeakly((project: Project) =>
  memoize((path: string): boolean => {
    const verdicts = [...copiesOf(project)].flatMap(([{ committed }, copies]) =>
      copies.flatMap(({ file, partIn }) => {
        const span = file.path === path ? partIn(file.text) : undefined;
        return span && committed ? contentOf(file.text.slice(span.start, span.end)) === contentOf(committed.text) : [];
      }),
    );
    return verdicts.filter(Boolean).length * 2 > verdicts.length;
  }),
);

/** Whether a directory had a Kind before the change. Undefined if that is unknown. */
function hadKind(past: Past, directory: string, kind: string): boolean | undefined {
  return past.sourcesIn(directory)?.some((file) => {
    const declaration = file.isOutlined || file.includes(kind) ? file.go.declared(kind) : undefined;
    return declaration?.kind === 'type' && isKind(declaration);
  });
}

/** For a file that holds one CRD and nothing else, and is named after it: its path, with a blank for that name. */
function pathPatternOf(file: SourceFile, plural: string, kind: string): string | undefined {
  const name = new RegExp(String.raw`^(.*\/)?([^/]*[^a-z\d/]|)(${plural}|${kind.toLowerCase()})(?![a-z\d])(?=[^/]*$)`);
  if (!name.test(file.path) || documentsIn(file.text).size !== 1) return undefined;
  const documents = documentSpans(file.text).filter(({ start, end }) => contentOf(file.text.slice(start, end)));
  const blank = name.exec(file.path)?.[3] === plural ? PLURAL : SINGULAR;
  return documents.length === 1 ? file.path.replace(name, `$1$2${blank}`) : undefined;
}

/** A bundle, or a directory with a file for each CRD, that has a copy of all the CRDs of one group and directory. */
interface Place {
  /** The bundle's path, or the pattern of the paths in the directory. */
  readonly path: string;
  readonly isDirectory: boolean;
  readonly isVerbatim: () => boolean;
  /** The last copy in it. */
  readonly model: HeldCopy;
}

interface HeldCopy {
  readonly sibling: CrdTarget;
  readonly file: SourceFile;
  readonly span: Span;
}

const textOf = ({ file, span }: HeldCopy): string => withLineFeeds(file.text.slice(span.start, span.end));

function hasCopies(project: Project, target: CrdTarget): boolean {
  return (
    copiesOf(project)
      .get(target)
      ?.some(({ file }) => file !== target.committed) ?? false
  );
}

function placesOf(project: Project, siblings: readonly CrdTarget[]): Place[] {
  const known = siblings.filter((each) => hasCopies(project, each));
  const all = known.flatMap((sibling) =>
    (copiesOf(project).get(sibling) ?? []).flatMap((copy) => {
      const span = copy.file === sibling.committed ? undefined : copy.partIn(copy.file.text);
      return span ? { sibling, file: copy.file, span } : [];
    }),
  );
  return [...groupBy(all, ({ file, sibling }) => pathPatternOf(file, pluralOf(sibling), sibling.kind) ?? file.path)]
    .filter(([, held]) => new Set(held.map(({ sibling }) => sibling)).size === known.length)
    .map(([path, held]) => ({
      path,
      isDirectory: path !== held[0].file.path,
      isVerbatim: lazy(() =>
        held.every((copy) => contentOf(textOf(copy)) === contentOf(copy.sibling.committed?.text ?? '')),
      ),
      model: held.toSorted((a, b) => a.span.start - b.span.start).at(-1) ?? held[0],
    }));
}

/** The key is the group and the directory, on two lines. All new Kinds there have the same places. */
const placesIn = memoizeWeakly((project: Project) =>
  memoize((key: string) => placesOf(project, targetsAt(project, key))),
);

function targetsAt(project: Project, key: string): CrdTarget[] {
  return crdTargetsOf(project).filter(
    ({ group, committed }) => committed && `${group}\n${committed.directory}` === key,
  );
}

function placesFor(project: Project, target: CrdTarget): Place[] {
  const { path, group, versions } = target;
  const others = (all: readonly CrdTarget[]): CrdTarget[] => all.filter((each) => each !== target);
  if (path !== undefined) {
    const key = `${group}\n${posix.dirname(path)}`;
    return hasCopies(project, target) ? placesOf(project, others(targetsAt(project, key))) : placesIn(project)(key);
  }
  // A repository may commit its CRDs only in bundles.
  const siblings = others(crdTargetsOf(project)).filter((each) =>
    each.versions.some(({ type }) => type.package === versions[0].type.package),
  );
  return siblings.every((each) => hasCopies(project, each)) ? placesOf(project, siblings) : [];
}

/** A bundle or directory that has a copy of each of the Kind's siblings is to have one of it too. */
export function newCopiesOf(project: Project, target: CrdTarget, past: Past | undefined): NewCopy[] {
  const { path, committed, versions, kind, group } = target;
  const isAbsent = ({ type }: CrdTarget['versions'][number]): boolean =>
    !!past && hadKind(past, type.file.directory, kind) === false;
  // An older Kind may have been left out on purpose.
  if ((committed || path === undefined) && !versions.every(isAbsent)) return [];
  return placesFor(project, target).flatMap(({ path: place, isDirectory, isVerbatim, model }): NewCopy | [] => {
    const copyPath = place.replace(PLURAL, pluralOf(target)).replace(SINGULAR, kind.toLowerCase());
    // After a rename, its file there may still have the old name.
    const isThere = ({ file }: CrdCopy): boolean =>
      isDirectory ? file !== committed && file.directory === model.file.directory : file.path === copyPath;
    if (copiesOf(project).get(target)?.some(isThere)) return [];
    const from = (own: string): Product => {
      if (path === undefined) return { cause: `it lacks the CRD of ${kind}, which has no file of its own to copy` };
      const others = isDirectory ? 'beside it' : 'in it';
      if (!isVerbatim()) return { cause: `it lacks the CRD of ${kind}, and a later step changes the CRDs ${others}` };
      const whole = isDirectory ? withLineFeeds(model.file.text) : textOf(model);
      const preamble = (PREAMBLE.exec(whole)?.[0] ?? '').replaceAll(pluralOf(model.sibling), pluralOf(target));
      return preamble + contentOf(own) + whole.slice(whole.trimEnd().length);
    };
    if (isDirectory) return { path: copyPath, from };
    const partIn = (text: string): Span | undefined => placeAmong(text, group, pluralOf(target));
    const isPlaced = partIn(model.file.text) && model.file.text.startsWith('---', model.span.start);
    const unplaced = { cause: `it lacks the CRD of ${kind}, and nothing shows where that goes` };
    return isPlaced
      ? { path: copyPath, partIn, from }
      : { path: copyPath, partIn: () => ({ start: 0, end: 0 }), from: () => unplaced };
  });
}

/** The CRDs of one group in a bundle, each with the key by which `ls` and Helm put their files in order. */
function membersOf(text: string, group: string): { key: string; span: Span }[] {
  return [...documentsIn(text)]
    .flatMap(([name, documents]) => (name.slice(name.indexOf('.') + 1) === group ? documents : []))
    .map(({ span }) => ({ key: `${/^ +plural: ["']?(\w+)/m.exec(text.slice(span.start, span.end))?.[1]}.`, span }))
    .sort((a, b) => a.span.start - b.span.start);
}

function isSorted(members: readonly { key: string }[]): boolean {
  return members.every(({ key }, index) => (members[index - 1]?.key ?? '') < key);
}

function placeAmong(text: string, group: string, plural: string): Span | undefined {
  const members = membersOf(text, group);
  const start = members.find(({ key }) => key > `${plural}.`)?.span.start ?? members.at(-1)?.span.end;
  const isBetween = start !== undefined && text[start - 1] === '\n' && (start === text.length || text[start] === '-');
  return isSorted(members) && isBetween ? { start, end: start } : undefined;
}

/** The CRD of a Kind that was in a sibling's package before the change, and is in none now. */
export interface RemovedCrd {
  readonly sibling: CrdTarget;
  readonly file: SourceFile;
  readonly partIn?: (text: string) => Span | undefined;
}

export function removedCrdsOf(project: Project, past: Past): RemovedCrd[] {
  const targets = crdTargetsOf(project);
  const placed = targets.filter(({ committed, invocation }) => committed && invocation);
  return [...groupBy(placed, ({ committed, group }) => `${committed?.directory} ${group}`).values()].flatMap((all) => {
    const [sibling] = all;
    const directories = [...new Set(all.flatMap(({ versions }) => versions.map(({ type }) => type.file.directory)))];
    const bundles = new Set(all.flatMap((each) => copiesOf(project).get(each) ?? []).map(({ file }) => file));
    const neighbours = [...new Set([...bundles].map(({ directory }) => directory))].flatMap((directory) =>
      project.snapshot.filesIn(directory).filter((file) => file.directory === directory && file.isYaml),
    );
    const orphans = neighbours.filter(
      (file) =>
        file.directory === sibling.committed?.directory &&
        file.includes('openAPIV3Schema') &&
        !targets.some(({ committed }) => committed === file),
    );
    return orphans.flatMap((own): RemovedCrd[] => {
      const { names } = crdNamesIn(own);
      const kind = names?.group === sibling.group ? names.kind.value : undefined;
      const isDeclared = (directory: string): boolean => !!kind && !!project.packages.get(directory)?.type(kind);
      if (!kind || directories.some(isDeclared) || !directories.some((each) => hadKind(past, each, kind))) return [];
      if (targets.some((each) => each.kind === kind && each.group === sibling.group)) return [];
      const plural = names?.plural?.value ?? kind.toLowerCase();
      const partIn = (text: string): Span | undefined => documentsIn(text).get(`${kind}.${sibling.group}`)?.[0].span;
      return neighbours.flatMap((file) => {
        if (!partIn(file.text)) return [];
        const isAlone = file === own ? documentsIn(file.text).size === 1 : pathPatternOf(file, plural, kind);
        if (isAlone) return { sibling, file };
        const isNamesake = posix.basename(file.path) === posix.basename(own.path);
        return isNamesake || bundles.has(file) ? { sibling, file, partIn } : [];
      });
    });
  });
}

/** A renamed CRD keeps its place in a bundle. This puts back in order those of the files that were in order before. */
export function reorderedBundles(before: Snapshot, after: Snapshot, paths: readonly string[]): ChangeSet {
  const changes = new ChangeSet();
  for (const path of paths) {
    const [old, file] = [before.file(path), after.file(path)];
    if (!old || !file?.isYaml || !file.includes('openAPIV3Schema') || !file.text.endsWith('\n')) continue;
    for (const group of new Set([...documentsIn(file.text).keys()].map((name) => name.slice(name.indexOf('.') + 1)))) {
      const members = membersOf(file.text, group);
      const separated = new Set(documentSpans(file.text).map(({ start }) => file.text[start] === '-' && start));
      // Two or three may be in order by chance.
      if (members.length < 4 || isSorted(members) || !isSorted(membersOf(old.text, group))) continue;
      if (!members.every(({ span }) => separated.has(span.start))) continue;
      const stray = members.find((member) => isSorted(members.filter((each) => each !== member)));
      const others = members.filter((each) => each !== stray);
      const start = stray && (others.find(({ key }) => key > stray.key)?.span.start ?? others.at(-1)?.span.end);
      if (!stray || start === undefined) continue;
      changes.edit([
        { file, span: stray.span, newText: '' },
        { file, span: { start, end: start }, newText: file.text.slice(stray.span.start, stray.span.end) },
      ]);
    }
  }
  return changes;
}
