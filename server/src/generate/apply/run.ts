// What the outputs of one tree of apply configurations share.
import { memoizeWeakly } from '../../base/memoize.js';
import { nameLocation } from '../../go/package.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Location } from '../../workspace/source-file.js';
import { commandFor } from '../../layers/commands.js';
import type { Product } from '../generator.js';
import { Selection } from './selection.js';
import { Uncertain, type Tree } from './tree.js';

export class Run {
  readonly command: string;

  constructor(
    readonly tree: Tree,
    readonly snapshot: Snapshot,
  ) {
    const tool = tree.isControllerGen ? 'controller-gen applyconfiguration' : 'applyconfiguration-gen';
    this.command = commandFor(snapshot, tree.registry.path, 'clients') ?? tool;
  }

  /** The types are that snapshot's, but the wording is always that of today's files. */
  readonly at = memoizeWeakly((snapshot: Snapshot) => new Selection(this.tree, snapshot));

  get now(): Selection {
    return this.at(this.snapshot);
  }

  /** For a file that no one type accounts for. */
  get source(): Location {
    const [root] = this.now.roots();
    return root ? nameLocation(root.type) : { file: this.tree.registry, span: { start: 0, end: 0 } };
  }
}

export function attempt<T extends Product | object>(produce: () => T): T | { readonly cause: string } {
  try {
    return produce();
  } catch (error) {
    if (error instanceof Uncertain) return { cause: error.message };
    throw error;
  }
}
