// The imports of a deepcopy file.
import { posix } from 'node:path';
import { isAtLeast } from '../../syntax/markers/versions.js';
import { controllerGenAliases, gengoAliases, type AliasRule } from '../go/aliases.js';
import { withImports } from '../go/imports.js';
import { aliasesAfterChange, aliasesIn, pathsIn, withAliases } from '../go/qualifiers.js';
import { functionsIn, withImportPaths } from './committed.js';
import type { Plan } from './functions.js';
import { declarationsIn } from '../go/declarations.js';
import type { Target } from './targets.js';

/** A file with import paths in place of aliases, and the plan that it was made for. */
export interface Draft {
  readonly text: string;
  readonly plan: Plan;
}

function rulesOf({ project, directory, dialect }: Target): [AliasRule, ...AliasRule[]] {
  if (dialect === 'controller-gen') return [controllerGenAliases(project.packages.get(directory)?.name ?? '')];
  const requirements = project.modules.moduleOf(directory)?.requirements ?? [];
  const [version = 'v0.0.0'] = ['k8s.io/code-generator', 'k8s.io/apimachinery'].flatMap(
    (path) => requirements.find(({ module }) => module === path)?.version ?? [],
  );
  const [newer, older] = [gengoAliases(posix.basename(directory)), gengoAliases()];
  return version.startsWith('v0.0.0') || isAtLeast(version, 'v0.32.0') ? [newer, older] : [older, newer];
}

/** controller-gen meets the types in source order, though it writes them sorted. */
function pathsOf({ text, plan }: Draft, { dialect }: Target): string[] {
  if (dialect === 'deepcopy-gen') return pathsIn(text);
  const functions = new Map(declarationsIn(text).map(({ key, text: each }) => [key, each]));
  return pathsIn(plan.functions.map(({ key }) => functions.get(key) ?? '').join('') + text);
}

/** Gives a draft its aliases and imports. Undefined if the aliases are not certain. */
export function finished(target: Target, draft: Draft, earlier: { text: string; plan: Plan }): string | undefined {
  const committed = aliasesIn(earlier.text);
  const before = pathsOf({ ...earlier, text: withImportPaths(earlier.text) }, target);
  const aliases = aliasesAfterChange(committed, before, pathsOf(draft, target), rulesOf(target));
  if (!aliases) return undefined;
  const text = withAliases(draft.text, aliases);
  const siblings = target.siblings().map((file) => file.text.slice(0, file.text.indexOf('\n)')));
  if (target.dialect === 'deepcopy-gen') return withImports(text, aliases, { siblings });

  // controller-gen omits the alias of a package that the types import, but goimports puts back one such as `v1`.
  const isVersion = (alias: string): boolean => /^v\d+$/.test(alias);
  const isRestored = [...committed].some(
    ([path, alias]) =>
      isVersion(alias) &&
      earlier.plan.imported.has(path) &&
      earlier.text.includes(`\t${alias} "${path}"`) &&
      path.endsWith(`/${alias}`),
  );
  const nameOf = (path: string): string =>
    target.project.packageAt(path, target.source.file)?.name ?? posix.basename(path);
  const omitsAlias = (path: string, alias: string): boolean =>
    draft.plan.imported.has(path) && alias === nameOf(path) && !(isRestored && isVersion(alias));
  const steady = [...aliases].filter(([path]) => draft.plan.imported.has(path) === earlier.plan.imported.has(path));
  const layout = { siblings: [earlier.text, ...siblings], omitsAlias, separatesStandard: false };
  const result = withImports(withImports(text, new Map(steady), layout), aliases, layout);
  return aliases.size > 0
    ? result
    : result.replace(/^(package .*\n)(?!\nimport)/m, emptyBlockOf(siblings, earlier.text));
}

/** controller-gen writes an empty block, which goimports removes. */
function emptyBlockOf(siblings: readonly string[], earlier: string): string {
  const bare = [earlier, ...siblings].find((text) => !text.includes('\nimport (\n') && functionsIn(text).size > 0);
  return bare === undefined || bare.includes('\nimport ()') ? '$1\nimport ()\n' : '$1';
}
