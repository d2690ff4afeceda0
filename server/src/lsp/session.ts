import type { ClientCapabilities } from 'vscode-languageserver';
import type { Folders } from './folders.js';

/** What request handlers know about the editor that they serve. */
export interface Session {
  readonly folders: Folders;
  capabilities: ClientCapabilities;
  /** gopls answers definition and rename on Go code, so we do not. */
  besideGopls: boolean;
}
