// A field of the API: the Kinds that have it, and the fields of other types that stand for the same value.
import { filesOfKind } from '../../api/kind-parts.js';
import type { KindType } from '../../api/kind-types.js';
import { allPartsIn } from '../../api/reach.js';
import { jsonTagOf, type DeclaredField } from '../../api/schema/index.js';
import { groupBy } from '../../base/group-by.js';
import { lazy, memoize, memoizeWeakly } from '../../base/memoize.js';
import { contains } from '../../base/span.js';
import type { DeclaredType } from '../../go/package.js';
import { MAX_CHAIN, underlying, type StructField, type Type } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { Field } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Index, KindEntry } from '../index.js';

/** A field with a name of its own. */
export interface OwnedField extends DeclaredField {
  /** The named type that declares it, perhaps in a struct without a name. */
  readonly owner: DeclaredType;
  readonly name: string;
  /** Undefined where no tag gives one. */
  readonly jsonName: string | undefined;
}

export interface KindField extends OwnedField {
  readonly index: Index;
  /** The field itself, then its twins: those at the same place in another version, or in the type that stores it. */
  readonly all: readonly OwnedField[];
  /** Every version of each Kind that has it. */
  readonly entries: readonly KindEntry[];
  /** The types of those Kinds, with their twins and wrappers. */
  readonly roots: readonly KindType[];
  /** Whether a declaration is the field's or a twin's. */
  has(field: Field | undefined): boolean;
}

/** All the types that stand for one resource. */
interface Family {
  readonly entries: readonly KindEntry[];
  readonly roots: readonly KindType[];
  readonly pairs: () => readonly (readonly [StructField, StructField])[];
}

const familiesIn = memoizeWeakly(({ entries: all, project }: Index): Family[] => {
  const keyOf = ({ kind: { name, group, type } }: KindEntry): string =>
    `${name} ${group || type.file.directory} ${project.modules.moduleOf(type.file.directory)?.directory}`;
  return [...groupBy(all, keyOf).values()].map((entries) => {
    const typesOf = ({ kind, registry }: KindEntry): KindType[] =>
      [kind.type, kind.twin ?? [], registry.resourceTypesOf(kind).map(({ type }) => type)].flat();
    const roots = [...new Set(entries.flatMap(typesOf))];
    const types = roots.map((root) => new Types(project).named(root));
    const pairs = lazy(() => types.flatMap((a, index) => types.slice(index + 1).flatMap((b) => pairedFields(a, b))));
    return { entries, roots, pairs };
  });
});

/** The fields of two types that are at the same place, by their Go names or else their JSON names. */
function pairedFields(first: Type, second: Type): [StructField, StructField][] {
  const pairs: [StructField, StructField][] = [];
  const seenWith = memoize<object, Set<object>>(() => new Set());
  const pending = [[first, second] as const];
  for (const types of pending) {
    const [a, b] = types.map(itemOf);
    if (a?.kind !== 'struct' || b?.kind !== 'struct') continue;
    if (a.declaration === b.declaration || seenWith(a.declaration).has(b.declaration)) continue;
    seenWith(a.declaration).add(b.declaration);
    const others = promotedFieldsOf(b);
    for (const field of promotedFieldsOf(a)) {
      const jsonName = jsonNameOf(field.declaration);
      const other =
        others.find(({ name }) => name === field.name) ??
        others.find(({ declaration }) => jsonName && jsonNameOf(declaration) === jsonName);
      if (!other || other.declaration === field.declaration) continue;
      if (!field.embedded && !other.embedded) pairs.push([field, other]);
      pending.push([field.type, other.type]);
    }
  }
  return pairs;
}

/** What is behind any pointers, lists and maps. */
export function itemOf(type: Type): Type {
  let actual = underlying(type);
  for (let depth = 0; 'element' in actual && depth < MAX_CHAIN; depth++) actual = underlying(actual.element);
  return actual;
}

function promotedFieldsOf(type: Type, seen = new Set<object>()): StructField[] {
  const actual = itemOf(type);
  if (actual.kind !== 'struct' || seen.has(actual.declaration)) return [];
  seen.add(actual.declaration);
  return actual.fields.flatMap((field) =>
    field.embedded && !jsonNameOf(field.declaration) ? promotedFieldsOf(field.type, seen) : field,
  );
}

function jsonNameOf(field: Field): string | undefined {
  return jsonTagOf(field)?.name || undefined;
}

function ownedField({ file, field }: DeclaredField): OwnedField | undefined {
  const declaration = file.go
    .sectionAt(field.start)
    ?.parsed.declarations.find((each) => each.kind === 'type' && contains(each, field));
  if (declaration?.kind !== 'type' || field.embedded) return undefined;
  return { file, field, owner: { file, declaration }, name: field.name.name, jsonName: jsonNameOf(field) };
}

/** Undefined for an embedded field, and for one that is part of no Kind. */
export function kindFieldOf(index: Index, declared: DeclaredField): KindField | undefined {
  const own = ownedField(declared);
  if (!own) return undefined;
  const all = [own];
  const has = (field: Field | undefined): boolean => all.some((each) => each.field === field);
  const families = new Set<Family>();
  for (const { field, owner } of all) {
    for (const family of familiesIn(index)) {
      if (!family.roots.some((root) => allPartsIn(index.project)(root).has(owner.declaration))) continue;
      families.add(family);
      for (const pair of family.pairs().filter((both) => both.some(({ declaration }) => declaration === field))) {
        const added = pair.filter(({ declaration }) => !has(declaration));
        all.push(...added.flatMap(({ file, declaration }) => ownedField({ file, field: declaration }) ?? []));
      }
    }
  }
  const entries = [...families].flatMap((family) => family.entries);
  const roots = [...families].flatMap((family) => family.roots);
  return families.size > 0 ? { ...own, index, all, entries, roots, has } : undefined;
}

/** The files that declare these Kinds' types and their parts; by default, those of every Kind. */
export function typeFilesOf(index: Index, roots = familiesIn(index).flatMap((each) => each.roots)): SourceFile[] {
  return [...new Set(roots.flatMap((root) => filesOfKind(index.project, root)))];
}

/** With those of structs that have no name. */
export const fieldsDeclaredIn = memoizeWeakly((file: SourceFile): Field[] =>
  file.go.types.flatMap((type) => file.go.find('struct', type).flatMap(({ fields }) => fields)),
);

/** Such as `BeaconSpec.Address`. */
export function labelOf({ owner, name }: OwnedField): string {
  return `${owner.declaration.name.name}.${name}`;
}
