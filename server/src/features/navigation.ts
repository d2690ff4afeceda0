import { fieldLinksIn, type Index, type KindEntry } from '../layouts/index.js';
import { nameLocation } from '../go/package.js';
import type { DeclaredField } from '../api/schema/index.js';
import type { Node } from '../syntax/go/ast.js';
import { touches } from '../base/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { kindAround } from './kind-at.js';
import { goFieldAt } from './manifests/hover.js';

/** Every site of a Kind but its own declaration, in checklist order. */
function registrationsOf({ kind, checklist }: KindEntry): Location[] {
  return checklist.flatMap(({ sites }) => sites).filter(({ span }) => span !== kind.type.declaration.name);
}

/** From a field of a Kind to what stands for it in a layer, and back. A field's tag counts, since gopls has nothing there. */
function counterpartAt(index: Index, file: SourceFile, offset: number): Location | undefined {
  const isAt = ({ file: holder, field }: DeclaredField): boolean =>
    holder === file && [field.name, field.tag].some((span) => span && touches(span, offset));
  for (const { declared, counterpart } of fieldLinksIn(index)) {
    const other = counterpart && (isAt(declared) ? counterpart : isAt(counterpart) ? declared : undefined);
    if (other) return { file: other.file, span: other.field.name };
  }
  return undefined;
}

/** From a Kind's declaration to its registrations, and from any of them back. */
export function definitionsAt(index: Index, file: SourceFile, offset: number): Location[] {
  const counterpart = counterpartAt(index, file, offset);
  if (counterpart) return [counterpart];
  const hit = kindAround(index, file, offset);
  if (!hit) return file.isYaml ? goFieldAt(index, file, offset) : [];
  const declaration = nameLocation(hit.entry.kind.type);
  return hit.span === declaration.span ? registrationsOf(hit.entry) : [declaration];
}

export function registrationsAt(index: Index, file: SourceFile, offset: number, withDeclaration: boolean): Location[] {
  const counterpart = counterpartAt(index, file, offset);
  if (counterpart) return [counterpart];
  const entry = kindAround(index, file, offset)?.entry;
  return entry ? [...(withDeclaration ? [nameLocation(entry.kind.type)] : []), ...registrationsOf(entry)] : [];
}

/** Whether a position is Go code, about which gopls has its own answers, rather than a comment, a string or YAML. */
export function belongsToGopls(file: SourceFile, offset: number): boolean {
  return (
    file.isGo &&
    !file.go.comments.some((comment) => touches(comment, offset)) &&
    !isInString(file.go.nodeAt(offset), offset)
  );
}

function isInString(node: Node | undefined, offset: number): boolean {
  return node?.kind === 'struct' ? node.fields.some(({ tag }) => tag && touches(tag, offset)) : node?.kind === 'string';
}
