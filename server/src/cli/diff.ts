import { apiDiff, diffAsMarkdown } from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { withProgress } from './progress.js';
import { notice, print, printable, printJson } from './terminal.js';
import { sparseLackOf } from './unchecked.js';

export interface DiffOptions extends RootOption {
  readonly base: string;
  readonly format: 'markdown' | 'json';
}

export async function diff(installation: Installation, options: DiffOptions): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const lack = sparseLackOf(workspace);
  if (lack) notice(lack);
  const result = await withProgress('Comparing', (progressed) => apiDiff(workspace, options.base, progressed));
  if (options.format === 'json') printJson(result);
  else print(diffAsMarkdown(result).split('\n').map(printable).join('\n'));
  return 0;
}
