import {
  CompletionItemKind,
  InsertTextFormat,
  type CancellationToken,
  type CompletionList,
  type Connection,
  type ServerCapabilities,
  type SignatureHelp,
} from 'vscode-languageserver';
import { completionAt, signatureAt, type Suggestion } from '../service/index.js';
import { rangeOf } from './folder.js';
import { documentationFor } from './markup.js';
import { atCursor, indexedSnapshot, type Cursor } from './requests.js';
import type { Session } from './session.js';

/** Editors do not ask on their own inside comments and strings, so every separator is a trigger. */
export const COMPLETION_CAPABILITIES: ServerCapabilities = {
  completionProvider: { triggerCharacters: [...'+:=,;."`({/'] },
  signatureHelpProvider: { triggerCharacters: [...':=,('] },
};

const KINDS: Record<Suggestion['kind'], CompletionItemKind> = {
  marker: CompletionItemKind.Keyword,
  argument: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  field: CompletionItemKind.Field,
  variable: CompletionItemKind.Variable,
  function: CompletionItemKind.Function,
};

/**
 * Editors filter and sort a list again by what was typed, and would drop a forgiving match. So every item's filter text
 * starts with what was typed, which makes them all score the same, and the list is asked for afresh at each key.
 */
async function complete(
  { capabilities }: Session,
  { folder, file, offset }: Cursor,
  token: CancellationToken,
): Promise<CompletionList | undefined> {
  const snapshot = file.isYaml ? await indexedSnapshot(folder, token) : folder.workspace.snapshot;
  const completion = completionAt(snapshot, file, offset);
  if (!completion?.suggestions.length) return undefined;
  const { snippetSupport, documentationFormat } = capabilities.textDocument?.completion?.completionItem ?? {};
  const range = rangeOf({ file, span: completion.span });
  const typed = file.text.slice(completion.span.start, offset);
  const items = completion.suggestions.map(({ label, kind, text = label, snippet, detail, documentation }, index) => {
    const isSnippet = snippetSupport === true && snippet !== undefined && snippet !== text;
    return {
      label,
      kind: KINDS[kind],
      detail,
      documentation: documentation && documentationFor(documentationFormat, documentation),
      filterText: label.startsWith(typed) ? label : `${typed} ${label}`,
      sortText: String(index).padStart(4, '0'),
      insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      textEdit: { range, newText: isSnippet ? snippet : text },
    };
  });
  return { isIncomplete: true, items };
}

function signatureHelp({ capabilities }: Session, { file, offset }: Cursor): SignatureHelp | undefined {
  const signature = signatureAt(file, offset);
  if (!signature) return undefined;
  const { documentationFormat, parameterInformation } =
    capabilities.textDocument?.signatureHelp?.signatureInformation ?? {};
  const { label } = signature;
  const parameters = signature.parameters.map(({ span: { start, end }, documentation }) => ({
    label: parameterInformation?.labelOffsetSupport ? ([start, end] as [number, number]) : label.slice(start, end),
    documentation: documentationFor(documentationFormat, documentation),
  }));
  return {
    signatures: [{ label, documentation: documentationFor(documentationFormat, signature.documentation), parameters }],
    activeSignature: 0,
    activeParameter: signature.active,
  };
}

export function serveCompletion(connection: Connection, session: Session): void {
  connection.onCompletion(atCursor(session.folders, (cursor, _params, token) => complete(session, cursor, token)));
  connection.onSignatureHelp(atCursor(session.folders, (cursor) => signatureHelp(session, cursor)));
}
