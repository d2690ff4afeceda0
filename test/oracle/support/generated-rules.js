import { comments, field, rule, struct, widget } from '../../fixtures/cel-cases.js';
import { generateExpression } from './generated-expressions.js';

const V = '+kubebuilder:validation:';
const NAMES = ['name', 'size', 'tags', 'peers', 'namespace', 'max-age', 'mode', 'a.b'];
const ESCAPED = { namespace: '__namespace__', 'max-age': 'max__dash__age', 'a.b': 'a__dot__b' };
const BOUNDS = [1, 8, 64, 256, 1000, 5000, 100_000];
const FORMATS = { duration: 'duration', timestamp: 'date-time', bytes: 'byte' };
const INT_OR_STRING = { kind: 'dyn', name: 'intstr.IntOrString' };
const INSERTIONS = [...'()[]{}.,?:!=&|\'"\\-+ x1”', ' and ', '==', 'in ', '.?', '//'];

/** A Go file with one Kind of a random shape and, somewhere in it, one rule: about half of the time, one that is refused. */
export function generateRuleFile(random) {
  const shapes = [];
  const spec = structShape(random, shapes, 3);
  const subject = random.pick(shapes);
  const scope = [{ text: 'self', shape: subject }];
  if (random.chance(0.25)) scope.push({ text: 'oldSelf', shape: subject });
  const text = predicate(random, scope, 3);
  const values = scope.flatMap(reachable).map(typed);
  const message = random.chance(0.1)
    ? `,messageExpression=${JSON.stringify(generateExpression(random, 'string', values, 2, 0.05))}`
    : ',message="no"';
  subject.markers.push(rule(random.chance(0.12) ? slip(random, text) : text, message));
  const source = widget(`${shapes.map(declaration).join('')}type Spec ${spec.name}\n`);
  return source.includes('intstr.')
    ? source.replace('import ', 'import "k8s.io/apimachinery/pkg/util/intstr"\nimport ')
    : source;
}

/** With the name that `generateExpression` has for its type. */
function typed({ text, shape: { kind, element } }) {
  const type = { list: `${element?.kind}s`, map: element?.kind === 'int' ? 'map' : 'other' }[kind] ?? kind;
  return { text, type };
}

function slip(random, text) {
  if (random.chance(0.6)) return random.mutated(text, INSERTIONS, 0);
  return text.replace(random.pick(NAMES), random.pick(NAMES));
}

function declaration({ kind, name, markers, fields, element }) {
  if (kind === 'struct') {
    const tagged = fields.map(({ name, shape, omitted }, n) => field(`F${n}`, shape.name, name + omitted));
    return struct(name, tagged.join(''), ...markers);
  }
  const type =
    { list: `[]${element?.name}`, map: `map[string]${element?.name}` }[kind] ?? (FORMATS[kind] ? 'string' : kind);
  return `${comments(markers)}type ${name} ${type}\n\n`;
}

function declare(shapes, shape) {
  shapes.push({ markers: [], ...shape, name: `T${shapes.length}` });
  return shapes.at(-1);
}

function structShape(random, shapes, depth) {
  const fields = random
    .shuffled(NAMES)
    .slice(0, 1 + random.below(3))
    .map((name) => ({ name, shape: anyShape(random, shapes, depth), omitted: random.pick(['', ',omitempty']) }));
  return declare(shapes, { kind: 'struct', fields });
}

function anyShape(random, shapes, depth) {
  const bound = (marker) => (random.chance(0.55) ? [`${V}${marker}=${random.pick(BOUNDS)}`] : []);
  const kind = random.pick([
    'string',
    'string',
    'int',
    'bool',
    ...(depth > 0 ? ['struct', 'list', 'list', 'list', 'map'] : []),
  ]);
  if (random.chance(0.12)) {
    const special = random.pick([...Object.keys(FORMATS), 'dyn']);
    return special === 'dyn'
      ? INT_OR_STRING
      : declare(shapes, { kind: special, markers: [`${V}Format=${FORMATS[special]}`] });
  }
  if (kind === 'struct') return structShape(random, shapes, depth - 1);
  if (kind === 'string')
    return declare(shapes, { kind, markers: random.chance(0.15) ? [`${V}Enum=a;bb`] : bound('MaxLength') });
  if (kind !== 'list' && kind !== 'map') return declare(shapes, { kind });
  const element = random.chance(0.5) ? structShape(random, shapes, depth - 1) : anyShape(random, shapes, depth - 1);
  const markers = bound(kind === 'list' ? 'MaxItems' : 'MaxProperties');
  const key = element.fields?.find(({ shape, omitted }) => shape.kind === 'string' && !omitted);
  if (kind === 'list' && key && random.chance(0.6)) markers.push('+listType=map', `+listMapKey="${key.name}"`);
  return declare(shapes, { kind, element, markers });
}

