import { clientPlural } from '../../catalog/plurals.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { nameLocation } from '../../go/package.js';
import { isReserved } from '../../syntax/go/words.js';
import type { Steps } from '../../base/steps.js';
import { placeAt } from '../../workspace/place.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { KindNames } from '../spelling.js';
import { anyOf, codeWords, textAt } from './regions.js';
import type { Renaming } from './renaming.js';

/** The API server wants the Kind's List, in lower case, and the plural to be DNS labels. */
const MAX_LABEL_LENGTH = 63;

/** The names of a new Kind, provided that they are valid and that none of the other Kinds of its group has them. */
export function checkedNames(name: string, plural: string | undefined, others: readonly KindNames[]): KindNames {
  if (!/^[A-Z][A-Za-z\d]+$/.test(name)) {
    throw new PlanRefusal(
      `"${name}" is not a valid Kind name: it must be a capital letter followed by ASCII letters and digits.`,
    );
  }
  if (`${name}List`.length > MAX_LABEL_LENGTH)
    throw new PlanRefusal(
      `${name} is not a valid Kind name: with "List" it must fit in ${MAX_LABEL_LENGTH} characters.`,
    );
  const names = { name, plural: plural ?? clientPlural(name).toLowerCase() };
  if (!/^[a-z][a-z\d]*$/.test(names.plural) || names.plural.length > MAX_LABEL_LENGTH) {
    throw new PlanRefusal(
      `"${names.plural}" is not a valid plural: it must be up to ${MAX_LABEL_LENGTH} lower-case letters and digits, starting with a letter.`,
    );
  }
  const wordsOf = (each: KindNames): string[] => [
    each.name.toLowerCase(),
    `${each.name.toLowerCase()}list`,
    each.plural,
  ];
  for (const other of others) {
    if (other.name === name) throw new PlanRefusal(`There is a Kind ${name} already.`);
    const shared = wordsOf(names).find((word) => wordsOf(other).includes(word));
    if (shared)
      throw new PlanRefusal(`${name} would clash with the Kind ${other.name}: both would have the name "${shared}".`);
  }
  return names;
}

/** Refuses new package-level names that their package, or one that imports it with a dot, uses already. */
export function* refuseTakenNames({ project, types, declarations }: Renaming, files: readonly SourceFile[]): Steps {
  for (const [directory, names] of declarations.byPackage) {
    const renamed = [...names.values()];
    const dotImporters = files.filter(
      (file) =>
        file.isGo &&
        file.go.imports.some(
          ({ alias, path }) => alias === '.' && project.packageAt(path, file)?.directory === directory,
        ),
    );
    const sharing = new Set([renamed[0]?.file ?? [], dotImporters].flat().flatMap((file) => types.siblingsOf(file)));
    for (const { file, name, newName } of renamed) {
      const refuse = (cause: string): never => {
        throw new PlanRefusal(`${name} in ${file.path} cannot become ${newName}: ${cause}.`);
      };
      if (isReserved(newName)) refuse('Go reserves that name');
      const twin = renamed.find((other) => other.newName === newName && other.name !== name);
      if (twin) refuse(`so would ${twin.name}`);
      for (const other of names.has(newName) ? [] : sharing) {
        if (!other.includes(newName)) continue;
        const declaration = other.go.declared(newName);
        if (declaration) refuse(`${placeAt({ file: other, span: declaration.name })} declares that name`);
        if (other.directory === directory && project.importOf(other, newName))
          refuse(`${other.path} imports a package under that name`);
      }
      yield;
    }
  }
}

/** A layer may have a Kind that is only a constant, for a resource that it borrows from Kubernetes. */
export function refuseTakenConstant({ project, oldKind, spelling, declarations }: Renaming): void {
  const { name } = spelling.to;
  for (const goPackage of new Set(oldKind.sites.flatMap(({ file }) => (file.isGo ? [project.packageOf(file)] : [])))) {
    const constant = declarations.in(goPackage.directory, `Kind${name}`)
      ? undefined
      : goPackage.declared(`Kind${name}`);
    if (constant) throw new PlanRefusal(`There is a Kind ${name} already, at ${placeAt(nameLocation(constant))}.`);
  }
}

/** Refuses to write a name where a local variable of that name would be meant instead. */
export function refuseCapture({ types }: Renaming, at: Location, newName: string): void {
  if (!at.file.includes(newName) || !types.localAt(at.file, newName, at.span.start)) return;
  throw new PlanRefusal(`${textAt(at)} at ${placeAt(at)} cannot become ${newName}: a local name hides it there.`);
}

export function usesName(file: SourceFile, name: string): boolean {
  return file.includes(name) && codeWords(file, anyOf([name])).length > 0;
}
