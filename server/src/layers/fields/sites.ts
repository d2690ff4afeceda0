import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { FieldForm, Spelling } from '../site.js';
import type { FieldSite } from './layer.js';
import { typeFilesOf, type KindField } from './kind-field.js';

/** The span must hold the name and nothing else. */
export function spellingAt(form: FieldForm, file: SourceFile, { start, end }: Span): Spelling<FieldForm> {
  return { form, file, span: { start, end }, value: file.text.slice(start, end) };
}

/** A site that is one name. */
export function siteAt(form: FieldForm, file: SourceFile, span: Span): FieldSite {
  const spelling = spellingAt(form, file, span);
  return { file, span: spelling.span, spellings: [spelling] };
}

/** A site for a string that may be in quotes. With escapes in it, it has no spelling. */
export function siteInString(form: FieldForm, file: SourceFile, string: Span & { readonly value: string }): FieldSite {
  const at = file.text.slice(string.start, string.end).indexOf(string.value);
  if (at < 0) return { file, span: string };
  return siteAt(form, file, { start: string.start + at, end: string.start + at + string.value.length });
}

/** Where the first group of each match is, within a span. The pattern needs the flags `d` and `g`. */
export function capturesIn(file: SourceFile, { start, end }: Span, pattern: RegExp): Span[] {
  return [...file.text.slice(start, end).matchAll(pattern)].flatMap(({ indices }) =>
    indices?.[1] ? { start: start + indices[1][0], end: start + indices[1][1] } : [],
  );
}

export function jsonNamesOf({ all }: KindField): string[] {
  return [...new Set(all.flatMap(({ jsonName }) => jsonName ?? []))];
}

/** Those of the files that declare the types of the field's Kinds. */
export function typeFilesAmong({ index, roots }: KindField, files: readonly SourceFile[]): SourceFile[] {
  const declaring = new Set(typeFilesOf(index, [...roots]));
  return files.filter((file) => declaring.has(file));
}
