// What the server adds to LSP; see docs/editors.md.
import type { Location, Position, TextDocumentIdentifier, WorkspaceEdit } from 'vscode-languageclient';

export interface KindTarget {
  readonly textDocument: TextDocumentIdentifier;
  readonly position: Position;
  readonly kind?: string;
  readonly newName?: string;
}

export interface Place extends Location {
  readonly path: string;
}

export interface Kind extends KindTarget {
  readonly kind: string;
  readonly apiVersion: string;
  readonly summary: string;
  readonly isComplete: boolean;
}

export type Status = 'present' | 'missing' | 'not-needed';

export interface Layer {
  readonly title: string;
  readonly area: string;
  readonly status: Status;
  readonly note?: string;
  readonly places: readonly Place[];
}

export interface Registration extends Place {
  readonly kind: string;
  readonly title: string;
  readonly status: Status;
}

export interface Leftover extends Place {
  readonly title: string;
}

export interface Refactoring {
  readonly edit: WorkspaceEdit;
  readonly summary: string;
  readonly leftovers: readonly Leftover[];
  /** Of a new Kind, after the edit. */
  readonly declaration?: Location;
}

export interface CrdPreview {
  readonly kind: string;
  readonly crds: readonly { readonly path: string; readonly text: string; readonly incomplete?: string }[];
}
