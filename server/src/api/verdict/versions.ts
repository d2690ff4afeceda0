// What the API server asks of a CRD's versions, apart from their schemas.
import { isRecord, recordAt, shown, type Json, type JsonRecord } from '../../base/json.js';
import { parseFieldPath } from '../../syntax/cel/field-path.js';
import { labelRefusals } from './names.js';
import { below, isSet, PARTIAL, recordsIn, refusal, textOf, type Refusal } from './refusal.js';

const COLUMN_TYPES = ['string', 'integer', 'number', 'boolean', 'date'];
const COLUMN_FORMATS = ['int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'];
const MAX_WARNING_BYTES = 256;
const MAX_SELECTABLE_FIELDS = 8;
const SCALE_PATHS = {
  specReplicasPath: ['.spec.'],
  statusReplicasPath: ['.status.'],
  labelSelectorPath: ['.spec.', '.status.'],
};

export function* versionRefusals(list: Json | undefined): Generator<Refusal> {
  const versions = recordsIn(list);
  for (const [index, version] of versions) {
    const name = textOf(version['name']);
    yield* labelRefusals([index, 'name'], 'version name', name);
    if (name && versions.some(([earlier, other]) => earlier < index && other['name'] === name))
      yield refusal([index, 'name'], `The version ${name} is there twice`, 'Remove one.');
    if (!recordAt(version, 'schema', 'openAPIV3Schema'))
      yield refusal([index, 'name'], 'This version has no schema', 'Add schema.openAPIV3Schema.');
    yield* below([index, 'deprecationWarning'], warningRefusals(version));
    yield* below([index, 'subresources', 'scale'], scaleRefusals(recordAt(version, 'subresources', 'scale')));
    yield* below([index, 'selectableFields'], selectableRefusals(version));
    for (const [at, column] of recordsIn(version['additionalPrinterColumns']))
      yield* below([index, 'additionalPrinterColumns', at], columnRefusals(column));
  }
  const [first, second] = versions.filter(([, { storage }]) => storage === true);
  const remedies = ['Give exactly one version storage: true.', 'Keep +kubebuilder:storageversion on one.'] as const;
  if (!first) yield refusal([], 'There is no storage version', ...remedies);
  if (second) yield refusal([second[0], 'storage'], 'There is more than one storage version', ...remedies);
}

function* warningRefusals({ deprecated, deprecationWarning: warning }: JsonRecord): Generator<Refusal> {
  if (typeof warning !== 'string') return;
  const bytes = Buffer.byteLength(warning);
  if (!deprecated) yield refusal([], 'The version has a warning but is not deprecated', 'Add deprecated: true.');
  else if (bytes === 0) yield refusal([], 'The deprecation warning is empty', 'Leave it out to get the default one.');
  else if (bytes > MAX_WARNING_BYTES)
    yield refusal([], `The deprecation warning has ${bytes} bytes`, `Shorten it to ${MAX_WARNING_BYTES}.`);
  else if (/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(warning))
    yield refusal([], 'The deprecation warning has a character that is not printable', 'Write one line, without tabs.');
}

function* scaleRefusals(scale: JsonRecord | undefined): Generator<Refusal> {
  for (const [key, prefixes] of scale ? Object.entries(SCALE_PATHS) : []) {
    const path = textOf(scale?.[key]);
    if ((path || key !== 'labelSelectorPath') && !prefixes.some((prefix) => path.startsWith(prefix)))
      yield refusal([key], `${key} does not start with ${prefixes.join(' or ')}`, 'Name a field that is there.');
  }
}

function* columnRefusals({ name, type, format, jsonPath }: JsonRecord): Generator<Refusal> {
  if (!name) yield refusal(['name'], 'The column has no name', 'Give it one.');
  yield* choiceRefusals('type', 'column type', type ?? '', COLUMN_TYPES);
  if (format) yield* choiceRefusals('format', 'column format', format, COLUMN_FORMATS);
  if (!textOf(jsonPath).startsWith('.'))
    yield refusal(['jsonPath'], 'The path of the column does not start with a dot', 'Write it as in .spec.replicas.');
}

/** For a key that, if it is set, has one of a few values. */
export function choiceRefusals(key: string, what: string, value: Json | undefined, choices: string[]): Refusal[] {
  if (!isSet(value) || choices.includes(textOf(value))) return [];
  return [refusal([key], `There is no ${what}${value ? ` ${shown(value)}` : ''}`, `Write ${choices.join(' or ')}.`)];
}

function* selectableRefusals(version: JsonRecord): Generator<Refusal> {
  const root = recordAt(version, 'schema', 'openAPIV3Schema');
  const seen = new Set<string>();
  for (const [index, field] of root ? recordsIn(version['selectableFields']) : []) {
    const path = textOf(field['jsonPath']);
    const found = schemaAtPath(root ?? {}, path);
    const refused = (problem: string, remedy = 'Choose another field.'): Refusal =>
      refusal([index, 'jsonPath'], `The selectable field ${shown(path)} ${problem}`, remedy);
    if (/^\.metadata(\.|$)|\[/.test(path)) yield refused('is under .metadata, or has brackets');
    else if (!found) yield refused('is not in the schema');
    else if (!found[PARTIAL] && !['string', 'integer', 'boolean'].includes(textOf(found['type'])))
      yield refused('is not a string, an integer or a boolean');
    else if (seen.has(path)) yield refused('is given twice', 'Remove one.');
    else if (seen.add(path).size === MAX_SELECTABLE_FIELDS + 1)
      yield refused(`is one more than the ${MAX_SELECTABLE_FIELDS} that a version may have`, 'Remove one.');
  }
}

/** What a path of names selects. Undefined if it is certain to select nothing. */
export function schemaAtPath(from: JsonRecord, path: string): JsonRecord | undefined {
  const { steps, error } = parseFieldPath(path);
  let schema = error ? undefined : from;
  for (const { text } of steps) {
    const values = schema?.['additionalProperties'];
    const inner = recordAt(schema, 'properties', text) ?? (isRecord(values) ? values : undefined);
    if (!inner && schema?.[PARTIAL]) return { [PARTIAL]: true };
    schema = inner;
  }
  return schema;
}
