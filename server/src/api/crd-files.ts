import { withLineFeeds } from '../base/line-endings.js';
import { readBlockYaml, readYamlDocument } from '../syntax/block-yaml.js';
import { recordAt } from '../base/json.js';
import { memoizeWeakly } from '../base/memoize.js';
import { MAX_NODES, parseYaml, scalarAt, type Yaml, type YamlScalar } from '../syntax/yaml.js';
import type { SourceFile } from '../workspace/source-file.js';

export interface CrdNames {
  readonly name: YamlScalar | undefined;
  readonly group: string;
  readonly kind: YamlScalar;
  readonly plural: YamlScalar | undefined;
  readonly scope: YamlScalar | undefined;
}

/** The names of the CRD in a generated file. Its schema, which is nearly all of it, is not parsed. */
export const crdNamesIn = memoizeWeakly((file: SourceFile): { names?: CrdNames; error?: Yaml['error'] } => {
  const schemaStart = /(?<=^ {2}scope:.*\r?\n) {2}versions:/m.exec(file.text)?.index;
  const head = file.text.slice(0, schemaStart);
  const names = plainNamesIn(head);
  if (names) return { names };
  const { documents, error } = parseYaml(head);
  const crd = documents.find((document) => scalarAt(document, 'kind')?.value === 'CustomResourceDefinition');
  const [group, kind] = [scalarAt(crd, 'spec', 'group'), scalarAt(crd, 'spec', 'names', 'kind')];
  if (!group || !kind) return { error };
  const [name, plural] = [scalarAt(crd, 'metadata', 'name'), scalarAt(crd, 'spec', 'names', 'plural')];
  return { names: { name, group: group.value, kind, plural, scope: scalarAt(crd, 'spec', 'scope') }, error };
});

/** The quick way, for a CRD that has all its names, each unquoted on the line of its key. */
function plainNamesIn(text: string): CrdNames | undefined {
  if (text.length > MAX_NODES || text.includes('{{')) return undefined;
  const offsets = new Map<string, number>();
  const json = readBlockYaml(text, (path, offset) => path.length <= 3 && offsets.set(path.join(' '), offset));
  const scalar = (...path: string[]): YamlScalar | undefined => {
    const offset = offsets.get(path.join(' '));
    const [line = '', value = ''] = /^\w+: +([\w.-]+)/.exec(text.slice(offset ?? text.length)) ?? [];
    const end = (offset ?? 0) + line.length;
    const isWhole = value !== '' && recordAt(json, ...path.slice(0, -1))?.[path.at(-1) ?? ''] === value;
    return isWhole ? { kind: 'scalar', start: end - value.length, end, value, style: 'plain' } : undefined;
  };
  const [name, group, scope] = [scalar('metadata', 'name'), scalar('spec', 'group'), scalar('spec', 'scope')];
  const [kind, plural] = [scalar('spec', 'names', 'kind'), scalar('spec', 'names', 'plural')];
  return scalar('kind')?.value === 'CustomResourceDefinition' && name && group && scope && kind && plural
    ? { name, group: group.value, kind, plural, scope }
    : undefined;
}

/** All of the CRD in a generated file. Undefined if it cannot be parsed. */
export const committedCrdIn = memoizeWeakly((file: SourceFile) => readYamlDocument(file.text));

/** The same, faster, but without its descriptions and whatever else has that key. */
export const undescribedCrdIn = memoizeWeakly((file: SourceFile) =>
  readYamlDocument(withLineFeeds(file.text).replace(/\n( +)description: .*(?:\n\1 .*|\n(?=\n))*/g, '')),
);
