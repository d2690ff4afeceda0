import { digitsOf, exactInteger } from '../../syntax/go-yaml.js';
import { isList, isRecord, listOf, recordAt, type Json } from '../../base/json.js';
import { jsonOf } from '../../syntax/markers/values.js';
import type { KeywordValues } from './flatten.js';
import type { CrdNode } from './nodes.js';

/** The generator keeps these as integers. Bounds, and the value of `+default`, go through a float there too. */
const KEYWORDS = ['default', 'example', 'enum'] as const;
const LONG_INTEGER = /\d{16}/;

/** A node's keywords for writing: with the digits of each integer that is too large for a number to hold. */
export function withExactIntegers({ keywords, schema }: CrdNode): KeywordValues {
  let exact = keywords;
  for (const keyword of KEYWORDS.filter((each) => each in keywords)) {
    const { file, marker } = schema.settingsOf(keyword).find(({ value }) => value === keywords[keyword])?.origin ?? {};
    if (!file || !marker?.value || marker.name === 'default' || !LONG_INTEGER.test(marker.text)) continue;
    const value = jsonOf(marker.value, (number): Json => {
      const digits = file.text.slice(number.start, number.end);
      return /^-?\d{16,19}$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) === BigInt(digits)
        ? exactInteger(digits, number.value)
        : number.value;
    });
    exact = { ...exact, [keyword]: value };
  }
  return exact;
}

/** A document as it was read, with the digits that an exact one has in the same places. */
export function withDigitsOf(document: Json, exactDocument: () => Json): Json {
  const restored = (value: Json, exact: Json | undefined): Json => {
    if (isList(value)) return value.map((item, index) => restored(item, listOf(exact)[index]));
    if (!isRecord(value)) return typeof exact === 'string' && Number(digitsOf(exact)) === value ? exact : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, restored(each, recordAt(exact)?.[key])]),
    );
  };
  return LONG_INTEGER.test(JSON.stringify(document)) ? restored(document, exactDocument()) : document;
}
