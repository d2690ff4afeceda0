import { brokenRules, type BrokenRule } from '../../api/cel/broken-rules.js';
import { celTypeOf } from '../../api/cel/types.js';
import { storedValueOf, UNREAD_JSON } from '../../api/schema/stored.js';
import { isRecord, type Json } from '../../base/json.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { Schema } from '../../api/schema/index.js';
import type { Served } from '../../layers/served.js';
import { fieldsIn, valueOf, type YamlEntry } from '../../syntax/yaml-values.js';
import { scalarAt, type YamlMap, type YamlNode } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isRefusal, pathOf, refusalFor, remarksOnRule } from '../cel/broken-rule.js';
import type { Finding } from '../rule.js';
import { hasStatusSubresource } from './admission.js';

const resourceType = memoizeWeakly((schema: Schema) => celTypeOf(schema, { isResource: true }));

/** What the CEL rules of its Kind hold against a new object. `isValid` is whether the rest of the schema holds nothing. */
export function celFindingsIn(root: YamlMap, served: Served, file: SourceFile, isValid: boolean): Finding[] {
  return brokenRules(resourceType(served.schema), createdFrom(root, served)).flatMap((broken): Finding[] => {
    const { stop } = broken;
    // A rule counts on the schema, and stops for a fault that has been reported.
    if (stop && (stop.cause === 'unread' || !isValid)) return [];
    const subject = pathOf(broken).slice(1) || `This ${served.kind}`;
    const where = { file, span: spanOf(root, broken), kind: served.entry.kind.name, related: remarksOnRule(broken) };
    if (isRefusal(broken))
      return [{ ...where, severity: 'error', message: `${subject} ${refusalFor(broken, 'object')}` }];
    const message = `${subject} was not checked against all of its CEL rules: ${stop?.message}. Try it with kubectl apply --dry-run=server.`;
    return [{ ...where, severity: 'info', message }];
  });
}

function createdFrom(root: YamlMap, served: Served): Json {
  const stored = storedValueOf(root, served.schema);
  if (stored === UNREAD_JSON || !isRecord(stored)) return UNREAD_JSON;
  const written = (key: string): Json | undefined => {
    const scalar = scalarAt(root, 'metadata', key);
    return scalar && (valueOf(scalar) ?? UNREAD_JSON);
  };
  const generateName = written('generateName');
  // The server makes up a name that is left out.
  const metadata = { name: written('name') ?? UNREAD_JSON, ...(generateName ? { generateName } : {}) };
  const kept = Object.entries(stored).filter(([name]) => name !== 'status' || !hasStatusSubresource(served));
  return { ...Object.fromEntries(kept), metadata };
}

/** The value if it is a scalar, or else its key. For one that is not written, the nearest around it that is. */
function spanOf(root: YamlMap, { path }: BrokenRule): Span {
  let label: Span = scalarAt(root, 'kind') ?? root;
  let node: YamlNode = root;
  for (const step of path) {
    const entry: YamlEntry | undefined = node.kind === 'map' ? fieldsIn(node).get(String(step)) : undefined;
    const next: YamlNode | undefined = node.kind === 'list' ? node.items[Number(step)] : entry?.value;
    if (!next) break;
    const own = next.kind === 'scalar' && next.end > next.start ? next : entry?.key;
    label = own ?? (next.kind === 'map' ? next.entries[0]?.key : undefined) ?? label;
    node = next;
  }
  return label;
}
