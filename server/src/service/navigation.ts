import { definitionsAt, registrationsAt } from '../features/navigation.js';
import { indexOf } from '../layers/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

/** From a Kind to its registrations and back, and between a field and its properties in the CRDs. */
export function definitionsOf(snapshot: Snapshot, file: SourceFile, offset: number): Location[] {
  return definitionsAt(indexOf(snapshot), file, offset);
}

/** All of a Kind's registrations, from any of them. */
export function registrationsOf(
  snapshot: Snapshot,
  file: SourceFile,
  offset: number,
  withDeclaration: boolean,
): Location[] {
  return registrationsAt(indexOf(snapshot), file, offset, withDeclaration);
}
