import {
  CancellationToken,
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  type Connection,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { newKind, newKindChoices, problemWithNames, type NewKindRequest } from '../service/index.js';
import { folderOf } from './kind-target.js';
import { carryOut, described, planInBackground, type CommandResult, type RefactoringArguments } from './refactoring.js';
import { indexedSnapshot } from './requests.js';
import type { Session } from './session.js';
import { canCreateFiles } from './workspace-edit.js';

export const NEW_KIND = 'calico.newKind';

interface NewKindArguments
  extends
    RefactoringArguments,
    Partial<Record<'name' | 'group' | 'version' | 'scope' | 'status' | 'plural' | 'shortNames' | 'with', unknown>> {
  readonly textDocument?: TextDocumentIdentifier;
}

export async function newKindCommand(
  connection: Connection,
  session: Session,
  [first]: readonly unknown[],
  token: CancellationToken,
): Promise<CommandResult> {
  const args: NewKindArguments = typeof first === 'object' && first !== null ? first : {};
  const request = requestOf(args);
  const folder = folderOf(session, args);
  if (args.apply !== false && !canCreateFiles(session))
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      'This editor cannot create files. Use `calico-lsp new --write`.',
    );
  const near = pathOf(session, args);
  const planned = await planInBackground(session, { token, uri: undefined }, function* () {
    const refactoring = yield* newKind(folder.workspace, { ...request, near }, session.installation.gofmt);
    return yield* described(session, folder, refactoring, args);
  });
  return carryOut(connection, session, planned, args);
}

export function serveNewKindChoices(connection: Connection, session: Session): void {
  connection.onRequest('calico/newKindChoices', async (params: NewKindArguments | null, token?: CancellationToken) => {
    const args = params ?? {};
    const snapshot = await indexedSnapshot(folderOf(session, args), token ?? CancellationToken.None);
    const near = pathOf(session, args);
    const problem = args.name === undefined ? undefined : problemWithNames(snapshot, { ...requestOf(args), near });
    return { ...newKindChoices(snapshot, { near }), problem };
  });
}

function pathOf({ folders }: Session, { textDocument }: NewKindArguments): string | undefined {
  const uri = textDocument?.uri;
  return typeof uri === 'string' ? folders.locate(uri)?.file.path : undefined;
}

/** Some editors send null, or an empty string, for what was left out. */
function requestOf(args: NewKindArguments): NewKindRequest {
  const { name } = args;
  const [group, version, scope, plural] = [args.group, args.version, args.scope, args.plural].map((value) =>
    value === null || value === '' ? undefined : value,
  );
  const [status, shortNames, optional] = [args.status ?? false, args.shortNames ?? [], args.with ?? []];
  const isString = (value: unknown): value is string | undefined => value === undefined || typeof value === 'string';
  const isStrings = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((each) => typeof each === 'string');
  if (
    typeof name === 'string' &&
    (scope === undefined || scope === 'Cluster' || scope === 'Namespaced') &&
    typeof status === 'boolean' &&
    isString(group) &&
    isString(version) &&
    isString(plural) &&
    isStrings(shortNames) &&
    isStrings(optional)
  )
    return { name, group, version, scope, status, plural, shortNames, optional };
  const message = `${NEW_KIND} needs a name, and takes scope (Cluster or Namespaced), status (a boolean), group, version and plural (strings), and shortNames and with (lists of strings).`;
  throw new ResponseError(ErrorCodes.InvalidParams, message);
}
