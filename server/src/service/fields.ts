import { crdCounterpartsAt } from '../features/crds.js';
import { fieldLayersOf } from '../features/fields.js';
import { kindAt } from '../features/kind-at.js';
import type { Span } from '../base/span.js';
import { fieldAt, fieldDeclaredAt, labelOf, type KindField } from '../layers/fields/index.js';
import type { Steps } from '../base/steps.js';
import { planFieldRename, type FieldRenameRequest } from '../refactor/rename-field/index.js';
import { fieldCalled, isFieldPath } from '../refactor/rename-field/lookup.js';
import { fieldSummaryOf } from '../refactor/rename-field/summary.js';
import { ExpressionTypes } from '../go/expression-types.js';
import type { Project } from '../go/project.js';
import { memberAt } from '../refactor/rename-field/uses.js';
import { isCode } from '../refactor/rename/regions.js';
import type { Refactoring } from './refactoring.js';
import { wordAround } from '../syntax/go/words.js';
import { indexOf } from '../layers/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

export interface FieldInfo {
  /** Such as `BeaconSpec.Address`. */
  readonly label: string;
  readonly name: string;
  readonly declaration: Location;
  layers(): {
    readonly id: string;
    readonly title: string;
    readonly isGenerated: boolean;
    readonly sites: readonly Location[];
  }[];
}

function fieldInfoOf(field: KindField): FieldInfo {
  return {
    label: labelOf(field),
    name: field.name,
    declaration: { file: field.file, span: field.field.name },
    layers: () =>
      fieldLayersOf(field).map(({ layer: { id, title, isGenerated = false }, sites }) => ({
        id,
        title,
        isGenerated,
        sites,
      })),
  };
}

/** The field that has a site or a use at the offset, and its name there. The name of a Kind is never a field's. */
export function fieldAtOffset(
  snapshot: Snapshot,
  file: SourceFile,
  offset: number,
): { field: FieldInfo; span: Span } | undefined {
  const index = indexOf(snapshot);
  if (kindAt(index, file, offset)) return undefined;
  const hit = fieldAt(index, file, offset);
  if (hit) return { field: fieldInfoOf(hit.field), span: hit.span };
  const span = wordAround(file.text, { start: offset, end: offset });
  const word = file.text.slice(span.start, span.end);
  const declared = word ? declarationBehind(index.project, { file, span }) : undefined;
  const field = declared && fieldDeclaredAt(index, declared.file, declared.span.start);
  return field && [field.name, field.jsonName].includes(word) ? { field: fieldInfoOf(field), span } : undefined;
}

/** That of a property in a CRD, or of a use in Go. */
function declarationBehind(project: Project, at: Location): Location | undefined {
  if (at.file.isYaml) return crdCounterpartsAt(project, at.file, at.span.start)[0];
  const member = isCode(at.file, at.span.start) ? memberAt(project, new ExpressionTypes(project), at) : undefined;
  return member?.kind === 'field' ? { file: member.file, span: member.declaration.name } : undefined;
}

export { isFieldPath };

/** Takes `Type.Field`. */
export function fieldNamed(snapshot: Snapshot, path: string): FieldInfo {
  return fieldInfoOf(fieldCalled(indexOf(snapshot), path));
}

export function* renameField(
  { label, declaration: { file, span } }: FieldInfo,
  request: Omit<FieldRenameRequest, 'field'>,
): Steps<Refactoring> {
  const field = fieldDeclaredAt(indexOf(request.workspace.snapshot), file, span.start) as KindField;
  const rename = yield* planFieldRename({ ...request, field });
  // Finding the lines of every large manifest would be one long step otherwise.
  for (const each of rename.leftovers) yield each.file.lines.lineCount;
  const title = `Rename ${label} to ${rename.to.name}`;
  return { title, changes: rename.plan, files: rename.files, summary: fieldSummaryOf(rename) };
}
