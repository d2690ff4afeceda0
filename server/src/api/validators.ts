import { memoizeWeakly } from '../base/memoize.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { GoPackage } from '../go/package.js';
import type { Project } from '../go/project.js';

/** A name that is registered for `validate` tags. Its span is that of the name's string. */
export interface CustomValidator extends Location {
  readonly name: string;
  /** The Go function that checks the value, where it is given by name. */
  readonly check: string | undefined;
}

export const callsRegistration = memoizeWeakly(
  (file: SourceFile): boolean =>
    file.includes('Register') && file.mayMatch(/\bRegister(Validation(Ctx)?|Alias|FieldValidat\w+)\(/),
);

export const validatorsIn = memoizeWeakly((file: SourceFile): CustomValidator[] =>
  [...file.text.matchAll(/[rR]egister\w*\(\s*(?:\w+,\s*)?"([^"\s]+)"(?:,\s*([\w.]+)\s*[,)])?/dg)].map(
    ({ 1: name = '', 2: check, indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return { file, span: { start, end }, name, check };
    },
  ),
);

const registers = memoizeWeakly(({ files }: GoPackage) => files.some(callsRegistration));

export const registeringPackagesOf = memoizeWeakly((project: Project) =>
  [...project.packages.values()].filter(registers),
);

/** Those of the packages that know the file's own, or else all in the workspace. */
export function validatorsFor(project: Project, file: SourceFile): CustomValidator[] {
  const own = project.packageOf(file);
  const knowsIt = (other: SourceFile): boolean =>
    other.directory === file.directory || other.go.imports.some(({ path }) => project.packageAt(path, other) === own);
  const all = registeringPackagesOf(project);
  const near = all.filter(({ files }) => files.some((each) => callsRegistration(each) && knowsIt(each)));
  return (near.length > 0 ? near : all).flatMap(({ files }) => files.flatMap(validatorsIn));
}
