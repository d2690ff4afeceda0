import { fieldValue, nameOf, type Node } from '../syntax/go/ast.js';
import { directoryOf } from '../workspace/source-file.js';
import type { GoPackage } from '../go/package.js';
import type { Project, StringValue } from '../go/project.js';

export interface GroupVersion {
  readonly group: StringValue | undefined;
  readonly version: StringValue | undefined;
  readonly isInternal: boolean;
  /** Its variable has one of the two names that generators and builders use, so it is the package's own. */
  readonly isConventional: boolean;
}

/** The group and version that a package's code states, located at the literals that give them. */
export function groupVersionOf(project: Project, goPackage: GoPackage): GroupVersion | undefined {
  const stated = goPackage.files
    .filter((file) => file.includes('GroupVersion{'))
    .flatMap((file) =>
      file.go.declarationsOf('var').flatMap((variable) => {
        const literal = file.go.find('composite', variable).find(({ type }) => nameOf(type) === 'GroupVersion');
        if (!literal) return [];
        const field = (name: string): Node | undefined => fieldValue(literal, name);
        return {
          group: project.stringOf(file, field('Group')),
          version: project.stringOf(file, field('Version')),
          isInternal: nameOf(field('Version')) === 'APIVersionInternal',
          isConventional: /^(Scheme)?GroupVersion$/.test(variable.name.name),
        };
      }),
    );
  return stated.find(({ isConventional }) => isConventional) ?? stated[0];
}

/** The package of the internal types that goes with a version's directory, even if it has no Kind yet. */
export function internalPackageAbove(project: Project, directory: string): GoPackage | undefined {
  const parent = project.packages.get(directoryOf(directory));
  return parent && groupVersionOf(project, parent)?.isInternal ? parent : undefined;
}
