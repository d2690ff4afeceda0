// Gives the types of a `GeneratedApi` what only openapi-gen reads: enums, defaults, list markers and rule violations.

const done = new WeakSet();
const COMMENTS = [
  'has a list:\n  - one\n  - two\nand more.',
  'is é,\tü and \u00a0.\nTODO: hide this.',
  'is short.\n---\nThis is for developers.',
];
const CONSTANTS = (name) => `const (
	// ${name}On turns it
	// on.
	${name}On ${name} = "On"
	${name}Auto = ${name}("Auto")
)`;
const UNMARSHAL = (name) => `func (in *${name}) UnmarshalJSON([]byte) error { return nil }`;
const OWN_SCHEMA = (name) => `func (${name}) OpenAPISchemaType() []string { return []string{"string"} }

func (${name}) OpenAPISchemaFormat() string { return "" }`;
const DEFAULTS = [
  [/^\*string$/, ['"a b"', '""']],
  [/^\*(int\d*|float64)$/, ['3', '-1', '2000000', '0.5']],
  [/^\*bool$/, ['true']],
  [/^\[\]string$/, ['["a","b"]']],
  [/^map\[string\]int/, ['{"b":1,"a":2}']],
];

/** The generator refuses an interface in a list or a map. */
const withoutHeldInterface = (type) => type.replace(/(?<=\])\w+Plugin\d+$/, 'string');

function markField(field, random) {
  field.type = withoutHeldInterface(field.type);
  if (!field.name) return;
  const markers = (field.markers ??= []);
  if (field.type.startsWith('[]') && random.chance(0.6))
    markers.push(...random.pick([['+listType=atomic'], ['+listType=set'], ['+listType=map', '+listMapKey=name']]));
  if (field.type.startsWith('map') && random.chance(0.3)) markers.push('+mapType=atomic');
  if (!markers.includes('+optional') && random.chance(0.1)) markers.push(random.pick(['+required', '+optional']));
  const values = DEFAULTS.find(([pattern]) => pattern.test(field.type))?.[1];
  if (values && random.chance(0.7)) markers.push(`+default=${random.pick(values)}`);
  if (random.chance(0.03)) markers.push('+k8s:openapi-gen=false');
  if (random.chance(0.2)) field.doc = random.pick(COMMENTS);
  const { name } = field;
  const lowered = (length) => name.slice(0, length).toLowerCase() + name.slice(length);
  const names = [lowered(1), lowered(1), lowered(2), lowered(3), name, `${lowered(1)}_`];
  field.json = field.json.replace(/^\w+/, random.pick(names));
  if (random.chance(0.1))
    field.json = random.pick(['-', `${lowered(1)},omitEmpty`, ',omitempty', `${lowered(1)},string`]);
}

function markList(list, random) {
  const [, meta, items] = list.fields;
  if (random.chance(0.3)) meta.json = random.pick(['metadata', 'meta,omitempty']);
  if (random.chance(0.3)) items.json = random.pick(['items,omitempty', 'items" protobuf:"bytes,3,rep,name=items']);
  if (random.chance(0.3)) items.markers = ['+listType=atomic'];
  if (random.chance(0.3)) list.fields = random.shuffled(list.fields);
}

function markType(type, random) {
  if (type.definition) type.definition = withoutHeldInterface(type.definition);
  if (type.definition === 'string') Object.assign(type, { markers: ['+enum'], methods: [CONSTANTS] });
  if (type.isKind && type.name.endsWith('List')) markList(type, random);
  if (!type.fields || type.isKind) return;
  if (random.chance(0.15)) type.markers = ['+structType=atomic'];
  if (random.chance(0.2)) type.methods = random.pick([[UNMARSHAL], [UNMARSHAL, OWN_SCHEMA]]);
}

/** Call it again after an edit: it leaves alone what it has seen. */
export function addOpenApiMarkers(api, random) {
  const isNew = (item) => !done.has(item) && done.add(item);
  for (const type of api.declarations) {
    if (isNew(type)) markType(type, random);
    for (const field of type.isKind ? [] : (type.fields ?? [])) if (isNew(field)) markField(field, random);
  }
}
