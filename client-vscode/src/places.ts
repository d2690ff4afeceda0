import { Range, Uri, type Command, type TextDocumentShowOptions } from 'vscode';
import type { Position } from 'vscode-languageclient';
import type { Place } from './protocol.js';

export function labelOf({ path, range }: Place): string {
  return `${path}:${range.start.line + 1}`;
}

export function cursorAt({ line, character }: Position): TextDocumentShowOptions {
  return { selection: new Range(line, character, line, character) };
}

export function openCommand(uri: string, position: Position): Command {
  return { title: 'Open', command: 'vscode.open', arguments: [Uri.parse(uri), cursorAt(position)] };
}
