import { resolve } from 'node:path';
import { PlanRefusal } from '../edit/refusal.js';
import { settingsProblemsOf, workspaceAt } from '../service/index.js';
import { loadGoParser } from '../syntax/go/parser.js';
import type { Installation } from '../workspace/installation.js';
import { recoverWrites } from '../workspace/recovery.js';
import { entryTypeOf, realPathOf, repositoryOf } from '../workspace/roots.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import type { Location } from '../workspace/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { notice } from './terminal.js';

export interface RootOption {
  readonly root?: string;
}

/** Lines and columns start at 1. */
export function placeOf({ file, span }: Location): {
  path: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
} {
  const [start, end] = [file.lines.positionAt(span.start), file.lines.positionAt(span.end)];
  return {
    path: file.path,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function rootOf({ root }: RootOption, from = process.cwd()): string {
  const directory = realPathOf(root === undefined ? (repositoryOf(from) ?? from) : resolve(root));
  if (entryTypeOf(directory) !== 'directory') throw new PlanRefusal(`The root ${root} is not a directory.`);
  return directory;
}

export async function openWorkspace(installation: Installation, root: string): Promise<Workspace> {
  await loadGoParser(installation.wasm);
  for (const message of recoverWrites(root)) notice(message);
  const workspace = workspaceAt(root);
  const [problem] = settingsProblemsOf(workspace.snapshot);
  const file = workspace.snapshot.file(SETTINGS_FILE);
  if (problem && file)
    throw new PlanRefusal(`${file.path}:${placeOf({ file, span: problem.span }).line}: ${problem.message}`);
  return workspace;
}
