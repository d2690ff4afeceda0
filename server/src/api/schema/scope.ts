import { markersIn, type FileMarkers } from '../markers.js';
import type { Schema } from './schema.js';
import { settingsOn, type MarkerSetting } from './keywords.js';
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

/** The scope of a declaration and, if it spells out a list, that of the items. */
export function scopesOf(project: Project, file: SourceFile, node: TypeDeclaration | Field, schema: Schema): Scope[] {
  // Whether the markers of such an alias are ever applied depends on how controller-gen was compiled.
  if ('alias' in node && node.alias && schema.base) return [];
  const settings = settingsOn(file, node);
  const [own, ofItems] = [settings.filter(({ onItems }) => !onItems), settings.filter(({ onItems }) => onItems)];
  const [markers, field, goType] = [markersIn(file), 'embedded' in node ? node : undefined, withoutPointers(node.type)];
  const whole: Scope = { project, file, markers, node, field, name: node.name.name, goType, schema, settings: own };
  if ((goType.kind !== 'slice' && goType.kind !== 'array') || !schema.items)
    return [{ ...whole, settings: [...own, ...ofItems] }];
  const name = `each item of ${whole.name}`;
  const goItem = withoutPointers(goType.element);
  return [whole, { ...whole, name, goType: goItem, schema: schema.items, settings: ofItems, list: whole }];
}

function withoutPointers(node: Node): Node {
  return node.kind === 'pointer' ? withoutPointers(node.element) : node;
}
