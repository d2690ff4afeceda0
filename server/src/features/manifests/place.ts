import type { Index } from '../../layers/index.js';
import { schemaOfField, servedAs, type Served } from '../../layers/served.js';
import type { Manifest } from '../../api/manifests.js';
import type { Schema } from '../../api/schema/index.js';
import { contains, touches } from '../../base/span.js';
import type { YamlMap, YamlNode, YamlScalar } from '../../syntax/yaml.js';

/** A word of a custom resource, and the schema that governs it. */
export interface ResourcePlace {
  readonly served: Served;
  readonly word: YamlScalar;
  /** The value's schema or, for a key, that of its map. */
  readonly schema: Schema;
  /** The map of which the word is a key. */
  readonly keyOf?: YamlMap;
  readonly path: string;
}

export function placeIn(
  index: Index,
  manifests: readonly Manifest[],
  directory: string,
  offset: number,
): ResourcePlace | undefined {
  const manifest = manifests.findLast(({ node }) => touches(node, offset));
  const served = manifest && servedAs(index, manifest, directory);
  if (!served) return undefined;

  const descend = (node: YamlNode, schema: Schema | undefined, path: string): ResourcePlace | undefined => {
    if (!schema) return undefined;
    if (node.kind === 'scalar') return { served, word: node, schema, path };
    const holds = (child: YamlNode): boolean => touches(child, offset) && contains(node, child);
    if (node.kind === 'list') {
      const item = node.items.findLast(holds);
      return item && descend(item, schema.items, `${path}[*]`);
    }
    const word = node.entries.find(({ key }) => holds(key))?.key;
    if (word) return { served, word, schema, keyOf: node, path };
    const entry = node.entries.findLast(({ value }) => holds(value));
    return entry && descend(entry.value, schemaOfField(served, schema, entry.key.value), `${path}.${entry.key.value}`);
  };
  return descend(manifest.node, served.schema, '');
}
