export interface GoMod {
  readonly module: string | undefined;
  /** Module path to the directory that replaces it, as written. */
  readonly replacements: ReadonlyMap<string, string>;
}

export function parseGoMod(source: string): GoMod {
  const text = source.replace(/\/\/.*/g, '');
  const replaced = text.matchAll(
    /^[ \t]*(?:replace\s+)?"?([^\s"]+)"?(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(?:"(\.[^"]*)"|(\.\S*))/gm,
  );
  return {
    module: /^[ \t\ufeff]*module\s+"?([^\s"]+)/m.exec(text)?.[1],
    replacements: new Map([...replaced].map(([, module = '', quoted, bare = '']) => [module, quoted ?? bare])),
  };
}

/** A module that is required, and where its code comes from once `replace` has had its say. */
export interface Requirement {
  readonly module: string;
  /** A module path or, with no version, a directory. */
  readonly source: string;
  readonly version: string | undefined;
}

/** Since Go 1.17 a go.mod lists every module that its build uses, at the version that is selected. */
export function requirementsIn(source: string): Requirement[] {
  const text = source.replace(/\/\/.*|"|^exclude\s*\([^)]*\)/gm, '');
  const replacements = [...text.matchAll(/^[ \t]*(?:replace\s+)?(\S+)(?: +(v\S+))?[ \t]*=>[ \t]*(\S+)(?: +(v\S+))?/gm)];
  const required = text.matchAll(/^[ \t]*(?:require\s+)?([^\s.]+\.\S+)[ \t]+(v\S+)[ \t]*\r?$/gm);
  return [...required].map(([, module = '', version]) => {
    const own = replacements.filter((each) => each[1] === module);
    const replacement = own.find((each) => each[2] === version) ?? own.find((each) => !each[2]);
    return replacement
      ? { module, source: replacement[3] ?? '', version: replacement[4] }
      : { module, source: module, version };
  });
}
