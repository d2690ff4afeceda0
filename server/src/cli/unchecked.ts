import { counted } from '../base/counted.js';
import { PlanRefusal } from '../edit/refusal.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import { isWithin } from '../workspace/source-file.js';
import { sparseSourcesIn } from '../workspace/unlisted.js';
import type { Workspace } from '../workspace/workspace.js';

/** Exit status 0 would vouch for what `check` was asked about and does not read. No paths stand for the whole root. */
export function refuseUnchecked(workspace: Workspace, paths: readonly string[]): void {
  const { snapshot } = workspace;
  for (const path of paths) {
    const files = snapshot.filesIn(path);
    if (files.length > 0 && files.every((file) => snapshot.settings.excludes(file.path)))
      throw new PlanRefusal(`${path || '.'} cannot be checked, since ${SETTINGS_FILE} excludes it.`);
    if (snapshot.file(path)?.isTest)
      throw new PlanRefusal(`${path} cannot be checked, since it is a test, which no generator reads.`);
  }
  const lack = sparseLackOf(workspace, paths);
  if (lack) throw new PlanRefusal(`${lack} Name only directories that it has, or run \`git sparse-checkout disable\`.`);
}

/** What a sparse checkout leaves out of these paths, as a sentence. */
export function sparseLackOf(workspace: Workspace, paths: readonly string[] = []): string | undefined {
  const { settings } = workspace.snapshot;
  const absent = sparseSourcesIn(workspace).filter(
    (path) => !settings.excludes(path) && (paths.length === 0 || paths.some((each) => isWithin(each, path))),
  );
  return absent[0] && `This sparse checkout lacks ${counted(absent.length, 'file')} to be read, such as ${absent[0]}.`;
}
