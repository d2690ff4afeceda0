import { posix } from 'node:path';
import { commands } from 'vscode';
import { groupBy } from '../../server/src/base/group-by.js';
import { openCommand } from './places.js';
import type { Leftover } from './protocol.js';
import { Tree, type Row } from './tree.js';

/** The places that the last refactoring left for a person, by reason. */
export class LeftoversTree extends Tree {
  static readonly id = 'calico-lsp.leftovers';

  async show(leftovers: readonly Leftover[]): Promise<void> {
    this.setRoots(
      [...groupBy(leftovers, ({ title }) => title)].map(([title, places]) => ({
        label: title,
        description: String(places.length),
        children: () => places.map(leftoverRow),
      })),
    );
    await commands.executeCommand('setContext', 'calico-lsp.hasLeftovers', leftovers.length > 0);
    if (leftovers.length > 0) await commands.executeCommand(`${LeftoversTree.id}.focus`);
  }
}

function leftoverRow({ range, after: { uri, path, line, text } }: Leftover): Row {
  return {
    label: `${posix.basename(path)}:${line}`,
    description: text || posix.dirname(path),
    tooltip: `${path}:${line}`,
    command: openCommand(uri, { line: line - 1, character: range.start.character }),
  };
}
