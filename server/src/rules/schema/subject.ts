import type { FileMarkers } from '../../api/markers.js';
import { type Schema } from '../../api/schema/index.js';
import { type MarkerSetting } from '../../api/schema/keywords.js';
import type { Project } from '../../go/project.js';
import type { Field, Node, TypeDeclaration } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** A type or a field that goes into a CRD, or the items of one that is a list. */
export interface Subject {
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
  readonly list?: Subject;
}
