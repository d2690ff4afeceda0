import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type ParsedNode } from 'yaml';
import type { Span } from '../base/span.js';

export interface YamlScalar extends Span {
  readonly kind: 'scalar';
  readonly value: string;
  /** How its type is decided: from its text, as a string, or by an explicit tag. */
  readonly style: 'plain' | 'string' | 'tagged';
}

export interface YamlList extends Span {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
}

export interface YamlMap extends Span {
  readonly kind: 'map';
  readonly entries: readonly { readonly key: YamlScalar; readonly value: YamlNode }[];
}

export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface Yaml {
  readonly documents: readonly YamlNode[];
  readonly error?: Span & { readonly message: string };
}

/** Several times what the largest CRDs have. */
export const MAX_NODES = 100_000;
const TOO_DEEP = 'it is nested beyond the limit of the stack';

/** Reads YAML or a Helm template, in which every branch counts. Offsets are those of the whole text. */
export function parseYaml(text: string, part: Span = { start: 0, end: text.length }): Yaml {
  const source = withoutDirectives(text.slice(part.start, part.end));
  const beyond = limitPassedBy(source);
  if (beyond) return { documents: [], error: { start: part.start, end: part.start, message: beyond } };
  const parsed = parseAllDocuments(source, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  const anchors = new Map<string, YamlNode>();

  const plain = (node: ParsedNode | null): YamlNode | undefined => {
    if (!node) return undefined;
    // An alias shares its anchor's node, so nothing is expanded.
    if (isAlias(node)) return anchors.get(node.source);
    const span = { start: part.start + node.range[0], end: part.start + node.range[1] };
    let result: YamlNode | undefined;
    if (isScalar(node)) {
      const style = node.tag ? 'tagged' : node.type === 'PLAIN' ? 'plain' : 'string';
      result = { kind: 'scalar', ...span, value: node.source, style };
    }
    if (isSeq(node)) result = { kind: 'list', ...span, items: node.items.flatMap((item) => plain(item) ?? []) };
    if (isMap(node)) {
      const entries = node.items.flatMap((pair) => {
        const [key, value] = [plain(pair.key), plain(pair.value)];
        return key?.kind === 'scalar' && value ? [{ key, value }] : [];
      });
      result = { kind: 'map', ...span, entries };
    }
    if (result && node.anchor) anchors.set(node.anchor, result);
    return result;
  };

  const [error] = parsed.flatMap((document) => document.errors);
  const offsetOf = (position: number): number => Math.min(part.start + position, part.end);
  return {
    documents: parsed.flatMap((document) => plain(document.contents) ?? []),
    error: error && {
      start: offsetOf(error.pos[0]),
      end: offsetOf(error.pos[1]),
      message: error.code === 'RESOURCE_EXHAUSTION' ? TOO_DEEP : error.message,
    },
  };
}

/** Found without parsing, which takes some kilobytes for each node. */
function limitPassedBy(source: string): string | undefined {
  const nodes = source.length > MAX_NODES ? (source.match(/[,[{]|[:-]\s/g)?.length ?? 0) : 0;
  return nodes > MAX_NODES ? `it is beyond the limit of ${MAX_NODES} entries` : undefined;
}

/** Keeps every offset: a line of directives turns blank, and one inside a value turns into tildes. */
function withoutDirectives(text: string): string {
  return text
    .replace(/^(?:[ \t]*\{\{(?:[^}]|\}(?!\})){0,4000}\}\})+(?=[ \t]*(?:#.*)?\r?$)/gm, (line) => line.replace(/./g, ' '))
    .replace(/\{\{.*?(\}\}|$)/gm, (directive, closing) => (closing ? '~'.repeat(directive.length) : directive));
}

/** The documents of a file, found without parsing, so that one can be read out of a very large manifest. */
export function documentSpans(text: string): Span[] {
  const starts = [0, ...[...text.matchAll(/^---/gm)].map((separator) => separator.index)];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? text.length }));
}

export function at(node: YamlNode | undefined, ...path: string[]): YamlNode | undefined {
  return path.reduce(
    (parent, key) =>
      parent?.kind === 'map' ? parent.entries.find((entry) => entry.key.value === key)?.value : undefined,
    node,
  );
}

export function scalarAt(node: YamlNode | undefined, ...path: string[]): YamlScalar | undefined {
  const found = at(node, ...path);
  return found?.kind === 'scalar' ? found : undefined;
}

export function itemsAt(node: YamlNode | undefined, ...path: string[]): readonly YamlNode[] {
  const found = at(node, ...path);
  return found?.kind === 'list' ? found.items : [];
}

export function scalarsAt(node: YamlNode | undefined, ...path: string[]): YamlScalar[] {
  return itemsAt(node, ...path).filter((item) => item.kind === 'scalar');
}
