import { bareString, errorAt, partOf, spanOf, splitAt, trimmed } from './source.js';
import type { ListValue, MarkerArgument, MarkerError, ParsedArguments, Source } from './types.js';

export interface OldTag {
  readonly name: Source;
  /** Everything after the first `=`, with no quoting or trimming. */
  readonly value?: Source;
}

/** gengo's first reader, which cannot fail. The marker starts at its `+`. */
export function parseOldTag(marker: Source): OldTag {
  const equals = marker.text.indexOf('=');
  return equals < 0
    ? { name: partOf(marker, 1) }
    : { name: partOf(marker, 1, equals), value: partOf(marker, equals + 1) };
}

/** Splits a raw value at commas. Spaces stay in the items, as they do for the generators. */
export function commaList(value: Source): ListValue {
  return { type: 'list', items: splitAt(value, ',').map(bareString), ...spanOf(value) };
}

/** Parses `Name,key=value,…`, the value of `+genclient:method`. */
export function parseNameAndOptions(value: Source): ParsedArguments {
  const [name = value, ...options] = splitAt(value, ',');
  const written: MarkerArgument[] = [];
  const errors: MarkerError[] = [];
  if (name.text === '') errors.push(errorAt(spanOf(value), 'missing-value', 'A name must come first.'));
  for (const option of options) {
    const [key, text, extra] = splitAt(option, '=').map(trimmed);
    if (key && text?.text && !extra) written.push({ name: key.text, nameSpan: spanOf(key), value: bareString(text) });
    else errors.push(errorAt(spanOf(option), 'missing-value', 'Expected key=value here.'));
  }
  return { value: bareString(name), written, errors };
}
