// CEL expressions of a wanted type, from forms that are written apart from the product's own table of overloads.

/** By the type of the result. `<type>` is a hole; each `<T>` of a form has one type, and each `<N>` one numeric type. */
const FORMS = {
  bool: `<T> == <T>; <T> != <T>; <T> != null; <N> < <N>; <int> >= <double>; <string> <= <string>; <duration> > <duration>;
    <timestamp> < <timestamp>; <bytes> < <bytes>; <T> in [<T>, <T>]; <string> in <strings>; <int> in <ints>; <string> in <map>;
    !<bool>; <bool> && <bool>; <bool> || <bool>; <string>.startsWith(<string>); <string>.endsWith('a'); <string>.contains(<string>);
    <string>.matches('^a+$'); <string>.matches(<string>); matches(<string>, 'a'); isIP(<string>); isCIDR(<string>); isURL(<string>);
    isQuantity(<string>); isSemver(<string>); isSemver(<string>, <bool>); ip.isCanonical(<string>); <ip>.isLoopback(); <ip>.isGlobalUnicast();
    <ip>.isUnspecified(); <ip>.isLinkLocalUnicast(); <ip>.isLinkLocalMulticast(); <cidr>.containsIP(<ip>); <cidr>.containsIP(<string>);
    <cidr>.containsCIDR(<cidr>); <cidr>.containsCIDR(<string>); <quantity>.isGreaterThan(<quantity>); <quantity>.isInteger();
    <semver>.isLessThan(<semver>); <optional>.hasValue(); <ints>.isSorted(); <strings>.isSorted(); sets.contains(<ints>, <ints>);
    sets.equivalent(<strings>, <strings>); sets.intersects([<T>], [<T>]); <ints>.all(i, i > <int>); <strings>.exists(s, s == <string>);
    <strings>.exists_one(s, s.matches('a')); <map>.all(k, v, k != <string> && v > 0); <ints>.existsOne(i, v, i == v); <map>.exists(k, <bool>);
    type(<dyn>) == string; type(<T>) == int; type(<dyn>) in [int, string]; bool(<string>); <dyn> == <T>; <dyn> > <int>; has(<map>.a);
    format.dns1123Label().validate(<string>).hasValue(); format.named(<string>).hasValue(); format.qualifiedName().validate(<string>) == optional.none();
    optional.ofNonZeroValue(<T>).hasValue()`,
  int: `<int> + <int>; <int> - <int>; <int> * <int>; <int> / <int>; <int> % <int>; -<int>; size(<string>); <bytes>.size(); size(<ints>);
    <map>.size(); int(<N>); int(<string>); int(<timestamp>); <ints>[<int>]; <map>[<string>]; <map>.a; <ints>.sum(); <ints>.min(); <ints>.max();
    <string>.indexOf(<string>); <string>.lastIndexOf('a', <int>); <ints>.indexOf(<int>); <strings>.lastIndexOf(<string>); <ip>.family();
    <cidr>.prefixLength(); <quantity>.asInteger(); sign(<quantity>); <quantity>.compareTo(<quantity>); <semver>.major(); <timestamp>.getFullYear();
    <timestamp>.getDayOfYear(); <timestamp>.getHours('UTC'); <duration>.getSeconds(); <ints>[?0].orValue(<int>); <map>.?a.orValue(<int>);
    <optional>.optMap(o, size(o)).orValue(0); size(<url>.getQuery())`,
  uint: `uint(<N>); <uint> + <uint>; <uint> % <uint>; <uint> - <uint>`,
  double: `double(<N>); double(<string>); <double> * <double>; <double> / <double>; -<double>; <quantity>.asApproximateFloat()`,
  string: `<string> + <string>; string(<N>); string(<bytes>); string(<dyn>); string(<ip>); string(<cidr>); string(<duration>); <string>.lowerAscii();
    <string>.upperAscii(); <string>.trim(); <string>.charAt(<int>); <string>.substring(<int>); <string>.substring(0, <int>);
    <string>.replace('a', <string>); <string>.replace(<string>, 'bb', <int>); <string>.find('[a-z]+'); <strings>.join(); <strings>.join(<string>);
    <strings>[0]; <strings>.max(); '%s and %d'.format([<T>, <int>]); '%.2f %x'.format([<double>, <T>]); <string>.format([<T>]); strings.quote(<string>);
    <optional>.value(); <optional>.orValue(<string>); <url>.getHost(); <url>.getScheme(); <url>.getEscapedPath(); <url>.getPort()`,
  bytes: `bytes(<string>); <bytes> + <bytes>`,
  duration: `duration(<string>); <duration> + <duration>; <timestamp> - <timestamp>; [<duration>].sum()`,
  timestamp: `timestamp(<string>); timestamp(<int>); <timestamp> + <duration>; <timestamp> - <duration>`,
  ints: `[<int>, <int>]; <ints> + <ints>; <ints>.filter(n, n > <int>); <strings>.map(s, size(s)); <ints>.map(n, <bool>, n + 1); <map>.transformList(k, v, v);
    [?<ints>[?0], <int>]`,
  strings: `[<string>, <string>]; <string>.split(<string>); <string>.split(',', 2); <string>.findAll('a'); <string>.findAll('[a-z]', <int>); <strings> + <strings>;
    <map>.map(k, k); <strings>.filter(s, <bool>); [<optional>].unwrapOpt(); optional.unwrap([<optional>, optional.none()]); [?<optional>]`,
  map: `{<string>: <int>, 'z': <int>}; {?'a': <ints>[?0]}; <map>.transformMap(k, v, v + <int>); <strings>.transformMapEntry(i, s, {s: i})`,
  optional: `optional.of(<string>); <strings>[?<int>]; <strings>.first(); <strings>.last(); <optional>.or(<optional>); <optional>.optMap(o, o + <string>);
    <optional>.optFlatMap(o, <optional>)`,
  dyn: `dyn(<T>); <dyn> + <dyn>`,
  ip: `ip(<string>); <cidr>.ip()`,
  cidr: `cidr(<string>); <cidr>.masked()`,
  url: `url(<string>)`,
  quantity: `quantity(<string>); <quantity>.add(<quantity>); <quantity>.sub(<int>)`,
  semver: `semver(<string>)`,
};

