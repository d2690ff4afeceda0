import type { Span } from '../../base/span.js';
import { OPAQUE, type Property, type Schema } from './schema.js';
import { OBJECT_META, STORED_METADATA } from './well-known.js';

/** One field name in a path. Its span counts from the start of the path. */
export interface PathStep extends Span {
  /** Empty just after a dot. */
  readonly name: string;
  /** The schema in which the name is looked up. */
  readonly within: Schema;
  readonly property: Property | undefined;
}

export interface ResolvedPath {
  /** In the order written, with the names inside filters, as far as the path can be followed. */
  readonly steps: readonly PathStep[];
  /** The first name that is certain to find nothing. */
  readonly missing: PathStep | undefined;
  /** What the whole path selects, if that is known. */
  readonly schema: Schema | undefined;
}

const NAME = /\.((?:\\.|[^\s.,[\]$@{}()=!<>\\])*)/y;
const QUOTED_NAME = /\[(['"])([^'"\].]*)\1\]/y;
const INDEX = /\[(?:\*|[-\d:, ]+)\]/y;
const FILTER_START = /\[\?\(\s*@/y;

/** Follows a JSONPath, in kubectl's dialect and without braces, from a Kind's schema. */
export function resolvePath(root: Schema, path: string): ResolvedPath {
  const steps: PathStep[] = [];
  let missing: PathStep | undefined;
  let offset = 0;

  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    const match = pattern.exec(path);
    if (match) offset = pattern.lastIndex;
    return match;
  };

  const select = (within: Schema, written: string, end: number): Schema | undefined => {
    if (written === '*') return within.values ?? within.items;
    const name = written.replaceAll('\\', '');
    const property = within.properties?.get(name);
    const step = { name, within, property, start: end - written.length, end };
    steps.push(step);
    if (!property && name !== '' && isClosed(within)) missing ??= step;
    if (within === root && property?.schema.wellKnown === OBJECT_META) return STORED_METADATA;
    return name === '' ? undefined : (property?.schema ?? within.values);
  };

  const follow = (from: Schema, inFilter: boolean): Schema | undefined => {
    let schema: Schema | undefined = from;
    while (schema && offset < path.length) {
      const name = take(NAME)?.[1];
      const quoted = name === undefined ? take(QUOTED_NAME)?.[2] : undefined;
      if (name !== undefined) schema = select(schema, name, offset);
      else if (quoted !== undefined) schema = select(schema, quoted, offset - 2);
      else if (take(INDEX)) schema = schema.items;
      else if (!inFilter && take(FILTER_START)) {
        follow(schema.items ?? OPAQUE, true);
        const end = path.indexOf(')]', offset);
        schema = end < 0 ? undefined : schema.items;
        offset = end + 2;
      } else return undefined;
    }
    return schema;
  };

  const schema = follow(root, false);
  return { steps, missing, schema };
}

/** Whether a value of this schema can have no field but the properties in sight. */
export function isClosed(schema: Schema): boolean {
  if (schema.opaque || schema.values) return false;
  if (schema.get('x-kubernetes-preserve-unknown-fields') || schema.get('x-kubernetes-embedded-resource')) return false;
  return schema.type === 'object' ? schema.members?.complete === true : schema.type !== '';
}
