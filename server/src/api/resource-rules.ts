import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { Span } from '../base/span.js';
import { fieldsIn } from '../syntax/yaml-values.js';
import { at, documentSpans, parseYaml, scalarsAt, type Yaml, type YamlNode, type YamlScalar } from '../syntax/yaml.js';
import type { SourceFile } from '../workspace/source-file.js';

/** A rule that names resources by API group, in a Role or in an admission policy. */
export interface ResourceRule extends Span {
  readonly groups: readonly string[];
  readonly resources: readonly YamlScalar[];
  readonly resourceNames: readonly YamlScalar[];
  readonly verbs: readonly string[];
}

const documentsOf = memoizeWeakly((file: SourceFile) => ({
  spans: documentSpans(file.text),
  parsed: memoize((span: Span) => parseYaml(file.text, span)),
}));

/** Parses only the documents that are wanted: manifests are mostly copies of CRDs. */
export function yamlDocuments(file: SourceFile, wanted: (span: Span) => boolean): Yaml[] {
  const { spans, parsed } = documentsOf(file);
  return spans.filter(wanted).map(parsed);
}

export function resourceRulesIn(node: YamlNode, seen = new Set<YamlNode>(), isItem = false): ResourceRule[] {
  // Aliases share nodes, and walking each path to them could take exponential time.
  if (node.kind === 'scalar' || seen.has(node)) return [];
  seen.add(node);
  // Merging costs as much as the chain of merges is long, so it is done only where a rule can be.
  const fields = node.kind === 'map' && (isItem || at(node, 'apiGroups')) ? fieldsIn(node) : undefined;
  const listed = (key: string): YamlScalar[] => scalarsAt(fields?.get(key)?.value);
  if (!fields?.has('apiGroups')) {
    const children = node.kind === 'list' ? node.items : node.entries.map((entry) => entry.value);
    return children.flatMap((child) => resourceRulesIn(child, seen, node.kind === 'list'));
  }
  const values = (key: string): string[] => listed(key).map((scalar) => scalar.value);
  const [resources, resourceNames] = [listed('resources'), listed('resourceNames')];
  return [
    { start: node.start, end: node.end, groups: values('apiGroups'), resources, resourceNames, verbs: values('verbs') },
  ];
}

export function grants(rules: readonly ResourceRule[], group: string, resource: string, verb: string): boolean {
  const covers = (values: readonly string[], wanted: string): boolean =>
    values.includes(wanted) || values.includes('*');
  return rules.some((rule) => {
    const resources = rule.resources.map(({ value }) =>
      value.startsWith('*/') ? resource.replace(/\/.*/, '') + value.slice(1) : value,
    );
    return covers(rule.groups, group) && covers(resources, resource) && covers(rule.verbs, verb);
  });
}
