import { posix } from 'node:path';
import { clientPlural } from '../../catalog/plurals.js';
import { documentsIn } from '../../generate/crd/copies.js';
import type { Move } from '../../workspace/moves.js';
import { directoryOf, isWithin, type SourceFile } from '../../workspace/source-file.js';
import { wordsOf } from '../spelling.js';
import type { Declarations } from './declarations.js';
import type { OldKind } from './old-kind.js';

/** What a file's name has after the Kind. */
const ROLE = /(_(types|storage|e2e|test|v\d+))*\.go$/;

/** Go builds a file with such a name only for tests or for one platform. */
const CONSTRAINED =
  /_(test|aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|amd64|arm|arm64|mips|ppc64|riscv64|s390x|sparc|wasm)\.go$/;

export interface KindMove extends Move {
  /** Renaming the Kind back would not restore the old name. */
  readonly isOneWay: boolean;
}

/** The files and directories that are named after the Kind. */
export function movesOf(oldKind: OldKind, declarations: Declarations, files: readonly SourceFile[]): KindMove[] {
  const { spelling, generatedFiles } = declarations;
  const renamed = (from: string, name: string | undefined, isOneWay = false): KindMove[] => {
    const to = name && posix.join(directoryOf(from), name);
    const gainsConstraint = to && CONSTRAINED.exec(to)?.[1] !== CONSTRAINED.exec(from)?.[1];
    return to && to !== from && !gainsConstraint ? [{ from, to, isOneWay }] : [];
  };
  const respelled = (path: string): KindMove[] => {
    const name = posix.basename(path);
    // A sample's name starts with its group, which may be named like the Kind.
    const [, head = '', tail = name] = /^(.*_v\d[a-z\d]*_)(.*\.yaml)$/.exec(name) ?? [];
    const whole = spelling.respell(tail, 'path');
    if (whole) return renamed(path, head + whole, spelling.reversed.respell(whole, 'path') !== tail);
    const stem = name.replace(ROLE, '');
    // A short name that fits the new Kind as well as the old one can stay.
    const isStale = abbreviates(stem, oldKind.name) && !abbreviates(stem, spelling.to.name);
    return isStale ? renamed(path, spelling.to.name.toLowerCase() + name.slice(stem.length), true) : [];
  };

  const directories = [...oldKind.ownDirectories];
  const ownFiles = [...oldKind.ownFiles].filter((file) => !oldKind.ownDirectories.has(file.directory));
  const stems = new Set(ownFiles.map(({ path }) => path.replace(ROLE, '')));
  const tests = files.filter((file) => file.isTest && stems.has(file.path.replace(ROLE, '')));
  const crdName = (file: SourceFile): string | undefined => {
    const [name, ending] = [posix.basename(file.path), `_${oldKind.plural}.yaml`];
    // A chart may put a word in front.
    const isCopy = (group: string): boolean =>
      name.endsWith(group + ending) && documentsIn(file.text).has(`${oldKind.name}.${group}`);
    const isOwn = oldKind.groups.some((group) => name === group + ending || isCopy(group));
    return isOwn ? `${name.slice(0, -ending.length)}_${spelling.to.plural}.yaml` : undefined;
  };
  const fileMoves = [
    ...[...ownFiles, ...tests].flatMap(({ path }) => respelled(path)),
    ...[...generatedFiles].flatMap(([{ path }, name]) => renamed(path, name)),
    ...files.flatMap((file) => (file.isYaml && oldKind.isMeantIn(file) ? renamed(file.path, crdName(file)) : [])),
  ];
  const directoryMoves = directories.flatMap((directory) => respelled(directory));
  return [
    ...directoryMoves,
    ...fileMoves.filter(({ from }) => !directoryMoves.some((move) => isWithin(move.from, from))),
  ];
}

/** Whether a stem is some of a name's words in their order, the last perhaps cut short. */
function abbreviates(stem: string, name: string): boolean {
  const letters = stem.replaceAll('_', '').toLowerCase();
  return [name, clientPlural(name)].some((form) => {
    const words = wordsOf(form).map((word) => word.toLowerCase());
    const rest = words.reduce((left, word) => (left.startsWith(word) ? left.slice(word.length) : left), letters);
    return rest === '' || (rest.length >= 4 && words.at(-1)?.startsWith(rest) === true);
  });
}
