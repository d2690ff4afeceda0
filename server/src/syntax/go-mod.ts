export interface GoMod {
  readonly module: string | undefined;
  /** Module path to the directory that replaces it, as written. */
  readonly replacements: ReadonlyMap<string, string>;
}

export function parseGoMod(source: string): GoMod {
  const text = source.replace(/\/\/.*/g, '');
  const replaced = text.matchAll(
    /^\s*(?:replace\s+)?"?([^\s"]+)"?(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(?:"(\.[^"]*)"|(\.\S*))/gm,
  );
  return {
    module: /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1],
    replacements: new Map([...replaced].map(([, module = '', quoted, bare = '']) => [module, quoted ?? bare])),
  };
}
