// Turns one Kind's generated code into another's. The generators spell a name in a few fixed ways, wherever it stands.
import { preambleOf } from '../go/declarations.js';
import type { KindFile } from './committed.js';
import { lowerFirst, type ClientNames } from './shapes.js';

/** A group may be named like one of its Kinds: imports, their aliases, and the group's own names stay. */
const OF_GROUP = [
  /^import \([^)]*\)/,
  /\b[a-z]\w*v\d+\w*\./,
  /\w+V\d+(?:(?:alpha|beta)\d+)?(?:Client\b|(?=[,)\n]))/,
  /\bc \*\w+Client\b/,
  /\b(?:f|client)\.\w+\(\)\./,
  /\b(?:Group|Version): "[^"]*"/,
]
  .map(({ source }) => source)
  .join('|');

/** Words of the generators' own text, which a Kind may be named after. */
const FIXED =
  /^(Client|Interface|Resource|Group|Version|Namespace|List|Lister|Watch|Object|Index|Indexer|Informer|Status|Context|Type|Kind|Option|Handler|Event|Name|Label|Selector|Patch|Update|Cache|Scheme|Configuration|Collection|Subresource|Item|Result|Action|Fake|Factory|Server|Error|Connection|Instance|Method|Function|Memory|Time|Timeout)$/;

const FUNCTION_ARGUMENT = /^(\t+)(func\(.*?) \{\s+(.*)\s\t*\},$/gm;
const MAX_FUNCTION_LITERAL = 100;

export function respell(text: string, from: ClientNames, to: ClientNames): string {
  const [strings, words] = [new Map<string, string>(), new Map<string, string>()];
  const pair = (into: Map<string, string>, form: (names: ClientNames) => string): unknown =>
    into.set(form(from), form(to));
  pair(strings, ({ name }) => `"${name.toLowerCase()}"`);
  pair(strings, ({ resource }) => `"${resource}"`);
  for (const suffix of ['Resource', 'Kind']) pair(words, ({ plural }) => plural.toLowerCase() + suffix);
  for (const key of ['plural', 'name'] as const) {
    pair(words, (names) => names[key]);
    pair(words, (names) => lowerFirst(names[key]));
  }
  const word = (form: string): string => `${/^[a-z]/.test(form) ? '\\b' : ''}${form}(?![a-z])`;
  const forms = [...[...strings.keys()].map((each) => each.replaceAll('.', '\\.')), ...[...words.keys()].map(word)];
  const pattern = new RegExp(`${OF_GROUP}|${forms.join('|')}`, 'gm');
  return text.replace(pattern, (match) => strings.get(match) ?? words.get(match) ?? match);
}

/** The header stays, whatever words it holds. */
export function respellFile(text: string, from: ClientNames, to: ClientNames, header = preambleOf(text)): string {
  return header + respell(text.slice(preambleOf(text).length), from, to).replace(FUNCTION_ARGUMENT, laidOut);
}

/** The generators write such a function on one line, and gofmt breaks it if it is long. */
function laidOut(_: string, indent: string, head: string, statement: string): string {
  const isShort = head.length + statement.length <= MAX_FUNCTION_LITERAL;
  return `${indent}${head} {${isShort ? ` ${statement} ` : `\n${indent}\t${statement}\n${indent}`}},`;
}

/** Whether each form of the Kind's name can be told from the others, and from the generator's own words. */
export function isDistinct({ name, plural }: KindFile): boolean {
  return name.length > 1 && plural !== name && !FIXED.test(name) && !/V\d+((alpha|beta)\d+)?$/.test(name);
}
