// go.mod and go.work, which share their syntax.

export interface Requirement {
  readonly module: string;
  readonly version: string;
  readonly isIndirect: boolean;
}

export interface Replacement {
  readonly module: string;
  /** If given, only this version is replaced. */
  readonly version: string | undefined;
  /** A module path or, with no version, a directory as written. */
  readonly source: string;
  readonly sourceVersion: string | undefined;
}

export interface GoMod {
  readonly module: string | undefined;
  /** Since Go 1.17 a go.mod lists every module that its build uses, at the version that is selected. */
  readonly requirements: readonly Requirement[];
  readonly replacements: readonly Replacement[];
  /** The packages of its `tool` lines. */
  readonly tools: readonly string[];
  /** The directories of a go.work's modules, as written. */
  readonly uses: readonly string[];
}

const WORD = /\/\/.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!\/\/|=>)[^\s()"`])+/g;

interface Directive {
  readonly verb: string | undefined;
  readonly words: readonly string[];
  readonly comment: string;
}

/** Each line of a block such as `require (…)` is a directive of its own. */
function* directivesIn(text: string): Generator<Directive> {
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const all: string[] = line.match(WORD) ?? [];
    const comment = all.at(-1)?.startsWith('//') ? (all.pop() ?? '') : '';
    const verb = block ?? all.shift();
    if (all[0] === '(') block = verb;
    if (all.at(-1) === ')') block = undefined;
    const words = all.filter((word) => word !== '(' && word !== ')').map((word) => word.replace(/^["`]|["`]$/g, ''));
    if (words.length > 0) yield { verb, words, comment };
  }
}

export function parseGoMod(text: string): GoMod {
  const directives = [...directivesIn(text)];
  const named = (name: string): Directive[] => directives.filter(({ verb }) => verb === name);
  const pathsOf = (name: string): string[] => named(name).flatMap(({ words }) => words[0] ?? []);
  return {
    module: pathsOf('module')[0],
    requirements: named('require').flatMap(({ words: [module, version], comment }) =>
      module && version ? { module, version, isIndirect: /^\/\/\s*indirect\b/.test(comment) } : [],
    ),
    replacements: named('replace').flatMap(({ words }) => {
      const arrow = words.indexOf('=>');
      const [[module, version], [source, sourceVersion]] = [words.slice(0, arrow), words.slice(arrow + 1)];
      return arrow > 0 && module && source ? { module, version, source, sourceVersion } : [];
    }),
    tools: pathsOf('tool'),
    uses: pathsOf('use'),
  };
}

/** One that names the version beats one for every version. */
export function replacementOf<R extends Replacement>(
  replacements: readonly R[],
  module: string,
  version: string | undefined,
): R | undefined {
  const own = replacements.filter((each) => each.module === module);
  return own.find((each) => each.version === version) ?? own.find((each) => !each.version);
}
