import { contains, type Span } from '../base/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { Claim, KindForm, Site, Spelling } from './layer.js';

/** A string of Go, YAML or a marker, as a spelling. */
export function spelled(form: KindForm, file: SourceFile, span: Span & { readonly value: string }): Spelling {
  return { form, file, span, value: span.value };
}

export function spellingsOf({ spellings = [] }: Site, ...forms: readonly KindForm[]): Spelling[] {
  return spellings.filter(({ form }) => forms.includes(form));
}

/** The letters that state a claim's value, in any case. Undefined where they are not there, or are Go code. */
export function wordOf({ file, span, value, implied }: Claim<string>): Location | undefined {
  if (implied) return undefined;
  const whole = file.text.slice(span.start, span.end).toLowerCase();
  const isCode =
    file.isGo && !/^("[^"]*"|`[^`]*`)$/.test(whole) && !file.go.comments.some((each) => contains(each, span));
  // In `things + "/status"`, only the string is text.
  const text = isCode ? whole.replace(/("[^"]*"|`[^`]*`)|[^]/g, (_, literal?: string) => literal ?? ' ') : whole;
  // A group may hold the same letters. It follows the plural in a CRD's name, and precedes it in a file's.
  const word = value.toLowerCase();
  const at = text.includes(`_${word}.`) ? text.lastIndexOf(`_${word}.`) + 1 : text.indexOf(word);
  return at < 0 ? undefined : { file, span: { start: span.start + at, end: span.start + at + word.length } };
}
