import { counted } from '../base/counted.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import { isWithin } from '../workspace/source-file.js';
import { sparseSourcesIn } from '../workspace/unlisted.js';
import type { Workspace } from '../workspace/workspace.js';

/** What `check` was asked about and does not read, in a sentence each. No paths stand for the whole root. */
export function whatIsUnchecked(workspace: Workspace, paths: readonly string[]): string[] {
  const { snapshot } = workspace;
  const named = paths.flatMap((path) => {
    const files = snapshot.filesIn(path);
    if (files.length === 0) return `Nothing to check in ${path || '.'}: it has no Go, YAML or JSON.`;
    if (files.every((file) => snapshot.settings.excludes(file.path)))
      return `${path || '.'} is not checked, since ${SETTINGS_FILE} excludes it.`;
    return snapshot.file(path)?.isTest ? `Nothing to check in ${path}: no generator reads a test.` : [];
  });
  const absent = sparseSourcesIn(workspace).filter(
    (path) => paths.length === 0 || paths.some((each) => isWithin(each, path)),
  );
  if (absent.length === 0) return named;
  return [
    ...named,
    `Not checked: ${counted(absent.length, 'file')} outside this sparse checkout, such as ${absent[0]}.`,
  ];
}
