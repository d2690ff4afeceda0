import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { embeds } from '../../api/kind-types.js';
import type { Marker } from '../../api/markers.js';
import { jsonOf, jsonTagOf, type Json, type Schema } from '../../api/schema/index.js';
import { accumulates, settingsOn } from '../../api/schema/keywords.js';
import { code, codeBlock, paragraphs } from '../markdown.js';
import { typeNameOf } from './fields.js';
import { suitsType } from './names.js';
import type { Declared, Surroundings } from './surroundings.js';

/** Arguments that a CRD knows by another name. */
const CRD_NAMES: Readonly<Record<string, string>> = {
  JSONPath: 'jsonPath',
  path: 'plural',
  shortName: 'shortNames',
  specpath: 'specReplicasPath',
  statuspath: 'statusReplicasPath',
  selectorpath: 'labelSelectorPath',
};

/** Enough for any real Kind, and few enough to search at each key. */
const MOST_SCHEMAS_SEARCHED = 2000;

/** What a marker that the CRD generator reads puts in the CRD, if that can be said. */
export function crdEffectOf(marker: Marker, surroundings: Surroundings): string | undefined {
  const { owner, file, schema } = surroundings;
  const { definition } = marker;
  if (!definition?.crd || marker.errors.length > 0) return undefined;
  const general = `Sets ${code(definition.crd)} in the CRD.`;
  if (/^(spec\.|metadata)/.test(definition.crd)) {
    const fragment = resourceFragment(marker, definition.crd);
    return fragment ? paragraphs('In the CRD:', yamlBlock(fragment)) : general;
  }
  if (!owner || !schema || marker.attachment.controllerGen?.target === 'package') return general;
  if (!suitsType(definition, schema)) return `It does not suit this type, whose schema is ${code(typeNameOf(schema))}.`;
  if (owner.target === 'field' && !jsonTagOf(owner.node)) return 'The field has no JSON name, so it is not in the CRD.';

  const where = pathTo(owner, surroundings);
  if (definition.crd === 'required' && owner.target === 'field') {
    const property = surroundings.structSchema?.properties?.get(jsonTagOf(owner.node)?.name ?? '');
    if (property?.declared?.field !== owner.node) return general;
    return `In the CRD, ${where ?? code(property.name)} is ${property.required ? 'required' : 'optional'}.`;
  }
  const settings = settingsOn(file, owner.node);
  const setting = settings.find(({ origin }) => origin.marker.start === marker.start);
  if (!setting) return general;
  const { keyword, onItems } = setting;
  const last = settings.findLast((each) => each.keyword === keyword && each.onItems === onItems);
  if (last && !isDeepStrictEqual(last.value, setting.value) && !accumulates(keyword))
    return `${code(last.origin.marker.text)} overrides it, so it leaves nothing in the CRD.`;
  const { value } = schema.own.find(({ origin }) => origin?.marker.start === marker.start) ?? setting;
  const fragment = { [keyword]: accumulates(keyword) ? [value] : value };
  const place = where ? `at ${where}` : `wherever this ${owner.target} is used`;
  return paragraphs(`In the CRD, ${place}:`, yamlBlock(onItems ? { items: fragment } : fragment));
}

function yamlBlock(value: Json): string {
  return codeBlock(stringify(value, { lineWidth: 0, indentSeq: false, version: '1.1' }).trimEnd(), 'yaml');
}

function resourceFragment(marker: Marker, key: string): Json | undefined {
  const given = Object.fromEntries(
    [...marker.args].map(([name, { value }]) => [CRD_NAMES[name] ?? name, jsonOf(value)]),
  );
  const last = key.slice(key.lastIndexOf('.') + 1);
  const inVersion = (version: Json): Json => ({ spec: { versions: [version] } });
  switch (last) {
    case 'names': {
      const { scope = 'Namespaced', ...names } = given;
      return { spec: { scope, ...(Object.keys(names).length > 0 && { names }) } };
    }
    case 'status':
    case 'scale':
      return inVersion({ subresources: { [last]: given } });
    case 'additionalPrinterColumns':
    case 'selectableFields':
      return inVersion({ [last]: [given] });
    case 'storage':
    case 'served':
      return inVersion({ [last]: last === 'storage' });
    case 'deprecated':
      return inVersion({ deprecated: true, ...(given['warning'] && { deprecationWarning: given['warning'] }) });
    case 'group':
      return marker.value && { spec: { group: jsonOf(marker.value) } };
    case 'name':
      return marker.value && inVersion({ name: jsonOf(marker.value) });
    default:
      return undefined;
  }
}

/** The shortest path from a Kind of the same file. Finding the Kinds of other files would keep a hover waiting. */
function pathTo({ node }: Declared, surroundings: Surroundings): string | undefined {
  const kinds = surroundings.file.go.types.filter((type) => embeds(type, 'ObjectMeta') && embeds(type, 'TypeMeta'));
  const queue = kinds.map((kind) => ({
    kind: kind.name.name,
    path: '',
    schema: surroundings.schemaOf({ target: 'type', node: kind }),
  }));
  for (const { kind, path, schema } of queue) {
    const shown = (found: string): string => (found ? `${code(found)} of ${code(kind)}` : `the root of ${code(kind)}`);
    if (schema.namedTypes.some(({ declaration }) => declaration === node)) return shown(path);
    const visit = (step: string, child: Schema | undefined): void => {
      if (child && queue.length < MOST_SCHEMAS_SEARCHED) queue.push({ kind, path: path + step, schema: child });
    };
    visit('[*]', schema.items);
    visit('.*', schema.values);
    for (const { name, declared, schema: child } of schema.properties?.values() ?? []) {
      if (declared?.field === node) return shown(`${path}.${name}`);
      visit(`.${name}`, child);
    }
  }
  return undefined;
}