/** A value and all that can be selected from it. */
function reachable({ text, shape }) {
  const fields = (shape.fields ?? []).map(({ name, shape }) => ({ text: `${text}.${ESCAPED[name] ?? name}`, shape }));
  return [{ text, shape }, ...fields.flatMap(reachable)];
}

function predicate(random, scope, depth) {
  const inner = (within = scope) => predicate(random, within, depth - 1);
  if (depth > 0 && random.chance(0.25))
    return random.pick([
      () => `${inner()} && ${inner()}`,
      () => `!(${inner()}) || ${inner()}`,
      () => `(${inner()} ? ${inner()} : true)`,
    ])();
  const values = scope.flatMap(reachable);
  if (random.chance(0.55)) return generateExpression(random, 'bool', values.map(typed), 1 + random.below(3), 0.1);
  const { text, shape } = random.pick(random.chance(0.6) ? reachable(scope.at(-1)) : values);
  const other = random.pick(values.filter((value) => value.shape.kind === shape.kind)).text;
  if (shape.element && depth > 0 && random.chance(0.8)) {
    const [key, item] = [`k${depth}`, `x${depth}`];
    const isList = shape.kind === 'list';
    const body = (value) => inner([...scope, { text: value, shape: shape.element }]);
    const single = () => `${item}, ${body(isList ? item : `${text}[${item}]`)}`;
    return random.pick([
      () => `${text}.${random.pick(['all', 'exists', 'exists_one'])}(${single()})`,
      () => `${text}.${random.pick(['all', 'exists', 'exists_one'])}(${single()})`,
      () => `${text}.${random.pick(['all', 'exists', 'existsOne'])}(${key}, ${item}, ${body(item)})`,
      () => `${text}.${random.pick(['filter', 'map'])}(${single()}).size() < 2`,
      () => `${text}.filter(${item}, true).all(${single()})`,
      () => `size(${text}.${random.pick(['transformList', 'transformMap'])}(${key}, ${item}, ${body(item)})) == 1`,
      () => body(`${text}[${isList ? 0 : "'a'"}]`),
    ])();
  }
  return random.pick([`${text} == ${other}`, ...(testsOf(shape, text, other) ?? [])]);
}

function testsOf({ kind, fields, element }, value, other) {
  const selections = (fields ?? []).map(({ name }) => ESCAPED[name] ?? name);
  const ofStrings = [
    `'a' in ${value}`,
    `${value}.isSorted()`,
    `${value}.join(',') != ''`,
    `sets.contains(${value}, ${other})`,
  ];
  return {
    struct: selections.flatMap((name) => [`has(${value}.${name})`, `${value}.?${name}.hasValue()`]),
    list: [`size(${value}) > 0`, `${value}[0] in ${other}`, ...(element?.kind === 'string' ? ofStrings : [])],
    map: [`'a' in ${value}`, `has(${value}.a)`],
    int: [`${value} > 0`, `${value} + ${other} != 7`, `${value} in [1, 2, 3]`],
    bool: [value, `!${value}`],
    string: [
      `${value} != "none"`,
      `${value} < ${other}`,
      `${value}.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')`,
      `${value}.contains(${other})`,
      `${value}.startsWith('a') || 'b'.endsWith(${value})`,
      `${value}.lowerAscii() == ${other} + 's'`,
      `${value}.split('/').all(part, part.size() < 64)`,
      `${value}.replace('a', 'b').find('[0-9]+') == ''`,
      `isIP(${value}) || isQuantity(${value}) || isURL(${value})`,
      `${value} in ['a', 'b']`,
    ],
  }[kind];
}
