// A released field cannot be brought into line without breaking its users, so with a base only new ones are checked.
import { jsonTagOf } from '../../api/schema/index.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { projectOf, type Project } from '../../go/project.js';
import { typeAt } from '../../layers/usage.js';
import type { Field } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { apiStructsOf } from '../tags/api-structs.js';

function ownerOf(file: SourceFile, field: Field): string {
  return `${file.directory} ${typeAt({ file, span: field })?.declaration.name.name}`;
}

/** The JSON names of each type's fields. */
const jsonNamesIn = memoizeWeakly((project: Project): ReadonlyMap<string, readonly string[]> => {
  const names = new Map<string, string[]>();
  for (const { file, fields } of apiStructsOf(project)) {
    if (!fields[0]) continue;
    const owner = ownerOf(file, fields[0]);
    names.set(owner, [...(names.get(owner) ?? []), ...fields.flatMap((field) => jsonTagOf(field)?.name ?? [])]);
  }
  return names;
});

/** A type that the base lacks may be one that has gone, under another name or in another directory. */
export function isInBase(project: Project, file: SourceFile, field: Field): boolean {
  const { base } = project.snapshot.options;
  if (!base) return false;
  const [before, now] = [jsonNamesIn(projectOf(base)), jsonNamesIn(project)];
  const owner = ownerOf(file, field);
  const known =
    before.get(owner) ??
    [...before].flatMap(([other, names]) =>
      !now.has(other) && names.every((name) => now.get(owner)?.includes(name)) ? names : [],
    );
  return known.includes(jsonTagOf(field)?.name ?? '');
}
