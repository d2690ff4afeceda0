import { resourceRulesIn, yamlDocuments, type ResourceRule } from '../../api/resource-rules.js';
import type { YamlScalar } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { LayerPath } from '../../layers/layer-path.js';
import type { Site } from '../../layers/layer.js';
import { noteParseError, yamlParseError } from '../../layers/parse-errors.js';
import type { CalicoRegistry } from './registry.js';

export interface FileRules {
  readonly file: SourceFile;
  readonly rules: readonly ResourceRule[];
}

/** The rules of the YAML file at a path, or of each below it. */
export function rulesAt(registry: CalicoRegistry, path: LayerPath): FileRules[] {
  const files = registry.filesIn(path).filter((file) => file.isYaml);
  return files.map((file) => {
    const parsed = yamlDocuments(file, ({ start, end }) =>
      ['apiGroups', registry.group].every((word) => file.text.slice(start, end).includes(word)),
    );
    noteParseError(yamlParseError(file, parsed.find((each) => each.error)?.error));
    return {
      file,
      rules: parsed.flatMap(({ documents }) => documents).flatMap((document) => resourceRulesIn(document)),
    };
  });
}

/** The sites in one list of plurals. An unknown entry counts if it is close to a plural that the list lacks. */
export function listedSites(
  registry: CalicoRegistry,
  file: SourceFile,
  entries: readonly { span: YamlScalar; plural: string }[],
  groups?: readonly string[],
): Site[] {
  const present = entries.map(({ plural }) => plural);
  return entries.flatMap(({ span, plural }) => {
    const kind = registry.kindWithPlural(plural) ?? registry.kindWithPluralNear(plural, present);
    return kind ? [{ kind, file, span, spellings: [{ form: 'plural', file, span, value: plural, groups }] }] : [];
  });
}

/** The entries under `resources` in the rules that name a Calico group. */
export function resourceSites(registry: CalicoRegistry, path: LayerPath): Site[] {
  return rulesAt(registry, path).flatMap(({ file, rules }) =>
    rules
      .filter((rule) => registry.groupsOf().some((group) => rule.groups.includes(group)))
      .flatMap(({ resources, groups }) => {
        const entries = resources.map((span) => ({
          span,
          plural: span.value.replace(/\/.*/, ''),
          isSubresource: span.value.includes('/'),
        }));
        return [false, true].flatMap((wanted) =>
          listedSites(
            registry,
            file,
            entries.filter(({ isSubresource }) => isSubresource === wanted),
            groups,
          ),
        );
      }),
  );
}
