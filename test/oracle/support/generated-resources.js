// Custom resources for any CRD: mostly within its schema, and with the fields and values that its CEL rules name.

const TEXTS = [
  ...[
    'a',
    'eth0',
    'all()',
    'has(a) && global()',
    'A b',
    '',
    '10s',
    '1h30m',
    '80',
    '80:90',
    '5%',
    '65000:1',
    'TCP',
    'ICMP',
    'ICMPv6',
  ],
  ...[
    '10.0.0.1',
    '10.0.0.0/8',
    '10.0.0.9/24',
    '192.168.0.0/30',
    '169.254.0.0/16',
    'fd00::1',
    'fd00::/48',
    'fe80::/10',
    '::ffff:1.2.3.4',
  ],
  ...['2024-01-01T00:00:00Z', 'https://example.com/a', '/a', 'YQ=='],
];
const NUMBERS = [0, 1, 2, 4, 6, 20, 26, 32, 80, 122, 254, 255, 1000, 65535, 70000, -1];
const BY_FORMAT = { 'date-time': /^\d{4}-/, cidr: /[\d:]\/\d/, byte: /==$/, duration: /^\d+[hs]/ };

const rulesOf = (schema) => (schema['x-kubernetes-validations'] ?? []).map(({ rule }) => rule).join(' ');

export function generateResource(random, { spec: { group, names, versions } }) {
  const { name: version, schema } = versions[0];
  const { openAPIV3Schema: root } = schema;
  const rules = rulesOf(root);
  const name = random.pick(['a', 'default', ...quotedIn(rules).filter((text) => /^[a-z][a-z-]*[a-z]$/.test(text))]);
  const parts = Object.entries(root.properties).filter(
    ([key]) => key === 'spec' || (key === 'status' && random.chance(0.1)),
  );
  const values = parts.map(([key, part]) => [key, generateValue(random, part, rules)]);
  return { apiVersion: `${group}/${version}`, kind: names.kind, metadata: { name }, ...Object.fromEntries(values) };
}

function quotedIn(rules) {
  return [...rules.matchAll(/'([^']*)'|"([^"]*)"/g)].map(([, single, double]) => single ?? double);
}

function generateValue(random, whole, outerRules) {
  const schema = Object.assign({}, whole, ...(whole.allOf ?? []));
  const rules = `${outerRules} ${rulesOf(schema)}`;
  const inner = (part) => generateValue(random, part, rules);
  if (random.chance(0.008)) return random.pick([null, null, 1, 'a', true, [], {}]);
  if (schema.type === 'array') return random.several(random.chance(0.85) ? 1 : 0, 2, () => inner(schema.items));
  if (schema.additionalProperties?.type) return random.chance(0.8) ? { a: inner(schema.additionalProperties) } : {};
  if (schema.type === 'object') {
    const properties = Object.entries(schema.properties ?? {});
    const chanceOf = (name, part) => {
      if (schema.required?.includes(name)) return 0.98;
      const isJudged = rules.includes(`.${name}`) || rulesOf(part.items ?? part) !== '';
      return isJudged ? Math.min(0.4, 8 / properties.length) : Math.min(0.3, 1.5 / properties.length);
    };
    const chosen = properties.filter(([name, part]) => random.chance(chanceOf(name, part)));
    return Object.fromEntries(chosen.map(([name, part]) => [name, inner(part)]));
  }
  if (schema.type === 'boolean') return random.chance(0.5);
  const isNumber = schema['x-kubernetes-int-or-string'] ? random.chance(0.5) : schema.type !== 'string';
  const choices = isNumber ? NUMBERS : random.chance(0.3) ? [...quotedIn(rules), 'a'] : TEXTS;
  const fitting =
    schema.enum ?? (isNumber ? NUMBERS : [...choices, ...TEXTS.slice(0, 9)]).filter((value) => fits(value, schema));
  return random.pick(fitting.length > 0 && random.chance(0.97) ? fitting : choices);
}

function fits(value, { minimum = -Infinity, maximum = Infinity, pattern = '', format, minLength = 0 }) {
  if (typeof value === 'number') return value >= minimum && value <= maximum;
  const flags = pattern.includes('(?i') ? 'i' : '';
  const matches = new RegExp(pattern.replaceAll('(?i)', '').replaceAll('(?i:', '(?:'), flags).test(value);
  return matches && value.length >= minLength && (BY_FORMAT[format]?.test(value) ?? true);
}
