// The functions and macros of a CRD's rules. `overloads.ts` says how a signature is written.
import { NUMBERS, ORDERED } from './operators.js';

export type Row = readonly [call: string, signatures: string, summary: string];

export interface Library {
  /** The first minor release that accepts it in a new CRD, which is as a rule one after the release that brought it. */
  readonly since: number;
  /** A method's name starts with a dot. */
  readonly rows: readonly Row[];
}

/** No later release's functions are known. */
export const LATEST_RELEASE = 38;
export const OPTIONALS_SINCE = 29;
export const TWO_VARIABLES_SINCE = 33;

export const FORMAT_NAMES = `dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix
  dns1035LabelPrefix qualifiedName labelValue uri uuid byte date datetime`.split(/\s+/);

const SIZE = 'T -> int for string bytes list<A> map<A,B>';
const QUANTIFIER = 'T -> bool for list<A> map<A,B>';
const SEARCH = 'string string -> int; string string int -> int; list<A> A -> int';
const TEXT_TEST = 'string string -> bool';
const SET_TEST = 'list<A> list<A> -> bool';
const TRANSFORM = 'T -> dyn for list<A> map<A,B>';

function each(names: string, row: (name: string) => Row): Row[] {
  return names.split(' ').map(row);
}

function reader(read: string, test: string, type: string, what: string, more = ''): Row[] {
  return [
    [`${read}(text)`, `string -> ${type}${more && `; string ${more} -> ${type}`}`, `Reads ${what}.`],
    [`${test}(text)`, `string -> bool${more && `; string ${more} -> bool`}`, `Whether the text is ${what}.`],
  ];
}

const STANDARD: readonly Row[] = [
  ['has(field)', 'dyn -> bool', 'Whether a field is set.'],
  ['size(value)', SIZE, 'The length of a string, bytes, list or map.'],
  ['matches(text, pattern)', TEXT_TEST, 'Whether an RE2 pattern matches anywhere in the text.'],
  ['type(value)', 'A -> type<A>', 'The type of a value, to compare with `int` or `string`.'],
  ['dyn(value)', 'A -> dyn', 'The same value, with its type left to be checked at run time.'],
  ['string(value)', `T -> string for ${ORDERED} IP CIDR`, 'Converts to a string.'],
  ['bytes(text)', 'T -> bytes for string bytes', 'Converts to bytes.'],
  ['bool(value)', 'T -> bool for bool string', 'Converts to `bool`.'],
  ['int(value)', `T -> int for ${NUMBERS} string duration timestamp`, 'Converts to `int`.'],
  ...each('uint double', (type) => [
    `${type}(value)`,
    `T -> ${type} for ${NUMBERS} string`,
    `Converts to \`${type}\`.`,
  ]),
  ['duration(text)', 'T -> duration for string int duration', 'Reads a duration such as `1h30m`.'],
  ['timestamp(text)', 'T -> timestamp for string int timestamp', 'Reads an RFC 3339 time.'],
  ['.size()', SIZE, 'Its length.'],
  ['.all(item, predicate)', QUANTIFIER, 'Whether the predicate holds for every item or key.'],
  ['.exists(item, predicate)', QUANTIFIER, 'Whether the predicate holds for some item or key.'],
  ['.exists_one(item, predicate)', QUANTIFIER, 'Whether the predicate holds for exactly one item or key.'],
  ['.filter(item, predicate)', TRANSFORM, 'The items or keys for which the predicate holds.'],
  ['.map(item, result)', TRANSFORM, 'A list with one result for each item or key.'],
  ['.indexOf(value)', SEARCH, 'Where the value first occurs, or -1.'],
  ['.lastIndexOf(value)', SEARCH, 'Where the value last occurs, or -1.'],
  ['.isSorted()', `list<T> -> bool for ${ORDERED}`, 'Whether the items are in ascending order.'],
  ['.sum()', `list<T> -> T for ${NUMBERS} duration`, 'The total of the items.'],
  ['.min()', `list<T> -> T for ${ORDERED}`, 'The smallest item.'],
  ['.max()', `list<T> -> T for ${ORDERED}`, 'The largest item.'],
  ['.join(separator)', 'list<string> -> string; list<string> string -> string', 'The items as one string.'],
  ['.contains(text)', TEXT_TEST, 'Whether the text occurs in it.'],
  ['.startsWith(prefix)', TEXT_TEST, 'Whether it starts with the prefix.'],
  ['.endsWith(suffix)', TEXT_TEST, 'Whether it ends with the suffix.'],
  ['.matches(pattern)', TEXT_TEST, 'Whether an RE2 pattern matches anywhere in it.'],
  ['.find(pattern)', 'string string -> string', 'The first match of an RE2 pattern, or the empty string.'],
  [
    '.findAll(pattern)',
    'string string -> list<string>; string string int -> list<string>',
    'Every match of an RE2 pattern.',
  ],
  ['.charAt(index)', 'string int -> string', 'One character.'],
  [
    '.substring(start, end)',
    'string int -> string; string int int -> string',
    'The characters from the start up to, but not including, the end.',
  ],
  ['.lowerAscii()', 'string -> string', 'With its ASCII letters in lower case.'],
  ['.upperAscii()', 'string -> string', 'With its ASCII letters in upper case.'],
  ['.trim()', 'string -> string', 'Without white space at either end.'],
  [
    '.replace(old, new)',
    'string string string -> string; string string string int -> string',
    'With each occurrence of one text replaced by another.',
  ],
  [
    '.split(separator)',
    'string string -> list<string>; string string int -> list<string>',
    'The pieces between the separators.',
  ],
  ...each('FullYear Month Date DayOfMonth DayOfWeek DayOfYear', (part) => [
    `.get${part}()`,
    'timestamp -> int; timestamp string -> int',
    'That part of a timestamp.',
  ]),
  ...each('Hours Minutes Seconds Milliseconds', (part) => [
    `.get${part}()`,
    'T -> int for timestamp duration; timestamp string -> int',
    'That part of a timestamp, or a duration in that unit.',
  ]),
  ...reader('url', 'isURL', 'URL', 'an absolute URL or path'),
  ...each('Scheme Host Hostname Port EscapedPath', (part) => [`.get${part}()`, 'URL -> string', 'That part of a URL.']),
  ['.getQuery()', 'URL -> map<string,list<string>>', "A URL's parameters, each with its list of values."],
];

