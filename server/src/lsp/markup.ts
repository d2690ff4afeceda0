import { MarkupKind, type MarkupContent } from 'vscode-languageserver';
import { plainText } from '../service/index.js';

type Formats = readonly MarkupKind[] | undefined;

export function rendersMarkdown(formats: Formats): boolean {
  return formats?.includes(MarkupKind.Markdown) ?? false;
}

export function markupFor(formats: Formats, markdown: string): MarkupContent {
  return rendersMarkdown(formats)
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: plainText(markdown) };
}

/** A client that names no formats may be too old to know anything but a string. */
export function documentationFor(formats: Formats, markdown: string): MarkupContent | string {
  return rendersMarkdown(formats) ? markupFor(formats, markdown) : plainText(markdown);
}
