import { posix } from 'node:path';
import { memoizeWeakly } from '../../syntax/memoize.js';
import { realPathOf } from '../../workspace/roots.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import { Workspace } from '../../workspace/workspace.js';

/** The options of controller-gen's `crd` generator that change a schema. */
export interface CrdOptions {
  readonly maxDescriptionLength?: number;
  readonly embeddedMetadata?: boolean;
  readonly preserveUnknownFields?: boolean;
}

/** One run of controller-gen in a Makefile. The Makefile is only read, never run. */
export interface Recipe extends CrdOptions {
  readonly command: string;
  /** Where the CRDs go. */
  readonly directory: string;
  /** The names of the files that it deletes again. */
  readonly removed: readonly string[];
  /** The rule goes on to move its files, or to delete their directory. */
  readonly isTemporary: boolean;
  readonly dropsBlankLines: boolean;
  /** The rule runs the generator again, perhaps to give some files other options. */
  readonly isOneOfSeveral: boolean;
  /** Whether the options are in sight, and allowDangerousTypes is not among them. */
  readonly refusesFloats: boolean;
  covers(packageDirectory: string): boolean;
}

const VARIABLE = /^(\w+)[ \t]*[:?]*=(.{0,300})$/gm;
const RULE = /^([\w.][^\s:=]*)[^\n:=]*:(?!=).*\n((?:(?:\t.*|#.*|)\n)*)/gm;

export const recipesOf = memoizeWeakly(({ files, origin }: Snapshot): readonly Recipe[] =>
  files
    .filter(({ path }) => path.endsWith('Makefile'))
    .flatMap(recipesIn)
    .flatMap((recipe) => {
      // The index knows a directory only by its real path.
      const directory =
        origin instanceof Workspace
          ? origin.pathOf(realPathOf(origin.absolutePathOf(recipe.directory)))
          : recipe.directory;
      return directory === undefined ? [] : { ...recipe, directory };
    }),
);

const recipesIn = memoizeWeakly((file: SourceFile): Recipe[] => {
  if (!file.includes('output:crd:')) return [];
  const text = `${file.text.replaceAll('\r', '').replaceAll('\\\n', ' ')}\n`;
  const variables = new Map([...text.matchAll(VARIABLE)].map(([, name, value]) => [name, value?.trim()]));
  const expanded = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (reference, name: string) => variables.get(name) ?? reference);
  return [...text.matchAll(RULE)].flatMap(([, target = '', body = '']) => {
    const lines = body.split('\n').filter((line) => !/^\s*#/.test(line));
    const removals = lines.filter((line) => /^\s*@?rm\s/.test(line));
    const runs = lines.filter((line) => line.includes('output:crd:')).map((line) => expanded(expanded(line)));
    return runs.flatMap((line) => {
      const home = /\bcd +([^\s;&]+)/.exec(line)?.[1] ?? '.';
      const pathOf = (relative: string): string =>
        posix.join(file.directory, home, relative).replace(/^\.\/?$|\/$/, '');
      const output = /output:crd:(?:dir|artifacts:config)=["']?([\w./-]+)(?=["'\s]|$)/.exec(line)?.[1];
      if (!output || output.startsWith('/') || /^\/|\$/.test(home)) return [];
      const patterns = [...line.matchAll(/paths=(\S+)/g)].flatMap(([, list = '']) => list.split(/["'{};,]+/));
      const inputs = patterns.filter((each) => each.startsWith('.'));
      const preserves = /CompatibilityPreserveUnknownFields=(\w+)/.exec(line)?.[1];
      const limit = /maxDescLen=(\d+)/.exec(line)?.[1];
      return {
        command: `make ${file.directory && `-C ${file.directory} `}${target}`,
        directory: pathOf(output),
        removed: removals.flatMap((each) => each.split(/\s+/).map((path) => posix.basename(path))),
        isTemporary: /output:crd:[^]*[\s@;](mv|cp|rm -\w*r\w*)\s/.test(lines.join('\n')),
        dropsBlankLines: body.includes(String.raw`/^\s*$$/d`),
        maxDescriptionLength: limit === undefined ? undefined : Number(limit),
        isOneOfSeveral: runs.length > 1,
        preserveUnknownFields: preserves === undefined ? undefined : preserves === 'true',
        embeddedMetadata: line.includes('generateEmbeddedObjectMeta=true'),
        refusesFloats: /\s"?crd(:[^\s$]*)?"?\s/.test(line) && !text.includes('allowDangerousTypes=true'),
        covers: (directory: string) =>
          inputs.some((input) =>
            input.endsWith('/...') ? isWithin(pathOf(input.slice(0, -3)), directory) : pathOf(input) === directory,
          ),
      };
    });
  });
});
