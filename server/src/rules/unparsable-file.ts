import { damageOf, yamlDamage, type Damage } from '../layouts/damage.js';
import type { Kind } from '../layouts/layer.js';
import type { Registry } from '../layouts/registry.js';
import type { Index } from '../layouts/index.js';
import { namesServedVersion } from '../layouts/served.js';
import { kindTypesIn, mayDeclareKind } from '../model/kind-types.js';
import { documentsIn, manifestFilesOf } from '../model/manifests.js';
import type { GoPackage } from '../model/package.js';
import { memoizeWeakly } from '../syntax/memoize.js';
import type { Rule } from './rule.js';

/** A file that cannot be read, or a broken type declaration, may be hiding a Kind. */
const damageToTypesIn = memoizeWeakly((goPackage: GoPackage): Damage[] => {
  const hasKinds = kindTypesIn(goPackage).length > 0;
  return goPackage.files
    .filter((file) => file.problem !== undefined || mayDeclareKind(file) || (hasKinds && !file.isGenerated))
    .flatMap(
      (file) =>
        damageOf(
          file,
          file.go.sections.filter(({ keyword }) => keyword === 'type'),
        ) ?? [],
    );
});

/** Someone who asks about a custom resource must not take silence for approval. A template need not be YAML. */
function damageToResources(index: Index): Damage[] {
  const { snapshot } = index.project;
  const isResource = (text: string): boolean => namesServedVersion(index, text) && !/\{[{%]/.test(text);
  return manifestFilesOf(snapshot)
    .filter((file) => snapshot.isRequested(file))
    .flatMap((file) => yamlDamage(file, documentsIn(file, isResource).find(({ error }) => error)?.error) ?? []);
}

export const unparsableFile: Rule = {
  code: 'unparsable-file',
  summary: 'A file that the checks depend on cannot be read or parsed.',
  *check(index) {
    const { project, registries, entriesInFocus } = index;
    const packages = project.focus
      ? project.sourcesInFocus.map((file) => project.packageOf(file))
      : [...project.packages.values()];
    const kindsIn = (registry: Registry): Kind[] =>
      entriesInFocus.flatMap((entry) => (entry.registry === registry ? entry.kind : []));
    const found = [
      ...packages.flatMap(damageToTypesIn),
      ...damageToResources(index),
      ...registries.flatMap((registry) => registry.damageAfter(kindsIn(registry))),
    ];
    for (const { file, span, message, certain } of new Map(found.map((damage) => [damage.file, damage])).values()) {
      yield {
        file,
        span,
        severity: certain ? 'warning' : 'info',
        message: `${message}. What depends on the file is not checked until that is mended.`,
      };
    }
  },
};
