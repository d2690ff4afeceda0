// The types and flags that a `config` tag may have.
import { memoizeWeakly } from '../../../base/memoize.js';
import type { GoPackage } from '../../../go/package.js';
import type { Location } from '../../../workspace/source-file.js';

/** What the syncer makes text of. */
export type Sent = 'boolean' | 'integer' | 'number' | 'duration' | 'string' | 'list' | 'map';

export interface ParameterType {
  /** What its parser returns, which the field must have. Undefined for a type of Felix's own. */
  readonly goType: string | undefined;
  /** The values of the API that it can read. */
  readonly reads: readonly Sent[];
  /** Markdown. */
  readonly meaning: string;
  /** The words that may stand in its brackets, and their meanings. */
  readonly options?: Readonly<Record<string, string>>;
}

function type(
  goType: string | undefined,
  reads: Sent[],
  meaning: string,
  options?: Record<string, string>,
): ParameterType {
  return { goType, reads, meaning, options };
}

const text = (meaning: string, goType = 'string'): ParameterType => type(goType, ['string'], meaning);
const list = (meaning: string, goType?: string): ParameterType =>
  type(goType, ['list', 'string'], `${meaning}, separated by commas.`);

export const PARAMETER_TYPES: ReadonlyMap<string, ParameterType> = new Map(
  Object.entries({
    bool: type('bool', ['boolean'], 'True or false.'),
    '*bool': type('*bool', ['boolean'], 'True, false, or nil while nothing sets it.'),
    int: type('int', ['integer'], 'An integer. `int(1:9)` limits it to a range; a comma starts another range.'),
    int32: type('int32', ['integer'], 'An integer of 32 bits.'),
    float: type('float64', ['number', 'integer'], 'A number that may have a fraction.'),
    seconds: type('time.Duration', ['duration', 'integer', 'number'], 'A number of seconds. `seconds(1:9)` limits it.'),
    millis: type('time.Duration', ['duration', 'integer', 'number'], 'A number of milliseconds.'),
    oneof: text('One of the words in the brackets, which commas separate. Case does not matter.'),
    string: text('Any text of one line.'),
    file: type('string', ['string'], 'The path of a file.', {
      'must-exist': 'A path that leads to no file is invalid.',
      executable: 'The file is a program, which is looked for beside Felix and on the `PATH`.',
    }),
    regexp: type('*regexp.Regexp', ['string'], 'A regular expression.', {
      'nil-on-empty': 'An empty value gives nil, and not a pattern that matches everything.',
    }),
    'mark-bitmask': type('uint32', ['integer'], 'A mask of 32 bits for packet marks.'),
    dscp: type(undefined, ['integer', 'string'], 'A DSCP value, as a number or by its name.'),
    ipv4: text('An IPv4 address.', 'net.IP'),
    ipv6: text('An IPv6 address.', 'net.IP'),
    hostname: text('The name of a host.'),
    'host-address': text('The name or IP address of a host.'),
    authority: text('A host and a port, as `host:port`.'),
    region: text('The name of an OpenStack region.'),
    'log-rate': text('A rate, such as `10/minute`.'),
    'iface-param': text('The name of one network interface, which may end in `+`.'),
    'iface-list': list('Names of network interfaces', 'string'),
    'iface-list-regexp': list('Names of network interfaces, or patterns between slashes', '[]*regexp.Regexp'),
    'iface-filter-slice': list('Names of network interfaces that may end in `+`', '[]string'),
    'interface-name-slice': list('Names of network interfaces', '[]string'),
    'string-slice': list('Texts', '[]string'),
    'cidr-list': list('Networks or IP addresses', '[]string'),
    'endpoint-list': list('URLs with a host and a port', '[]string'),
    'server-list': list('DNS servers'),
    'port-list': list('Ports, each with a protocol and perhaps a network'),
    portrange: type(undefined, ['integer', 'string'], 'A port, or a range such as `80:89`.'),
    'portrange-list': list('Ports or ranges of them'),
    'route-table-range': type(undefined, ['string'], 'A range of routing tables, such as `1-250`.'),
    'route-table-ranges': list('Ranges of routing tables'),
    keyvaluelist: type('map[string]string', ['map', 'list', 'string'], 'Pairs of `key=value`, separated by commas.'),
    keydurationlist: type(
      'map[string]time.Duration',
      ['map', 'list', 'string'],
      'Pairs such as `key=1m30s`, separated by commas.',
    ),
  }),
);

export const FLAGS: Readonly<Record<string, string>> = {
  'non-zero': 'The value `none`, which gives any other parameter its zero value, is an error.',
  'die-on-fail': 'Felix exits on an invalid value. Without this flag it warns and uses the default.',
  local: 'Only the environment and the configuration file can set it, so it needs no field in the API.',
  'skip-default-validation': 'The default is used as it is written, without being parsed.',
};

/** The types that a checkout has, each with the clause that makes its parser. Empty if that switch is not found. */
export const parsersIn = memoizeWeakly((goPackage: GoPackage): ReadonlyMap<string, Location> => {
  const needle = 'case "oneof"';
  const clauses = goPackage.files.flatMap((file) =>
    (file.includes(needle) ? file.go.sections : [])
      .filter((section) => section.text.includes(needle) && !section.parsed.error)
      .flatMap((section) => file.go.find('switch', section).flatMap(({ cases }) => cases))
      .flatMap((span) =>
        span.values.flatMap((value) => (value.kind === 'string' ? [[value.value, { file, span }] as const] : [])),
      ),
  );
  return new Map(clauses);
});
