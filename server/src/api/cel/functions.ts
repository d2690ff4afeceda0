import type { CelKind } from './types.js';

export interface CelFunction {
  /** With its namespace, if it has one: `sets.contains`. */
  readonly name: string;
  /** The parameters, as written between the parentheses. */
  readonly parameters: string;
  /** What it is a method of. Absent for a global function. */
  readonly receivers?: readonly CelKind[];
  /** `same` is the type of the receiver, and `element` is what the receiver holds. */
  readonly returns: CelKind | 'same' | 'element';
  readonly summary: string;
}

type Row = readonly [signature: string, returns: CelFunction['returns'], summary: string];

function group(receivers: readonly CelKind[] | undefined, rows: readonly Row[]): CelFunction[] {
  return rows.map(([signature, returns, summary]) => {
    const [name = '', parameters = ''] = signature.split(/[()]/);
    return { name, parameters, receivers, returns, summary };
  });
}

const FORMATS = `dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix
  qualifiedName labelValue uri uuid byte date datetime`.split(/\s+/);
const TIME_PARTS = 'FullYear Month Date DayOfMonth DayOfWeek DayOfYear Hours Minutes Seconds Milliseconds'.split(' ');

/** The functions and macros that a CRD's rules can use, up to Kubernetes 1.37. */
export const CEL_FUNCTIONS: readonly CelFunction[] = [
  ...group(undefined, [
    ['has(field)', 'scalar', 'Whether a field is set.'],
    ['size(value)', 'scalar', 'The length of a string, bytes, list or map.'],
    ['matches(text, pattern)', 'scalar', 'Whether an RE2 pattern matches anywhere in the text.'],
    ['type(value)', 'unknown', 'The type of a value, to compare with `int` or `string`.'],
    ['dyn(value)', 'unknown', 'The same value, with its type left to be checked at run time.'],
    ['string(value)', 'string', 'Converts to a string.'],
    ['bytes(text)', 'bytes', 'Converts to bytes.'],
    ...['bool', 'int', 'uint', 'double'].map((type): Row => [`${type}(value)`, 'scalar', `Converts to \`${type}\`.`]),
    ['duration(text)', 'scalar', 'Reads a duration such as `1h30m`.'],
    ['timestamp(text)', 'scalar', 'Reads an RFC 3339 time.'],
    ...[
      ['url', 'isURL', 'an absolute URL or path'],
      ['ip', 'isIP', 'an IPv4 or IPv6 address'],
      ['cidr', 'isCIDR', 'an address with a prefix length'],
      ['quantity', 'isQuantity', 'a quantity such as `500Mi`'],
      ['semver', 'isSemver', 'a semantic version'],
    ].flatMap(([read, test, what]): Row[] => [
      [`${read}(text)`, 'unknown', `Reads ${what}.`],
      [`${test}(text)`, 'scalar', `Whether the text is ${what}.`],
    ]),
    ['ip.isCanonical(text)', 'scalar', 'Whether an address is written in its one standard form.'],
    ['sign(quantity)', 'scalar', '-1, 0 or 1, as a quantity is negative, zero or positive.'],
    ['sets.contains(list, sublist)', 'scalar', 'Whether the first list has every item of the second.'],
    ['sets.equivalent(list, other)', 'scalar', 'Whether each list has every item of the other.'],
    ['sets.intersects(list, other)', 'scalar', 'Whether two lists share an item.'],
    ['strings.quote(text)', 'string', 'The text in double quotes, escaped.'],
    ['lists.range(count)', 'list', 'The integers from 0 up to, but not including, the count.'],
    ['optional.of(value)', 'optional', 'An optional that holds the value.'],
    ['optional.ofNonZeroValue(value)', 'optional', 'An optional that holds the value, unless that is zero or empty.'],
    ['optional.none()', 'optional', 'An empty optional.'],
    ['optional.unwrap(list)', 'list', 'The values of those optionals that have one.'],
    ['format.named(name)', 'optional', 'The format of that name, if there is one.'],
    ...FORMATS.map((name): Row => [`format.${name}()`, 'unknown', `The ${name} format, to call \`validate\` on.`]),
  ]),
  ...group(['string', 'bytes', 'list', 'map'], [['size()', 'scalar', 'Its length.']]),
  ...group(
    ['list', 'map'],
    [
      ['all(item, predicate)', 'scalar', 'Whether the predicate holds for every item or key.'],
      ['exists(item, predicate)', 'scalar', 'Whether the predicate holds for some item or key.'],
      ['exists_one(item, predicate)', 'scalar', 'Whether the predicate holds for exactly one item or key.'],
      ['existsOne(key, value, predicate)', 'scalar', 'Whether the predicate holds for exactly one entry.'],
      ['filter(item, predicate)', 'list', 'The items or keys for which the predicate holds.'],
      ['map(item, result)', 'list', 'A list with one result for each item or key.'],
      ['transformList(key, value, result)', 'list', 'A list with one result for each entry.'],
      ['transformMap(key, value, result)', 'map', 'A map from each key or index to its result.'],
      ['transformMapEntry(key, value, entry)', 'map', 'A map made of one new entry for each entry.'],
    ],
  ),
  ...group(
    ['string', 'list'],
    [
      ['indexOf(value)', 'scalar', 'Where the value first occurs, or -1.'],
      ['lastIndexOf(value)', 'scalar', 'Where the value last occurs, or -1.'],
    ],
  ),
  ...group(
    ['list'],
    [
      ['isSorted()', 'scalar', 'Whether the items are in ascending order.'],
      ['includes(value)', 'scalar', 'Whether the value is one of the items.'],
      ['sum()', 'scalar', 'The total of the items.'],
      ['min()', 'element', 'The smallest item.'],
      ['max()', 'element', 'The largest item.'],
      ['first()', 'optional', 'The first item, if there is one.'],
      ['last()', 'optional', 'The last item, if there is one.'],
      ['join(separator)', 'string', 'The items as one string.'],
      ['distinct()', 'same', 'The items without repeats.'],
      ['reverse()', 'same', 'The items from last to first.'],
      ['slice(start, end)', 'same', 'The items from the start up to, but not including, the end.'],
      ['sort()', 'same', 'The items in ascending order.'],
      ['sortBy(item, key)', 'same', 'The items in ascending order of their keys.'],
      ['flatten()', 'list', 'The items of the inner lists.'],
      ['unwrapOpt()', 'list', 'The values of those optionals that have one.'],
    ],
  ),
  ...group(
    ['string'],
    [
      ['contains(text)', 'scalar', 'Whether the text occurs in it.'],
      ['startsWith(prefix)', 'scalar', 'Whether it starts with the prefix.'],
      ['endsWith(suffix)', 'scalar', 'Whether it ends with the suffix.'],
      ['matches(pattern)', 'scalar', 'Whether an RE2 pattern matches anywhere in it.'],
      ['find(pattern)', 'string', 'The first match of an RE2 pattern, or the empty string.'],
      ['findAll(pattern)', 'list', 'Every match of an RE2 pattern.'],
      ['charAt(index)', 'string', 'One character.'],
      ['substring(start, end)', 'string', 'The characters from the start up to, but not including, the end.'],
      ['lowerAscii()', 'string', 'With its ASCII letters in lower case.'],
      ['upperAscii()', 'string', 'With its ASCII letters in upper case.'],
      ['trim()', 'string', 'Without white space at either end.'],
      ['replace(old, new)', 'string', 'With each occurrence of one text replaced by another.'],
      ['split(separator)', 'list', 'The pieces between the separators.'],
      ['format(values)', 'string', 'With each verb, such as `%s`, filled from a list.'],
    ],
  ),
  ...group(
    ['optional'],
    [
      ['hasValue()', 'scalar', 'Whether it holds a value.'],
      ['value()', 'element', 'Its value; an error if it has none.'],
      ['orValue(fallback)', 'element', 'Its value, or else the fallback.'],
      ['or(other)', 'same', 'This optional if it holds a value, or else the other.'],
      ['optMap(value, result)', 'optional', 'The result for its value, if it has one.'],
      ['optFlatMap(value, optional)', 'optional', 'The optional made from its value, if it has one.'],
    ],
  ),
  ...group(
    ['scalar'],
    TIME_PARTS.map((part): Row => [`get${part}()`, 'scalar', 'That part of a timestamp.']),
  ),
  // Methods of what `url`, `ip`, `cidr`, `quantity`, `semver` and `format` return.
  ...group(
    ['unknown'],
    [
      ...['Scheme', 'Host', 'Hostname', 'Port', 'EscapedPath'].map((part): Row => [
        `get${part}()`,
        'string',
        'That part of a URL.',
      ]),
      ['getQuery()', 'map', "A URL's parameters, each with its list of values."],
      ['family()', 'scalar', '4 or 6, for an address.'],
      ...['Unspecified', 'Loopback', 'LinkLocalMulticast', 'LinkLocalUnicast', 'GlobalUnicast'].map((sort): Row => [
        `is${sort}()`,
        'scalar',
        'Whether an address is of that sort.',
      ]),
      ['containsIP(address)', 'scalar', 'Whether a CIDR covers the address.'],
      ['containsCIDR(other)', 'scalar', 'Whether a CIDR covers all of the other.'],
      ['ip()', 'unknown', "A CIDR's address."],
      ['masked()', 'unknown', 'A CIDR with its host bits cleared.'],
      ['prefixLength()', 'scalar', "The number after a CIDR's slash."],
      ['isInteger()', 'scalar', 'Whether a quantity is a whole number that fits an int.'],
      ['asInteger()', 'scalar', 'A quantity as an int.'],
      ['asApproximateFloat()', 'scalar', 'A quantity as a double.'],
      ['add(other)', 'unknown', 'The sum of two quantities.'],
      ['sub(other)', 'unknown', 'The difference of two quantities.'],
      ['isGreaterThan(other)', 'scalar', 'Whether a quantity or version is above the other.'],
      ['isLessThan(other)', 'scalar', 'Whether a quantity or version is below the other.'],
      ['compareTo(other)', 'scalar', '-1, 0 or 1, as a quantity or version is below, at or above the other.'],
      ...['major', 'minor', 'patch'].map((part): Row => [`${part}()`, 'scalar', 'That number of a version.']),
      ['validate(text)', 'optional', "A format's complaints about the text, if it has any."],
    ],
  ),
];

export function findFunction(name: string, isMethod: boolean): CelFunction | undefined {
  return CEL_FUNCTIONS.find((each) => each.name === name && Boolean(each.receivers) === isMethod);
}

/** Types can be named as values, as in `type(self) == string`. */
export const TYPE_NAMES: ReadonlySet<string> = new Set(
  'bool bytes double dyn int list map null_type optional_type string type uint'.split(' '),
);

/** The first words of the longer names of types and functions. */
export const NAMESPACES: ReadonlySet<string> = new Set([
  ...'google kubernetes net'.split(' '),
  ...CEL_FUNCTIONS.flatMap(({ name }) => name.split('.').slice(0, -1)),
]);
