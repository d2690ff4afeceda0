import {
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
} from 'vscode-languageserver';
import { apiDiff, diffAsMarkdown } from '../service/index.js';
import { targetOf, type KindTarget } from './kind-target.js';
import { planInBackground } from './refactoring.js';
import type { Session } from './session.js';

export const API_DIFF = 'calico.apiDiff';

/** The Markdown of `diff`, with the unsaved buffers. A document tells which folder is meant. */
export async function apiDiffCommand(
  _connection: Connection,
  session: Session,
  [argument]: readonly unknown[],
  token: CancellationToken,
): Promise<string> {
  const target: KindTarget & { base?: unknown } =
    typeof argument === 'string' ? { base: argument } : targetOf([argument ?? {}]);
  const { textDocument, uri = textDocument?.uri } = target;
  const base = target.base ?? 'HEAD';
  if (typeof base !== 'string') throw new ResponseError(ErrorCodes.InvalidParams, 'Expected a git revision as base.');
  const located = typeof uri === 'string' ? session.folders.locate(uri)?.folder : undefined;
  const folder = [...(located ? [located] : []), ...session.folders.all].find(({ workspace }) => workspace.recursive);
  if (!folder) throw new ResponseError(LSPErrorCodes.RequestFailed, 'Open the repository, or run `calico-lsp diff`.');
  return diffAsMarkdown(
    await planInBackground(session, { token, uri: undefined }, () => apiDiff(folder.workspace, base)),
  );
}
