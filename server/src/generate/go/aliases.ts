// The names that generators give to imports. The first package to be used gets the shortest.

/** Gives a path the first of its names that is not taken. */
export type AliasRule = (path: string, isTaken: (alias: string) => boolean) => string;

const KEYWORD =
  /^(break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import|interface|map|package|range|return|select|struct|switch|type|var)$/;

/** `v1`, then `metav1`, then `apismetav1`. */
function firstFree(words: readonly string[], isTaken: (alias: string) => boolean): string {
  const names = words.map((_, index) => words.slice(-1 - index).join(''));
  return names.find((name) => name && !isTaken(name)) ?? words.join('');
}

/** That of code-generator's tools. Since Kubernetes 1.32 they avoid the name of the output's directory: pass it. */
export function gengoAliases(avoided?: string): AliasRule {
  return (path, isTaken) => {
    const alias = firstFree(path.replace(/[-_.]/g, '').split('/'), (name) => name === avoided || isTaken(name));
    return KEYWORD.test(alias) ? `_${alias}` : alias;
  };
}

/** Where a path has no more words to add, it adds an `x`. */
export function controllerGenAliases(packageName: string): AliasRule {
  return (path, isTaken) => {
    const words = path.split('/').map((word) => word.replace(/^\d+/, '').replace(/[^\p{L}\d_]/gu, '_'));
    const isUsed = (name: string): boolean => name === packageName || isTaken(name);
    let alias = firstFree(words, isUsed);
    while (isUsed(alias)) alias += 'x';
    return alias;
  };
}

/** By path, for paths in the order of their first use. Those in `kept` keep their aliases. */
export function aliasesFor(
  paths: Iterable<string>,
  rule: AliasRule,
  kept: ReadonlyMap<string, string> = new Map(),
): Map<string, string> {
  const aliases = new Map<string, string>();
  const taken = new Set(kept.values());
  for (const path of new Set(paths)) {
    const alias = kept.get(path) ?? rule(path, (name) => taken.has(name));
    aliases.set(path, alias);
    taken.add(alias);
  }
  return aliases;
}
