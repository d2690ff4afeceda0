import { closest } from 'fastest-levenshtein';
import { PlanRefusal } from '../../edit/refusal.js';
import { memberOf } from '../../go/members.js';
import type { DeclaredType } from '../../go/package.js';
import type { StructField, Type } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import { itemOf, kindFieldOf, typeFilesOf, type KindField } from '../../layers/fields/kind-field.js';
import type { Index } from '../../layers/index.js';

/** `Type.Field`, with a package before it or more fields after it. A group never starts with a capital. */
const FIELD_PATH = /^(?:(.+?)\.)??(\p{Lu}[\p{L}\d_]*)((?:\.\p{Lu}[\p{L}\d_]*)+)$/u;

export function isFieldPath(text: string): boolean {
  return FIELD_PATH.test(text);
}

/** The one field that a path means. Twins and versions are renamed together, so they are no rivals. */
export function fieldCalled(index: Index, text: string): KindField {
  const [, qualifier, typeName = '', path = ''] = FIELD_PATH.exec(text) ?? [];
  const names = path.slice(1).split('.');
  const files = typeFilesOf(index).filter(({ directory }) => !qualifier || `/${directory}`.endsWith(`/${qualifier}`));
  const types = files.flatMap((file): DeclaredType[] => {
    const declaration = file.includes(typeName) ? file.go.declared(typeName) : undefined;
    return declaration?.kind === 'type' ? [{ file, declaration }] : [];
  });
  if (types.length === 0)
    throw new PlanRefusal(
      `No Kind uses a type named ${qualifier ? `${qualifier}.` : ''}${typeName}. For a field of any other struct, use gopls.`,
    );

  const resolved = types.map((type) => new Types(index.project).named(type));
  const members = resolved.flatMap((type) => {
    const direct = followed(type, names);
    return direct.length > 0 ? direct : ['Spec', 'Status'].flatMap((part) => followed(type, [part, ...names]));
  });
  if (members.length === 0) throw new PlanRefusal(`${text} is not a field.${adviceOn(resolved, names)}`);
  if (members.some(({ embedded }) => embedded))
    throw new PlanRefusal(`${text} is embedded, so it has the name of its type. Rename the type with gopls.`);

  const fields = members.flatMap(({ file, declaration }) => kindFieldOf(index, { file, field: declaration }) ?? []);
  // What users write is the API's own type, and not the one that stores it.
  const isServed = ({ file, entries }: KindField): boolean =>
    entries.some(({ kind }) => kind.type.file.directory === file.directory);
  const [field, ...others] = fields.toSorted((a, b) => Number(isServed(b)) - Number(isServed(a)));
  if (!field) throw new PlanRefusal(`${text} is not stored in any Kind. For such a field, use gopls.`);
  const rivals = others.filter((other) => !field.has(other.field));
  if (rivals.length > 0) {
    const choices = [field, ...rivals].map(
      ({ file, owner, name }) => `${file.directory}.${owner.declaration.name.name}.${name}`,
    );
    throw new PlanRefusal(`${text} is ambiguous. Write one of: ${[...new Set(choices)].sort().join(', ')}.`);
  }
  return field;
}

function followed(root: Type, names: readonly string[]): StructField[] {
  let field: StructField | undefined;
  for (const name of names) {
    const member = memberOf(itemOf(field?.type ?? root), name);
    if (member?.kind !== 'field') return [];
    field = member;
  }
  return field ? [field] : [];
}

function adviceOn(types: readonly Type[], names: readonly string[]): string {
  const known = types.flatMap((type) => {
    const struct = itemOf(followed(type, names.slice(0, -1))[0]?.type ?? type);
    return struct.kind === 'struct' ? struct.fields.flatMap(({ name, embedded }) => (embedded ? [] : name)) : [];
  });
  return known.length > 0 ? ` The nearest is ${closest(names.at(-1) ?? '', known)}.` : '';
}
