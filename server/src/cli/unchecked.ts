import { counted } from '../base/counted.js';
import { PlanRefusal } from '../edit/refusal.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import { sparseSourcesIn } from '../workspace/unlisted.js';
import type { Workspace } from '../workspace/workspace.js';

/** Exit status 0 would vouch for what `check` was asked about and does not read. */
export function refuseUnchecked(workspace: Workspace, paths: readonly string[]): void {
  const { snapshot } = workspace;
  for (const path of paths) {
    const files = snapshot.filesIn(path);
    if (files.length > 0 && files.every((file) => snapshot.settings.excludes(file.path)))
      throw new PlanRefusal(`${path || '.'} cannot be checked, since ${SETTINGS_FILE} excludes it.`);
    if (snapshot.file(path)?.isTest)
      throw new PlanRefusal(`${path} cannot be checked, since it is a test, which no generator reads.`);
  }
  // Also outside the paths, since what a rule finds in one file rests on the others.
  const lack = sparseLackOf(workspace);
  if (lack)
    throw new PlanRefusal(
      `${lack} Run \`git sparse-checkout disable\`, or list them under exclude in ${SETTINGS_FILE}.`,
    );
}

/** What a sparse checkout leaves out, as a sentence. */
export function sparseLackOf(workspace: Workspace): string | undefined {
  const absent = sparseSourcesIn(workspace).filter((path) => !workspace.snapshot.settings.excludes(path));
  return absent[0] && `This sparse checkout lacks ${counted(absent.length, 'file')} to be read, such as ${absent[0]}.`;
}
