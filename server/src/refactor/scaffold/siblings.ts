// Plainness is measured, not listed: what most Kinds have is boilerplate, and the rest is a Kind's own.
import type { Kind } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import type { Model, Piece } from '../../layers/writer.js';
import { INTERNAL_VERSION } from '../../api/kind-types.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { directoryOf, isWithin } from '../../workspace/source-file.js';
import { textAt } from '../rename/regions.js';
import { wordsOf } from '../spelling.js';

/** The share of the other Kinds that must have a comment too. */
const SHARED_BY = 0.15;

/** The Kinds to follow, nearest first: those of a package, of its group, and of the registry. None of the sets is empty. */
export function circlesAround(
  { kinds }: Registry,
  directory: string,
  self?: Kind,
  isWanted: (kind: Kind) => boolean = () => true,
): Kind[][] {
  const isInternal = (kind?: Kind): boolean => kind?.version === INTERNAL_VERSION;
  const all = kinds.filter(
    (each) => each !== self && !each.twin && isInternal(each) === isInternal(self) && isWanted(each),
  );
  const within = (outer: string): Kind[] => all.filter(({ type }) => isWithin(outer, type.package.directory));
  return [within(directory), within(directoryOf(directory)), all].filter((circle) => circle.length > 0);
}

/** Whether it calls on something named after its Kind in a package that is none of the layers, where a copy's is not. */
export function usesOwnHelper(registry: Registry, piece: Piece): boolean {
  const { kind, file } = piece;
  const { project } = registry;
  const isLayer = (directory: string): boolean =>
    registry.layers.some((layer) => registry.sites(layer, kind).some((site) => site.file.directory === directory));
  const uses = file.isGo ? textAt(piece).matchAll(new RegExp(String.raw`\b(\w+)\.\w*${kind.name}`, 'g')) : [];
  return [...new Set([...uses].map(([, qualifier = '']) => qualifier))].some((qualifier) => {
    const imported = project.importOf(file, qualifier);
    const directory = imported && project.packageAt(imported.path, file)?.directory;
    return directory !== undefined && !isLayer(directory);
  });
}

/** The Kind's name or plural in any case, with or without spaces between its words. */
const namePattern = memoizeWeakly(({ name }: Kind) => {
  const stem = wordsOf(name).join(' ?').replace(/y$/, '(?:y|ie)');
  return new RegExp(String.raw`${stem}(?:e?s\b)?`, 'gi');
});

/** Import aliases differ from file to file, so qualifiers are left out too. */
const codeLinesOf = memoizeWeakly((piece: Piece): ReadonlySet<string> => {
  const code = textAt(piece)
    .replace(/^import \([^)]*\)|\/\*[^]*?\*\/|(^|\s)\/\/.*/gm, '')
    .replace(namePattern(piece.kind), '§')
    .replace(/\b\w+\.(?=[A-Z§])|[ \t\r]+/g, '');
  return new Set(code.split('\n'));
});

const commentLinesOf = memoizeWeakly(
  (piece: Piece): ReadonlySet<string> =>
    new Set(
      textAt(piece)
        .match(/\/\/.*/g)
        ?.map((line) => asProse(line, piece.kind) + (nicknames(line, piece.kind) ? piece.kind.name : '')),
    ),
);

/** A line counts for a piece if most have it, and against it otherwise, by as much as the majority is clear. */
function scorer(pieces: readonly Piece[], linesOf: (piece: Piece) => ReadonlySet<string>): (piece: Piece) => number {
  const counts = new Map<string, number>();
  for (const piece of pieces) for (const line of linesOf(piece)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return memoize((piece: Piece) =>
    [...linesOf(piece)].reduce((sum, line) => sum + (counts.get(line) ?? 0) * 2 - pieces.length - 1, 0),
  );
}

/** From the plainest on: by their code, and then by their comments. */
export function byPlainness<P extends Piece>(pieces: readonly P[]): P[] {
  const [code, comments] = [scorer(pieces, codeLinesOf), scorer(pieces, commentLinesOf)];
  return pieces.toSorted((a, b) => code(b) - code(a) || comments(b) - comments(a));
}

function asProse(text: string, kind: Kind): string {
  return text
    .replace(namePattern(kind), '§')
    .replace(/\ban(?=\s)/g, 'a')
    .replace(/\/\/|[\s.]+/g, '');
}

/** Whether a comment calls the Kind by the last word of its name, which a copy would not re-spell. */
function nicknames(comment: string, kind: Kind): boolean {
  const rest = comment.replace(namePattern(kind), '');
  return new RegExp(String.raw`\b${wordsOf(kind.name).at(-1)} (resource|object)`, 'i').test(rest);
}

const proseOf = memoizeWeakly((piece: Piece) => asProse(textAt(piece), piece.kind));

/** A comment that other Kinds have in the same words says nothing about this one, unless all were copied carelessly. */
export function isBoilerplate(comment: string, { kind, others }: Model): boolean {
  const prose = asProse(comment, kind);
  const namesAnother = others.some((other) => other.kind !== kind && prose.includes(other.kind.name));
  return (
    !namesAnother &&
    !nicknames(comment, kind) &&
    !/\b(TODO|FIXME|XXX)\b/.test(comment) &&
    others.filter((other) => other.kind !== kind && proseOf(other).includes(prose)).length >
      (others.length - 1) * SHARED_BY
  );
}
