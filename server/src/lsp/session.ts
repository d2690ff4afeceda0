import type { ClientCapabilities, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Installation } from '../workspace/installation.js';
import type { Folders } from './folders.js';
import type { History } from './history.js';

/** What request handlers know about the editor that they serve. */
export interface Session {
  readonly installation: Installation;
  readonly folders: Folders;
  readonly documents: TextDocuments<TextDocument>;
  readonly history: History;
  /** The client has the server write what reaches into other files, and reloads its buffers. */
  writesPlans?: boolean;
  capabilities: ClientCapabilities;
  editorName?: string;
  hoverLinks?: boolean;
  /** gopls answers definition and rename on Go code, so we do not. */
  besideGopls: boolean;
}
