import { posix } from 'node:path';
import { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Registry } from '../../layers/registry.js';
import { entryTypeOf } from '../../workspace/roots.js';
import type { Workspace } from '../../workspace/workspace.js';

/** What repositories call the target that runs their generators, the most usual first. */
const USUAL_TARGETS = ['generate', 'codegen', 'update-codegen'];

/** The layout's usual commands if the repository has them, or else its Makefile's, or else none. */
export function generateCommandsOf(workspace: Workspace, registry: Registry): readonly string[] {
  // Calico's layout is that of one repository, whose commands are known.
  if (!(registry instanceof GroupRegistry)) return registry.generateCommands;
  const directories = [registry.directory, ''];
  const makefiles = workspace.snapshot.files.filter(
    ({ path, directory }) => path.endsWith('.mk') || (path.endsWith('Makefile') && directories.includes(directory)),
  );
  const exists = (command: string): boolean => {
    const [, target] = /^make ([\w-]+)$/.exec(command) ?? [];
    if (target) return makefiles.some(({ text }) => new RegExp(String.raw`^${target} *:`, 'm').test(text));
    const isIn = (directory: string): boolean =>
      entryTypeOf(workspace.absolutePathOf(posix.join(directory, command))) !== undefined;
    return !command.endsWith('.sh') || directories.some(isIn);
  };
  const usual = registry.generateCommands;
  if (usual[0] && exists(usual[0])) return usual.filter(exists);
  return USUAL_TARGETS.map((target) => `make ${target}`)
    .filter(exists)
    .slice(0, 1);
}
