import { memoizeWeakly } from '../../base/memoize.js';
import { dependOn } from '../../base/trace.js';
import { VOLATILE } from '../../workspace/reads.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { withDependencies } from '../with-dependencies.js';
import type { DeclaredType } from '../../go/package.js';
import { projectOf, type Project } from '../../go/project.js';
import { Deriver } from './derive.js';
import type { DeclaredField, Schema } from './schema.js';

/** The schemas of a snapshot's types and fields. Each is derived with the dependencies of its module that are on disk. */
export class Schemas {
  constructor(private readonly project: Project) {}

  ofType(type: DeclaredType): Schema {
    return this.deriverFor(type.file).ofType(type);
  }

  /** With the field's markers. A field with no `json` tag has one too, though it is in no struct's schema. */
  ofField(field: DeclaredField): Schema {
    return this.deriverFor(field.file).ofField(field);
  }

  /** Whether the type writes its own JSON, so that its Go values say nothing of what is stored. */
  marshalsItself(type: DeclaredType): boolean {
    return this.deriverFor(type.file).marshalsItself(type);
  }

  private deriverFor(file: SourceFile): Deriver {
    return deriverOf(withDependencies(this.project, file));
  }
}

/** It reads dependencies only if the project does. */
export const deriverOf = memoizeWeakly((project: Project) => {
  // A schema reads the types as it is explored, and keeps no record of it.
  dependOn(VOLATILE);
  return new Deriver(project);
});

export function schemasOf({ snapshot }: Project): Schemas {
  return new Schemas(projectOf(snapshot));
}
