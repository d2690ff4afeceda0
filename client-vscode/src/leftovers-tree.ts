import { commands, Uri, workspace } from 'vscode';
import { groupBy } from '../../server/src/syntax/group-by.js';
import { labelOf, openCommand } from './places.js';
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

function leftoverRow(leftover: Leftover): Row {
  const path = workspace.asRelativePath(Uri.parse(leftover.uri));
  return { label: labelOf({ ...leftover, path }), command: openCommand(leftover.uri, leftover.range.start) };
}
