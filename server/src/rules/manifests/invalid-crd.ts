import { isScope } from '../../layers/common/api-type.js';
import type { Manifest } from '../../api/manifests.js';
import type { Span } from '../../base/span.js';
import { fieldsIn, mapsIn, valueOf } from '../../syntax/yaml-values.js';
import { at, scalarAt, type YamlMap, type YamlNode } from '../../syntax/yaml.js';
import type { Rule } from '../rule.js';
import { checkedCrdsOf } from './crds.js';
import { hasPluralMismatch } from './reported-plurals.js';

interface Mistake {
  readonly span: Span;
  readonly problem: string;
  readonly remedy: string;
}

export const invalidCrd: Rule = {
  code: 'invalid-crd',
  summary: 'The API server refuses a CustomResourceDefinition.',
  *check(index) {
    for (const { file, crd } of checkedCrdsOf(index.project.snapshot)) {
      const kind = scalarAt(crd.node, 'spec', 'names', 'kind')?.value;
      // Anything less is a reference to a CRD, or the start of one.
      if (!kind) continue;
      const naming = hasPluralMismatch(index, { file, span: crd.node }) ? [] : namingMistakes(crd.node);
      for (const { span, problem, remedy } of [...naming, ...scopeMistakes(crd), ...versionMistakes(crd)]) {
        const message = `${problem}, so the API server refuses the CRD. ${remedy}`;
        yield { file, span, kind, severity: 'error', message };
      }
    }
  },
};

function* namingMistakes(crd: YamlMap): Generator<Mistake> {
  const name = scalarAt(crd, 'metadata', 'name');
  const [group, plural] = [scalarAt(crd, 'spec', 'group'), scalarAt(crd, 'spec', 'names', 'plural')];
  if (!name || !group || !plural || [name, group, plural].some((each) => typeof valueOf(each) !== 'string')) return;
  const expected = `${plural.value}.${group.value}`;
  if (/[A-Z]/.test(plural.value))
    yield { span: plural, problem: 'The plural has capitals', remedy: `Write ${plural.value.toLowerCase()}.` };
  else if (!group.value.includes('.'))
    yield { span: group, problem: 'The group has no dot', remedy: 'Use a domain name, such as example.com.' };
  else if (name.value !== expected)
    yield { span: name, problem: 'The name is not the plural, a dot and the group', remedy: `Write ${expected}.` };
}

function* scopeMistakes({ node, isTemplate, apiVersion }: Manifest): Generator<Mistake> {
  const scope = scalarAt(node, 'spec', 'scope');
  if (scope && valueOf(scope) && !isScope(scope.value))
    yield { span: scope, problem: `There is no scope "${scope.value}"`, remedy: 'Write Namespaced or Cluster.' };
  else if ((!scope || valueOf(scope) === null) && !isTemplate && apiVersion.endsWith('/v1'))
    yield {
      span: keyOf(node, 'spec'),
      problem: 'There is no scope',
      remedy: 'Add scope: Namespaced or scope: Cluster.',
    };
}

function* versionMistakes({ node, isTemplate, apiVersion }: Manifest): Generator<Mistake> {
  // In v1beta1 both the list of versions and their schemas are optional.
  if (isTemplate || !apiVersion.endsWith('/v1')) return;
  const list = at(node, 'spec', 'versions');
  const versions = list ? mapsIn(list) : [];
  const fieldOf = (version: YamlMap, name: string): YamlNode | undefined => fieldsIn(version).get(name)?.value;
  for (const version of versions.filter((each) => at(fieldOf(each, 'schema'), 'openAPIV3Schema')?.kind !== 'map')) {
    const span = scalarAt(version, 'name') ?? keyOf(version, 'schema');
    yield { span, problem: 'This version has no schema', remedy: 'Add schema.openAPIV3Schema.' };
  }
  const flags = versions.flatMap((version) => scalarAt(fieldOf(version, 'storage')) ?? []);
  if (flags.some((flag) => valueOf(flag) === undefined)) return;
  const [first, second] = flags.filter((flag) => valueOf(flag) === true);
  const remedy = 'Give exactly one version storage: true.';
  const span = list ? keyOf(at(node, 'spec') ?? node, 'versions') : keyOf(node, 'spec');
  if (!first) yield { span, problem: 'There is no storage version', remedy };
  if (second) yield { span: second, problem: 'There is more than one storage version', remedy };
}

function keyOf(node: YamlNode, name: string): Span {
  return (node.kind === 'map' ? (fieldsIn(node).get(name) ?? node.entries[0])?.key : undefined) ?? node;
}
