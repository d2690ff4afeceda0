// The names that Giant Swarm's guide asks for. Nothing breaks without them.
import { posix } from 'node:path';
import { nameLocation, type DeclaredType } from '../../go/package.js';
import { groupVersionOf } from '../../api/group-version.js';
import { groupBy } from '../../base/group-by.js';
import { directoryOf, type Location } from '../../workspace/source-file.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Kind } from '../../layers/layer.js';

/** One name that a convention applies to. */
export interface Naming extends Location {
  readonly kind?: Kind;
  readonly isKept: boolean;
  readonly advice: string;
}

export function typesFileName(kind: string): string {
  return `${kind.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase()}_types.go`;
}

function fileNames({ kinds }: GroupRegistry): Naming[] {
  return kinds.map((kind) => ({
    ...nameLocation(kind.type),
    kind,
    isKept: posix.basename(kind.type.file.path) === typesFileName(kind.name),
    advice: `${kind.name} is not in ${typesFileName(kind.name)}, where this repository's other Kinds would be. Move it there.`,
  }));
}

/** The structs of its own file that a Kind's fields lead to. */
function partsOf({ type: { file, declaration } }: Kind): DeclaredType[] {
  const reached = new Set([declaration]);
  for (const each of reached) {
    const fields = file.go.find('struct', each).flatMap((struct) => struct.fields);
    for (const { name, qualifier } of fields.flatMap(({ type }) => file.go.find('name', type))) {
      const part = qualifier === undefined ? file.go.declared(name) : undefined;
      if (part?.kind === 'type' && part.type.kind === 'struct') reached.add(part);
    }
  }
  return [...reached].slice(1).map((part) => ({ file, declaration: part }));
}

function partNames({ kinds }: GroupRegistry): Naming[] {
  const uses = kinds.flatMap((kind) => partsOf(kind).map((part) => ({ kind, part })));
  return [...groupBy(uses, ({ part }) => part.declaration).values()].flatMap(([{ kind, part }, ...others]) => {
    const { name } = part.declaration.name;
    const advice = `${name} is a part of ${kind.name} without that prefix, so it may collide with a part of another Kind. Start its name with ${kind.name}.`;
    return others.length > 0 ? [] : [{ ...nameLocation(part), kind, isKept: name.startsWith(kind.name), advice }];
  });
}

function groupDirectories({ project, packages }: GroupRegistry): Naming[] {
  return packages.flatMap((api) => {
    const group = groupVersionOf(project, api.package)?.group;
    // A constant that differs from +groupName has a finding already.
    if (group?.value !== api.group) return [];
    const directory = posix.basename(directoryOf(api.package.directory));
    const advice = `The group ${group.value} is in the directory ${directory}, though this repository names each directory after its group. Change one of them.`;
    return [{ file: group.file, span: group.span, isKept: `${group.value}.`.startsWith(`${directory}.`), advice }];
  });
}

export const conventions = [fileNames, partNames, groupDirectories];
