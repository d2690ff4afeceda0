// The unit of the conventions: one serialised field of an API struct.
import { markersIn, type Marker } from '../../api/markers.js';
import { schemasOf, type Schema } from '../../api/schema/index.js';
import { jsonTagOf, type JsonTag } from '../../api/schema/presence.js';
import { withDependencies } from '../../api/with-dependencies.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import type { Type } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { Field } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding, Rule } from '../rule.js';
import { forEachApiStruct, isExported, SERIALISED, type ApiStruct } from '../tags/api-structs.js';
import { isInBase } from './base-fields.js';

export interface ApiField {
  /** With the other modules that are on disk. */
  readonly project: Project;
  readonly file: SourceFile;
  readonly field: Field;
  /** All the fields of its struct. */
  readonly siblings: readonly Field[];
  /** The Go name. */
  readonly name: string;
  readonly tag: JsonTag;
  readonly markers: readonly Marker[];
  readonly type: Type;
  readonly schema: Schema;
}

export type Presence = 'optional' | 'required';

/** It is on the field's name, unless it has a span. */
export type Breach = Pick<Finding, 'message' | 'fix' | 'findFix'> & Partial<Pick<Finding, 'span'>>;

const PRESENCE = /^(?:k8s:|kubebuilder:validation:)?(optional|required)$/i;

export function presenceStatedBy({ definition }: Marker): Presence | undefined {
  return PRESENCE.exec(definition?.name ?? '')?.[1]?.toLowerCase() as Presence | undefined;
}

export function markersOn(file: SourceFile, field: Field): readonly Marker[] {
  return markersIn(file).on(field, 'controllerGen');
}

/** What the markers say, if they agree. */
export function statedPresence(markers: readonly Marker[]): Presence | undefined {
  const [first, ...others] = markers.flatMap((marker) => presenceStatedBy(marker) ?? []);
  return others.every((each) => each === first) ? first : undefined;
}

/** The shape of a List is fixed, and `list-shape` checks it. */
function isList({ fields }: ApiStruct): boolean {
  return ['TypeMeta', 'ListMeta', 'Items'].every((name) => fields.some((field) => field.name.name === name));
}

const apiFieldsIn = memoizeWeakly((workspace: Project) =>
  memoizeWeakly((struct: ApiStruct): ApiField[] => {
    const { file, fields } = struct;
    if (isList(struct) || file.go.unclosed) return [];
    const project = withDependencies(workspace, file);
    return fields.flatMap((field) => {
      const tag = jsonTagOf(field);
      if (!tag || tag.inline || !isExported(field) || isInBase(workspace, file, field)) return [];
      const type = new Types(project, 'generator').resolve(file, field.type);
      const schema = schemasOf(project).ofField({ file, field });
      const markers = markersOn(file, field);
      return { project, file, field, siblings: fields, name: field.name.name, tag, markers, type, schema };
    });
  }),
);

export function convention(
  code: string,
  summary: string,
  check: (field: ApiField) => Breach | Breach[] | undefined,
): Rule {
  return {
    code,
    summary,
    preset: 'conventions',
    needs: { ...SERIALISED, isOtherwiseFalse: true },
    check: forEachApiStruct((struct, { project }) =>
      apiFieldsIn(project)(struct).flatMap((each) =>
        [check(each) ?? []]
          .flat()
          .map((breach): Finding => ({ file: each.file, span: each.field.name, severity: 'warning', ...breach })),
      ),
    ),
  };
}