const narrowing = (name: string): Row => [`.${name}(text)`, 'Check string -> Check', 'Narrows an authorization check.'];

/** Declared for a CRD too, though only an admission policy has an authorizer to call them on. */
const AUTHORIZATION: readonly Row[] = [
  [
    '.serviceAccount(namespace, name)',
    'Authorizer string string -> Authorizer',
    'An authorizer for a service account.',
  ],
  ...each('path group', (name) => [`.${name}(text)`, 'Authorizer string -> Check', 'Starts an authorization check.']),
  ...each('resource subresource namespace name', narrowing),
  ['.check(verb)', 'Check string -> Decision', 'Makes an authorization check.'],
  ...each('allowed errored', (name) => [`.${name}()`, 'Decision -> bool', 'That part of a decision.']),
  ...each('reason error', (name) => [`.${name}()`, 'Decision -> string', 'That part of a decision.']),
];

const SELECTORS = each('fieldSelector labelSelector', narrowing);

const OPTIONALS: readonly Row[] = [
  ['optional.of(value)', 'A -> optional<A>', 'An optional that holds the value.'],
  [
    'optional.ofNonZeroValue(value)',
    'A -> optional<A>',
    'An optional that holds the value, unless that is zero or empty.',
  ],
  ['optional.none()', '-> optional<A>', 'An empty optional.'],
  ['.hasValue()', 'optional<A> -> bool', 'Whether it holds a value.'],
  ['.value()', 'optional<A> -> A', 'Its value; an error if it has none.'],
  ['.orValue(fallback)', 'optional<A> A -> A', 'Its value, or else the fallback.'],
  ['.or(other)', 'optional<A> optional<A> -> optional<A>', 'This optional if it holds a value, or else the other.'],
  ['.optMap(value, result)', 'optional<A> -> dyn', 'The result for its value, if it has one.'],
  ['.optFlatMap(value, optional)', 'optional<A> -> dyn', 'The optional made from its value, if it has one.'],
];

const QUANTITIES: readonly Row[] = [
  ...reader('quantity', 'isQuantity', 'Quantity', 'a quantity such as `500Mi`'),
  ['sign(quantity)', 'Quantity -> int', '-1, 0 or 1, as a quantity is negative, zero or positive.'],
  ['.isInteger()', 'Quantity -> bool', 'Whether a quantity is a whole number that fits an int.'],
  ['.asInteger()', 'Quantity -> int', 'A quantity as an int.'],
  ['.asApproximateFloat()', 'Quantity -> double', 'A quantity as a double.'],
  ['.add(other)', 'Quantity T -> Quantity for Quantity int', 'The sum of two quantities.'],
  ['.sub(other)', 'Quantity T -> Quantity for Quantity int', 'The difference of two quantities.'],
  ['.isGreaterThan(other)', 'T T -> bool for Quantity Semver', 'Whether a quantity or version is above the other.'],
  ['.isLessThan(other)', 'T T -> bool for Quantity Semver', 'Whether a quantity or version is below the other.'],
  [
    '.compareTo(other)',
    'T T -> int for Quantity Semver',
    '-1, 0 or 1, as a quantity or version is below, at or above the other.',
  ],
];

