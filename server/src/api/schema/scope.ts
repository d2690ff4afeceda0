import type { FileMarkers } from '../markers.js';
import type { Schema } from './schema.js';
import type { MarkerSetting } from './keywords.js';
import type { Project } from '../../go/project.js';
import type { Field, Node, TypeDeclaration } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** A type or a field that goes into a CRD, or the items of one that is a list. */
export interface Scope {
  readonly project: Project;
  readonly file: SourceFile;
  readonly markers: FileMarkers;
  readonly node: TypeDeclaration | Field;
  /** Absent for a type. */
  readonly field: Field | undefined;
  /** What a message calls it. */
  readonly name: string;
  readonly goType: Node;
  readonly schema: Schema;
  /** What its own markers set, in the order in which they are applied. */
  readonly settings: readonly MarkerSetting[];
  /** For items, the list. */
  readonly list?: Scope;
}
