import type { Index, KindEntry } from '../layouts/index.js';
import { nameLocation } from '../model/package.js';
import { touches } from '../syntax/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { kindAround } from './kind-at.js';

/** Every site of a Kind but its own declaration, in checklist order. */
export function registrationsOf({ kind, checklist }: KindEntry): Location[] {
  return checklist.flatMap(({ sites }) => sites).filter(({ span }) => span !== kind.type.declaration.name);
}

/** From a Kind's declaration to its registrations, and from any of them back. */
export function definitionsAt(index: Index, file: SourceFile, offset: number): Location[] {
  const hit = kindAround(index, file, offset);
  if (!hit) return [];
  const declaration = nameLocation(hit.entry.kind.type);
  return hit.span === declaration.span ? registrationsOf(hit.entry) : [declaration];
}

export function registrationsAt(index: Index, file: SourceFile, offset: number, withDeclaration: boolean): Location[] {
  const entry = kindAround(index, file, offset)?.entry;
  return entry ? [...(withDeclaration ? [nameLocation(entry.kind.type)] : []), ...registrationsOf(entry)] : [];
}

/** Whether a position is Go code, about which gopls has its own answers, rather than a comment, a string or YAML. */
export function belongsToGopls(file: SourceFile, offset: number): boolean {
  return (
    file.isGo &&
    !file.go.comments.some((comment) => touches(comment, offset)) &&
    file.go.nodeAt(offset)?.kind !== 'string'
  );
}
