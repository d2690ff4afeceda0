import type { Index, KindEntry } from '../layers/index.js';
import { isGeneratedLayer } from '../layers/layer.js';
import { nameLocation } from '../go/package.js';
import type { Node } from '../syntax/go/ast.js';
import { touches } from '../base/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import { crdCounterpartsAt } from './crds.js';
import { fieldCounterpartsAt } from './fields.js';
import { kindAround, kindAt } from './kind-at.js';
import { goFieldAt } from './manifests/hover.js';

/** Every site of a Kind but its own declaration, in checklist order, with the generated ones last. */
function registrationsOf({ kind, checklist }: KindEntry): Location[] {
  return checklist
    .toSorted((a, b) => Number(isGeneratedLayer(a.layer)) - Number(isGeneratedLayer(b.layer)))
    .flatMap(({ sites }) => sites)
    .filter(({ span }) => span !== kind.type.declaration.name);
}

/** From a Kind's declaration to its registrations, and from any of them back. */
export function definitionsAt(index: Index, file: SourceFile, offset: number): Location[] {
  const counterparts = kindAt(index, file, offset) ? [] : fieldCounterpartsAt(index, file, offset);
  if (counterparts.length > 0) return counterparts;
  const hit = kindAround(index, file, offset);
  const properties = crdCounterpartsAt(index.project, file, offset);
  if (!hit) return [...(file.isYaml ? goFieldAt(index, file, offset) : []), ...properties];
  const declaration = nameLocation(hit.entry.kind.type);
  return [...(hit.span === declaration.span ? registrationsOf(hit.entry) : [declaration]), ...properties];
}

export function registrationsAt(index: Index, file: SourceFile, offset: number, withDeclaration: boolean): Location[] {
  const counterparts = kindAt(index, file, offset) ? [] : fieldCounterpartsAt(index, file, offset, true);
  if (counterparts.length > 0) return counterparts;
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
