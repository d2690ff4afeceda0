import { readYamlDocument } from '../syntax/block-yaml.js';
import { memoizeWeakly } from '../base/memoize.js';
import { parseYaml, scalarAt, type Yaml, type YamlScalar } from '../syntax/yaml.js';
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
  const { documents, error } = parseYaml(file.text, { start: 0, end: schemaStart ?? file.text.length });
  const crd = documents.find((document) => scalarAt(document, 'kind')?.value === 'CustomResourceDefinition');
  const [group, kind] = [scalarAt(crd, 'spec', 'group'), scalarAt(crd, 'spec', 'names', 'kind')];
  if (!group || !kind) return { error };
  const [name, plural] = [scalarAt(crd, 'metadata', 'name'), scalarAt(crd, 'spec', 'names', 'plural')];
  return { names: { name, group: group.value, kind, plural, scope: scalarAt(crd, 'spec', 'scope') }, error };
});

/** All of the CRD in a generated file. Undefined if it cannot be parsed. */
export const committedCrdIn = memoizeWeakly((file: SourceFile) => readYamlDocument(file.text));

/** The same, faster, but without its descriptions and whatever else has that key. */
export const undescribedCrdIn = memoizeWeakly((file: SourceFile) =>
  readYamlDocument(file.text.replaceAll('\r\n', '\n').replace(/\n( +)description: .*(?:\n\1 .*|\n(?=\n))*/g, '')),
);