const LEAVES = {
  bool: ['true', 'false'],
  int: ['0', '1', '-3', '0x10'],
  uint: ['1u', '7u'],
  double: ['1.5', '2e3'],
  string: ["'a'", "''", "'a,b'", "'é😀'", "'12'", "'1h'", "'10.0.0.1'", "'fe80::1/64'"],
  bytes: ["b'a'"],
  duration: ["duration('90m')"],
  timestamp: ["timestamp('2024-03-01T10:00:00+02:00')"],
  ints: ['[1, 2]', '[3]'],
  strings: ["['a', 'b']"],
  map: ["{'a': 1}"],
  optional: ["optional.of('a')"],
  dyn: ['dyn(1)', "dyn('a')"],
  ip: ["ip('10.0.0.1')", "ip('::1')"],
  cidr: ["cidr('10.0.0.9/8')", "cidr('2001:db8::/32')"],
  url: ["url('https://example.com:80/a?b=c')"],
  quantity: ["quantity('1.5Gi')", "quantity('100m')"],
  semver: ["semver('1.2.3')"],
};

const TYPES = Object.keys(FORMS);
const COMMON = ['int', 'int', 'string', 'string', 'string', 'bool', 'ints', 'strings'];
const STRAYS = ['null', '[]', '{}', 'optional.none()', 'int', '9223372036854775808'];

/** `values` are the `{ text, type }` in sight. Each hole gets a value of the wrong type with the chance `slips`. */
export function generateExpression(random, type, values, depth, slips = 0) {
  const anyType = () => random.pick(random.chance(0.6) ? COMMON : TYPES);
  if (random.chance(slips)) {
    if (random.chance(0.4)) return random.pick([...STRAYS, ...values.map(({ text }) => text)]);
    type = anyType();
  }
  const fitting = values.filter((value) => value.type === type);
  if (depth === 0)
    return fitting.length > 0 && random.chance(0.75) ? random.pick(fitting).text : random.pick(LEAVES[type]);
  const chosen = { T: anyType(), N: random.pick(['int', 'uint', 'double']) };
  let form = random.chance(0.07) ? `<bool> ? <${type}> : <${type}>` : random.pick(FORMS[type].split(/;\s+/));
  if (random.chance(slips / 2)) form = form.replace(/(\w)\((?!\))/, '$1(<int>, ');
  return form.replace(/<(\w+)>/g, (_, hole) => {
    const inner = generateExpression(random, chosen[hole] ?? hole, values, random.below(depth), slips);
    return /^-| [^\w'"([{]| in /.test(inner) ? `(${inner})` : inner;
  });
}
