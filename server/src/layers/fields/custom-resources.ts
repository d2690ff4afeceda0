import { documentsIn } from '../../api/manifests.js';
import type { Schema } from '../../api/schema/index.js';
import type { Span } from '../../base/span.js';
import { stringSpans } from '../../syntax/go/outline.js';
import { fieldsIn } from '../../syntax/yaml-values.js';
import { documentSpans, parseYaml, scalarAt, type Yaml, type YamlNode, type YamlScalar } from '../../syntax/yaml.js';
import { isArchive } from '../../workspace/archives.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { FieldLayer } from './layer.js';
import { servedAs } from '../served.js';
import type { KindField } from './kind-field.js';
import { jsonNamesOf, siteInString } from './sites.js';

/** A block of code in Markdown, a here-document, or a long string of Python. The text is the last group. */
const BLOCK =
  /^[ \t]*(```|~~~).*\r?\n([^]*?)^[ \t]*\1|<<-? *['"]?(\w+)['"]?.*\r?\n([^]*?)^\t*\3\r?$|("""|''')\\?([^]*?)\5/dgm;

export const customResources: FieldLayer = {
  id: 'custom-resource',
  title: 'Custom resources',
  sitesOf(field, files) {
    const names = jsonNamesOf(field);
    const kinds = [...new Set(field.roots.map(({ name }) => name))];
    const namesKind = new RegExp(String.raw`\bkind["']?\s*:\s*["']?(?:${kinds.join('|')})(?:List)?\b`);
    const mayHold = (text: Pick<SourceFile, 'includes'>): boolean =>
      text.includes('apiVersion') &&
      kinds.some((kind) => text.includes(kind)) &&
      names.some((name) => text.includes(name));
    return files
      .filter((file) => mayHold(file) && !file.isGenerated && !isArchive(file.path, field.file.directory))
      .flatMap((file) => {
        const parsed = yamlIn(file, (text) => mayHold(text) && namesKind.test(text));
        const documents = parsed.flatMap((yaml) => (yaml.error ? [] : yaml.documents));
        const keys = new Set(documents.flatMap((document) => keysIn(field, document, file.directory)));
        return [...keys].map((key) => siteInString('jsonName', file, key));
      });
  },
};

/** The documents of a YAML or JSON file, or those that are embedded in another. */
function yamlIn(file: SourceFile, wanted: (text: string) => boolean): Yaml[] {
  if (/\.(ya?ml|json)(\.\w+)?$/i.test(file.path)) return documentsIn(file, wanted);
  const { text } = file;
  return blocksIn(file).flatMap(({ start, end }) =>
    documentSpans(text.slice(start, end))
      .map((span) => ({ start: start + span.start, end: start + span.end }))
      .filter((span) => wanted(text.slice(span.start, span.end)))
      .map((span) => parseYaml(text, span)),
  );
}

function blocksIn({ text, isGo }: SourceFile): Span[] {
  if (isGo)
    return stringSpans(text).flatMap(({ start, end }) =>
      text[start] === '`' ? { start: start + 1, end: end - 1 } : [],
    );
  return [...text.matchAll(BLOCK)].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.findLast(Boolean) ?? [];
    return { start, end };
  });
}

/** An object may be anywhere in a document: in a List, a test case or a chart's values. */
function keysIn(field: KindField, document: YamlNode, directory: string): YamlScalar[] {
  const keys: YamlScalar[] = [];
  // Aliases share nodes, and walking each path to them could take exponential time.
  const seen = new Map<YamlNode, Set<Schema | undefined>>();
  const schemaOf = (node: YamlNode, suffix = ''): Schema | undefined => {
    const [apiVersion, kind] = [scalarAt(node, 'apiVersion')?.value, scalarAt(node, 'kind')?.value];
    if (node.kind !== 'map' || !apiVersion || !kind?.endsWith(suffix)) return undefined;
    const manifest = { node, apiVersion, kind: kind.slice(0, kind.length - suffix.length), isTemplate: false };
    return servedAs(field.index, manifest, directory)?.schema;
  };
  const pending: [YamlNode, Schema | undefined][] = [[document, undefined]];
  for (const [node, outer] of pending) {
    const schemas = seen.get(node) ?? new Set();
    if (node.kind === 'scalar' || schemas.has(outer)) continue;
    seen.set(node, schemas.add(outer));
    if (node.kind === 'list') {
      for (const item of node.items) pending.push([item, outer?.items]);
      continue;
    }
    const schema = outer?.properties ? outer : (schemaOf(node) ?? outer);
    // A document that Helm fills in may have a key in each branch.
    for (const { key, value } of new Set([...node.entries, ...fieldsIn(node).values()])) {
      const property = schema?.properties?.get(key.value);
      if (field.has(property?.declared?.field)) keys.push(key);
      const itemSchema = !schema && key.value === 'items' && schemaOf(node, 'List');
      if (itemSchema && value.kind === 'list') for (const item of value.items) pending.push([item, itemSchema]);
      else pending.push([value, property?.schema ?? schema?.values]);
    }
  }
  return keys;
}
