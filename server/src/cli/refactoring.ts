import { previewOf, summaryLines, type Refactoring } from '../service/index.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import type { RootOption } from './open.js';
import { notice } from './terminal.js';

export interface WriteOption extends RootOption {
  readonly write?: boolean;
}

/** Prints a refactoring's diff or writes it, and then its summary. */
export function carryOut(workspace: Workspace, refactoring: Refactoring, { write }: WriteOption): number {
  const { changes, summary } = refactoring;
  if (write) writeChanges(workspace, changes);
  else process.stdout.write(previewOf(refactoring));
  for (const line of [...summaryLines(summary), ...(summary.listing?.length ? ['', ...summary.listing] : [])])
    notice(line);
  notice(write ? 'The files have been changed.' : 'Nothing has been changed: --write applies this diff.');
  return 0;
}
