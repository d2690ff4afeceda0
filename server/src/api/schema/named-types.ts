// What controller-gen makes of a type's name and methods.
import { memberOf } from '../../go/members.js';
import { underlying, type NamedType, type Type } from '../../go/resolved.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isInDependency } from '../dependencies.js';
import { markersIn, named } from '../markers.js';
import { crdMarkersOn } from './keywords.js';
import { generatorHas } from './releases.js';
import type { Schema } from './schema.js';
import { isFixedByGenerator, patchedSchema, wellKnownSchema } from './well-known.js';

/** The type that the generator notes beside its reference to a named type. */
export function visibleTypeOf(file: SourceFile, type: NamedType, schema: Schema): string | undefined {
  const actual = underlying(type).kind;
  const kind = actual === 'unknown' && schema.values ? 'map' : actual;
  if (kind === 'slice' || kind === 'map')
    return generatorHas(file, 'seesNamedCollections') ? { slice: 'array', map: 'object' }[kind] : undefined;
  if (kind !== 'basic' || type.file.directory !== file.directory) return undefined;
  const isAliasOfBasic = type.declaration.alias && type.definition.kind === 'basic';
  if (!isAliasOfBasic && !generatorHas(file, 'seesLocalScalarTypes')) return undefined;
  return schema.base ? schema.visibleType : schema.type;
}

/** Whether the type, or a pointer to it, has the method, be it its own or a promoted one. */
export function marshals(type: Type, name: 'MarshalJSON' | 'MarshalText'): boolean {
  const member = memberOf(type, name);
  return member?.kind === 'method' && member.type.parameters.length === 0 && member.type.results.length === 2;
}

/** A struct may have the method from a type that it embeds and that is out of sight, such as `metav1.Duration`. */
export function mayMarshalJson(type: NamedType): boolean {
  const isStruct = underlying(type).kind === 'struct';
  return marshals(type, 'MarshalJSON') || (isStruct && memberOf(type, 'MarshalJSON')?.kind === 'unknown');
}

export function knownSchema(user: SourceFile, name: string): Schema | undefined {
  return patchedSchema(name, markersIn(user).profile) ?? wellKnownSchema(name);
}

/** Over a stand-in, where it is on disk; and over a patch, where its markers show that the patch did not know it yet. */
export function prefersDeclaration(user: SourceFile, { file, declaration }: NamedType, name: string): boolean {
  if (wellKnownSchema(name)) return !isFixedByGenerator(name) && isInDependency(file);
  const marker = 'kubebuilder:validation:XIntOrString';
  const isPatchInRepository = markersIn(user).profile.hasPatches;
  return !isPatchInRepository && file.includes(marker) && named(crdMarkersOn(file, declaration), marker).length > 0;
}
