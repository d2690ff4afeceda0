import { ANYWHERE } from '../../../server/src/catalog/define.js';
import { allMarkers } from '../../../server/src/catalog/index.js';

const WORDS = [
  'a',
  'Allow',
  'true',
  'false',
  'truly',
  'f',
  'two words',
  'apps/v1',
  'x-08',
  '.spec.size',
  'é',
  '名',
  '*',
];
const AWKWARD = ['10s', '100Mi', '1.2.3', '2024-01-15', 'a:b', 'http://x', '^a{3}$', '[]', "'q'", '^\\d+$', '-', '😀'];
const QUOTED = [
  '""',
  '"a,b"',
  '"a;b}"',
  '"\\d"',
  '"\\\\d"',
  '"\\"q\\""',
  '"\\u00e9\\n"',
  '"\\xc3\\xa9\\101"',
  '"\\400"',
];
const BACKQUOTED = ['``', '`^\\d{1,3}$`', '`"`', '`a:b`'];
const INTEGERS = ['0', '1', '-1', '42', '007', '08', '+3', '1_000', '0x1F', '0b1', '0o7', '65535'];
const NUMBERS = ['1.5', '-0.25', '.5', '5.', '1e3', '1E-2', '1e', '0x1p4', '0x.8p1', '1e999', '1_0.5', 'inf', 'NaN'];
const HUGE = ['9223372036854775807', '9223372036854775808', '-9223372036854775808'];
const JSON_VALUES = ['"a"', '"\\u00e9"', '1', '-1.5e2', 'true', 'null', '[1, "b", null]', '{"a": {"b": []}}', 'ref(X)'];
const INSERTIONS = [...' \t,;:={}"`\'\\-.#/01ex_', ' // why', ' # why', ', ', ' ,', ' ;', '{}', ':='];

/** Markers for controller-gen, from any release and for any target: well formed, awkward or mistyped. */
export function generateMarkers(random, count) {
  const definitions = allMarkers.filter(({ grammar }) => grammar === 'controller-gen');
  // Untyped values and named arguments have most of the grammar, but few of the names.
  const intricate = definitions.filter(
    ({ arguments: { kind, value } }) => kind === 'named' || /any|json/.test(value?.type),
  );
  const generate = () => {
    const definition = random.pick(random.pick([definitions, intricate, random.chance(0.2) ? allMarkers : intricate]));
    const target = random.pick(random.chance(0.9) && definition.targets.length ? definition.targets : ANYWHERE);
    let text = definition.grammar === 'controller-gen' ? written(random, definition) : definition.example;
    while (random.chance(0.4)) {
      text = random.mutated(text, INSERTIONS, random.chance(0.9) ? Math.min(definition.name.length, text.length) : 1);
    }
    return JSON.stringify({ text, target });
  };
  return random.distinct(count, generate).map((question) => JSON.parse(question));
}

function written(random, { name, arguments: { value, named } }) {
  if (value) return `+${name}${random.pick(['=', '=', '=', '=', ':=', '= '])}${valueOf(random, value.type)}`.trim();
  const chosen = named.filter(({ optional }) => random.chance(optional ? 0.3 : 0.97));
  const pairs = random.shuffled(chosen).map((argument) => `${argument.name}=${namedValue(random, argument)}`);
  return pairs.length === 0 ? `+${name}` : `+${name}:${pairs.join(random.pick([',', ',', ', ']))}`;
}

/** Mostly plain, or a marker with many arguments would never be valid. Go wraps its 32-bit ones, so none is huge. */
function namedValue(random, { type }) {
  if (type === 'integer') return random.pick(INTEGERS);
  return random.chance(0.7) ? random.pick(type === 'boolean' ? ['true', 'false'] : WORDS) : valueOf(random, type);
}

function valueOf(random, type, depth = 0) {
  switch (type) {
    case 'integer':
    case 'number':
      return random.pick(random.pick([INTEGERS, INTEGERS, NUMBERS, [...HUGE, '"1"']]));
    case 'boolean':
      return random.pick(['true', 'false', 'true', 'false', 'True', '"true"', '1']);
    case 'json':
      return random.pick(random.chance(0.8) ? JSON_VALUES : WORDS);
    case 'string-list':
      return listOf(random, () => valueOf(random, 'string'));
    case 'any-list':
      return listOf(random, () => valueOf(random, 'any', depth + 1));
    case 'any':
      return anyValue(random, depth);
    default:
      return random.pick(random.pick([WORDS, WORDS, AWKWARD, QUOTED, BACKQUOTED]));
  }
}

function listOf(random, item) {
  const items = random.several(0, 3, item);
  return random.chance(0.5) ? `{${items.join(random.pick([',', ', ']))}}` : items.join(random.pick([';', ';', '; ']));
}

function anyValue(random, depth) {
  const scalars = ['string', 'string', 'number', 'boolean'];
  const type = random.pick(depth < 3 ? [...scalars, 'any-list', 'map'] : scalars);
  if (type !== 'map') return valueOf(random, type, depth);
  const entry = () => `${valueOf(random, 'string')}${random.pick([':', ': '])}${anyValue(random, depth + 1)}`;
  return `{${random.several(0, 2, entry).join(', ')}}`;
}
