// What the server adds to LSP; see docs/editors.md.
import type { DiagnosticSeverity, Location, Position, TextDocumentIdentifier } from 'vscode-languageclient';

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
  /** Of the worst diagnostic on its name. */
  readonly severity?: DiagnosticSeverity;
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
  /** Present for a field, whose `kind` is `Type.Field`. */
  readonly field?: string;
  readonly kind: string;
  readonly title: string;
  readonly status: Status;
  readonly generated: boolean;
}

export interface Leftover {
  readonly title: string;
  readonly range: Location['range'];
  /** Once the edit is applied. The line counts from 1. */
  readonly after: { readonly uri: string; readonly path: string; readonly line: number; readonly text: string };
}

export interface Plan {
  readonly id: number;
  readonly title: string;
  readonly files: readonly { readonly uri: string; readonly newUri: string }[];
  readonly deleted: readonly string[];
  readonly brief: string;
}

export interface Refactoring extends Plan {
  readonly diff: string;
  readonly summary: string;
  readonly leftovers: readonly Leftover[];
  /** Of a new Kind, after the edit. */
  readonly declaration?: Location;
}

export interface NewKindChoices {
  readonly shapes: readonly { readonly label: string; readonly scope: string; readonly status: boolean }[];
  readonly optionalLayers: readonly { readonly name: string; readonly gives: string }[];
  readonly problem?: string;
}

export interface CrdPreview {
  readonly kind: string;
  readonly crds: readonly { readonly path: string; readonly text: string; readonly incomplete?: string }[];
}
