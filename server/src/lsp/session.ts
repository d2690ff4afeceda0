import type { ClientCapabilities, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Installation } from '../workspace/installation.js';
import type { Folders } from './folders.js';

/** What request handlers know about the editor that they serve. */
export interface Session {
  readonly installation: Installation;
  readonly folders: Folders;
  readonly documents: TextDocuments<TextDocument>;
  capabilities: ClientCapabilities;
  editorName?: string;
  hoverLinks?: boolean;
  /** gopls answers definition and rename on Go code, so we do not. */
  besideGopls: boolean;
}
