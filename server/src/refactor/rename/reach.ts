// The files that a rename must not or cannot edit: archives, what a sparse checkout lacks, and what lies behind links.
import { posix } from 'node:path';
import { PlanRefusal } from '../../edit/refusal.js';
import { counted } from '../../base/counted.js';
import { groupBy } from '../../base/group-by.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import { archiveOf } from '../../workspace/archives.js';
import type { Move } from '../../workspace/moves.js';
import { isWithin, SourceFile } from '../../workspace/source-file.js';
import type { Link } from '../../workspace/unlisted.js';
import { wholeFile, type Leftover } from './leftovers.js';
import type { Renaming } from './renaming.js';
import type { Search } from './search.js';
import type { OldKind } from './old-kind.js';

const OTHER_PEOPLES_CODE = /(^|\/)(vendor|node_modules)(\/|$)/;

/** One entry for each archive that holds the old name. */
export function* archivesLeft(oldKind: OldKind, search: Search, archived: readonly SourceFile[]): Steps<Leftover[]> {
  const byArchive = groupBy(archived, ({ path }) => archiveOf(path, oldKind.directory));
  return yield* flatMapInSteps([...byArchive.values()], (files) => {
    const first = files.find((file) => !file.problem && file.mayMatch(search.whole));
    return first ? wholeFile(first, 'archive') : [];
  });
}

export function* refuseSparseCheckout(
  { name, directory }: Pick<OldKind, 'name' | 'directory'>,
  mention: RegExp,
  absent: readonly SourceFile[],
): Steps {
  const needed = yield* flatMapInSteps(absent, (file) =>
    !OTHER_PEOPLES_CODE.test(file.path) && !archiveOf(file.path, directory) && file.mayMatch(mention) ? file : [],
  );
  if (!needed[0]) return;
  throw new PlanRefusal(
    `This sparse checkout lacks ${counted(needed.length, 'file')} that may mention ${name}, such as ${needed[0].path}. Run \`git sparse-checkout disable\` first.`,
  );
}

/** A link would lead nowhere after such a move, and an edit cannot change a link. */
export function isLinkedTo({ from }: Move, link: Link): boolean {
  return !isWithin(from, link.path) && [link.target, link.next].some((to) => to !== undefined && isWithin(from, to));
}

/** Go reads a linked file or directory as a package of its own, whose users would keep the old names. */
export function refuseLinkedCode(renaming: Renaming, links: readonly Link[], sources: readonly SourceFile[]): void {
  const { project, declarations, oldKind } = renaming;
  const refuse = (cause: string): never => {
    throw new PlanRefusal(`${cause}, and a rename does not follow links. Replace the link with what it leads to.`);
  };
  // A link can hide from the index that two types of one name are the same Kind.
  const namesakes = sources.filter((file) => links.length > 0 && file.includes(`type ${oldKind.name} `));
  const declaring = [...new Set([...declarations.all.map(({ file }) => file), ...namesakes])];
  for (const { path, target } of links) {
    const behind = declaring.filter((file) => target !== undefined && isWithin(target, file.path));
    if (
      path.endsWith('.go') &&
      (behind.length > 0 || (target === undefined && oldKind.declaresTypesIn(posix.dirname(path))))
    )
      refuse(`${path} is a symbolic link to Go code that may have to change`);
    const aliases = behind.map(({ directory }) => path + directory.slice(target?.length));
    const isBehind = (directory: string): boolean =>
      target === undefined ? isWithin(path, directory) : aliases.includes(directory);
    if (target !== undefined && aliases.length === 0) continue;
    for (const file of sources) {
      const imported = file.go.imports.find((each) =>
        project.modules.directoriesOf(each.path, file.directory).some(isBehind),
      );
      if (imported) refuse(`${file.path} imports ${imported.path} through the symbolic link ${path}`);
    }
  }
}

/** The links that hold a move back, and those that lead to files which were not searched. */
export function linksLeft(links: readonly Link[], files: readonly SourceFile[], wanted: readonly Move[]): Leftover[] {
  return links.flatMap((link) => {
    const { path, target } = link;
    const file = SourceFile.withText(path, '');
    if (wanted.some((move) => isLinkedTo(move, link))) return wholeFile(file, 'link');
    const isSearched = target !== undefined && files.some((each) => isWithin(target, each.path));
    return isSearched || OTHER_PEOPLES_CODE.test(path) ? [] : wholeFile(file, 'unread');
  });
}
