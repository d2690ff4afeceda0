import { ErrorCodes, ResponseError, type CancellationToken, type Connection } from 'vscode-languageserver';
import { apiDiff, diffAsMarkdown } from '../service/index.js';
import { folderOf, targetOf, type KindTarget } from './kind-target.js';
import { Progress } from './progress.js';
import { planInBackground } from './refactoring.js';
import type { Session } from './session.js';

export const API_DIFF = 'calico.apiDiff';

/** The text of `calico-lsp diff`, with the unsaved buffers. */
export async function apiDiffCommand(
  connection: Connection,
  session: Session,
  args: readonly unknown[],
  token: CancellationToken,
): Promise<{ markdown: string }> {
  const target: KindTarget & { base?: unknown } = targetOf(args.length > 0 ? args : [{}]);
  const base = target.base ?? '';
  if (typeof base !== 'string')
    throw new ResponseError(ErrorCodes.InvalidParams, `${API_DIFF} takes base as a string.`);
  const { workspace } = folderOf(session, target);
  const progress = new Progress(connection, 'Comparing the API');
  const diff = await planInBackground(session, { token, uri: undefined }, () =>
    apiDiff(workspace, base.trim() || undefined, (done) => progress.report(done)),
  ).finally(() => progress.end());
  return { markdown: diffAsMarkdown(diff) };
}
