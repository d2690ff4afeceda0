import { diffOf } from '../edit/diff.js';
import { indexOf, type KindEntry } from '../layouts/index.js';
import { planRename } from '../refactor/rename/index.js';
import { leftoverLines, summaryOf } from '../refactor/rename/summary.js';
import { finished } from '../syntax/steps.js';
import type { Installation } from '../workspace/installation.js';
import { writeChanges } from '../workspace/write.js';
import { versionsOf } from './kinds.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { notice } from './terminal.js';

export interface RenameOptions extends RootOption {
  readonly plural?: string;
  readonly write?: boolean;
}

export async function rename(
  installation: Installation,
  [oldName, newName]: readonly [string, string],
  options: RenameOptions,
): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const entry = versionsOf(indexOf(workspace.snapshot).entries, oldName)[0] as KindEntry;
  const result = finished(planRename({ workspace, entry, newName, plural: options.plural, gofmt: installation.gofmt }));
  const { plan, files, leftovers } = result;
  const outcome = options.write
    ? 'The files have been changed.'
    : 'Nothing has been changed: --write applies this diff.';
  // Made first, since it reads files that the write replaces.
  const report = [...leftoverLines(leftovers), ...summaryOf(result), outcome];
  if (options.write) writeChanges(workspace, plan);
  else process.stdout.write(diffOf(plan, files));
  for (const line of report) notice(line);
  return 0;
}
