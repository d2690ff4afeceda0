import { isWithin } from './source-file.js';

/** A new name for a file or a directory, in the directory where it is. Paths are relative to the root. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** Where a path is once the moves have been made, one after another. */
export function pathAfter(moves: readonly Move[], path: string): string {
  return moves.reduce((now, { from, to }) => (isWithin(from, now) ? to + now.slice(from.length) : now), path);
}

export function pathBefore(moves: readonly Move[], path: string): string {
  return pathAfter(movesBack(moves), path);
}

export function movesBack(moves: readonly Move[]): Move[] {
  return moves.map(({ from, to }) => ({ from: to, to: from })).reverse();
}