const SETS_AND_FORMATTING: readonly Row[] = [
  ['sets.contains(list, sublist)', SET_TEST, 'Whether the first list has every item of the second.'],
  ['sets.equivalent(list, other)', SET_TEST, 'Whether each list has every item of the other.'],
  ['sets.intersects(list, other)', SET_TEST, 'Whether two lists share an item.'],
  ['strings.quote(text)', 'string -> string', 'The text in double quotes, escaped.'],
  ['.format(values)', 'string list<dyn> -> string', 'With each verb, such as `%s`, filled from a list.'],
];

const ADDRESSES: readonly Row[] = [
  ...reader('ip', 'isIP', 'IP', 'an IPv4 or IPv6 address'),
  ...reader('cidr', 'isCIDR', 'CIDR', 'an address with a prefix length'),
  ['ip.isCanonical(text)', 'string -> bool', 'Whether an address is written in its one standard form.'],
  ['.family()', 'IP -> int', '4 or 6, for an address.'],
  ...each('Unspecified Loopback LinkLocalMulticast LinkLocalUnicast GlobalUnicast', (sort) => [
    `.is${sort}()`,
    'IP -> bool',
    'Whether an address is of that sort.',
  ]),
  ['.containsIP(address)', 'CIDR T -> bool for string IP', 'Whether a CIDR covers the address.'],
  ['.containsCIDR(other)', 'CIDR T -> bool for string CIDR', 'Whether a CIDR covers all of the other.'],
  ['.ip()', 'CIDR -> IP', "A CIDR's address."],
  ['.masked()', 'CIDR -> CIDR', 'A CIDR with its host bits cleared.'],
  ['.prefixLength()', 'CIDR -> int', "The number after a CIDR's slash."],
];

const FORMATS: readonly Row[] = [
  ['format.named(name)', 'string -> optional<Format>', 'The format of that name, if there is one.'],
  ...FORMAT_NAMES.map((name): Row => [`format.${name}()`, '-> Format', `The ${name} format, to call \`validate\` on.`]),
  [
    '.validate(text)',
    'Format string -> optional<list<string>>',
    "The format's error messages for the text, if it is not valid.",
  ],
];

const ENTRIES: readonly Row[] = [
  ['.existsOne(key, value, predicate)', QUANTIFIER, 'Whether the predicate holds for exactly one entry.'],
  ['.transformList(key, value, result)', TRANSFORM, 'A list with one result for each entry.'],
  ['.transformMap(key, value, result)', TRANSFORM, 'A map from each key or index to its result.'],
  ['.transformMapEntry(key, value, entry)', TRANSFORM, 'A map made of one new entry for each entry.'],
  ['.first()', 'list<A> -> optional<A>', 'The first item, if there is one.'],
  ['.last()', 'list<A> -> optional<A>', 'The last item, if there is one.'],
  ...each('optional.unwrap(list) .unwrapOpt()', (call) => [
    call,
    'list<optional<A>> -> list<A>',
    'The values of those optionals that have one.',
  ]),
];

const VERSIONS: readonly Row[] = [
  ...reader('semver', 'isSemver', 'Semver', 'a semantic version', 'bool'),
  ...each('major minor patch', (part) => [`.${part}()`, 'Semver -> int', 'That number of a version.']),
];

const LISTS: readonly Row[] = [
  ['lists.range(count)', 'int -> list<int>', 'The integers from 0 up to, but not including, the count.'],
  ['.distinct()', 'list<A> -> list<A>', 'The items without repeats.'],
  ['.reverse()', 'list<A> -> list<A>', 'The items from last to first.'],
  ['.slice(start, end)', 'list<A> int int -> list<A>', 'The items from the start up to, but not including, the end.'],
  ['.sort()', `list<T> -> list<T> for ${ORDERED}`, 'The items in ascending order.'],
  ['.sortBy(item, key)', 'list<A> -> list<A>', 'The items in ascending order of their keys.'],
  ['.flatten()', 'list<list<A>> -> list<A>; list<dyn> int -> list<dyn>', 'The items of the inner lists.'],
];

export const LIBRARIES: readonly Library[] = [
  { since: 0, rows: STANDARD },
  { since: 28, rows: AUTHORIZATION },
  { since: OPTIONALS_SINCE, rows: [...OPTIONALS, ...QUANTITIES] },
  { since: 30, rows: SETS_AND_FORMATTING },
  { since: 31, rows: ADDRESSES },
  { since: 32, rows: [...FORMATS, ...SELECTORS] },
  { since: TWO_VARIABLES_SINCE, rows: ENTRIES },
  { since: 34, rows: VERSIONS },
  { since: 35, rows: LISTS },
  {
    since: 38,
    rows: [['.includes(value)', 'list<A> dyn -> bool; dyn dyn -> bool', 'Whether the value is one of the items.']],
  },
];
