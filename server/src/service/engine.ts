// Where the layouts are plugged into the engine.
import { layouts } from '../layouts/index.js';
import { rulesWith } from '../rules/index.js';
import { Workspace } from '../workspace/workspace.js';

export const rules = rulesWith(layouts);

/** The root is absolute, with no symbolic link in it. */
export function workspaceAt(root: string, recursive = true): Workspace {
  return new Workspace(root, recursive, { layouts });
}
