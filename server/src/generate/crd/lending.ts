// A type of a module that is not on disk has its schema in every committed CRD that uses it already.
import { versionIn } from '../../api/crd/document.js';
import { keywordsOn } from '../../api/crd/flatten.js';
import type { CrdOptions } from '../../api/crd/invocations.js';
import type { CrdNode } from '../../api/crd/nodes.js';
import { committedCrdIn } from '../../api/crd-files.js';
import { recordAt, type JsonRecord } from '../../base/json.js';
import { isAlike } from './merge.js';
import type { Crd } from '../../api/crd/definition.js';
import type { CrdTarget } from './targets.js';

export interface Lender {
  readonly target: CrdTarget;
  readonly crd: Crd;
  readonly options: CrdOptions;
}

/**
 * Only an element of a list or map lends, since a field's own comment and markers are mixed with its type's. All of
 * them must agree.
 */
export function lentSchema(type: string, options: CrdOptions, lenders: readonly Lender[]): JsonRecord | undefined {
  const isBare = options.maxDescriptionLength === 0;
  const [first, ...others] = lenders
    .filter((each) => isBare || each.options.maxDescriptionLength === options.maxDescriptionLength)
    .flatMap(({ target: { committed }, crd }) =>
      crd.versions.flatMap(({ name, root }) => {
        const version = committed && versionIn(committedCrdIn(committed), name);
        return elementsOf(type, root, recordAt(version, 'schema', 'openAPIV3Schema'));
      }),
    )
    .map((schema) => (isBare ? undescribed(schema) : schema));
  return others.every((each) => isAlike(each, first)) ? first : undefined;
}

function elementsOf(type: string, node: CrdNode | undefined, schema: JsonRecord | undefined): JsonRecord[] {
  if (!node || !schema) return [];
  if (node.unread) return node.unread === type && !node.declared && isPlain(node) ? [schema] : [];
  return [
    ...[...(node.properties ?? [])].flatMap(([name, each]) =>
      elementsOf(type, each, recordAt(schema, 'properties', name)),
    ),
    ...elementsOf(type, node.items, recordAt(schema, 'items')),
    ...elementsOf(type, node.values, recordAt(schema, 'additionalProperties')),
  ];
}

function isPlain({ schema, declared }: CrdNode): boolean {
  return Object.keys(keywordsOn(schema, declared)).length === 0;
}

function undescribed(schema: JsonRecord): JsonRecord {
  const entries = Object.entries(schema).flatMap(([key, value]): [string, JsonRecord[string]][] => {
    const inner = recordAt(value);
    if (key === 'description') return [];
    if (inner && (key === 'items' || key === 'additionalProperties')) return [[key, undescribed(inner)]];
    if (!inner || key !== 'properties') return [[key, value]];
    const properties = Object.keys(inner).map((name) => [name, undescribed(recordAt(inner, name) ?? {})] as const);
    return [[key, Object.fromEntries(properties)]];
  });
  return Object.fromEntries(entries);
}
