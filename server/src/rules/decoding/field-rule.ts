import { jsonTagOf, placesOf, schemasOf, type Place, type Schema } from '../../api/schema/index.js';
import type { KindType } from '../../api/kind-types.js';
import { isUnservedVersion } from '../../api/type-markers.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import { hasCrdMarkers } from '../../layers/common/type-evidence.js';
import type { Index } from '../../layers/index.js';
import { usageIn } from '../../layers/usage.js';
import type { Field, Node } from '../../syntax/go/ast.js';
import { isTestData } from '../../workspace/requested.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { IN_CRD } from '../needs.js';
import type { Finding, Rule } from '../rule.js';
import { forEachApiStruct, type ApiStruct } from '../tags/api-structs.js';

export interface ApiField {
  readonly project: Project;
  readonly file: SourceFile;
  readonly field: Field;
  readonly name: string;
  readonly schema: Schema;
  /** Where Kinds use it. It is worked out on each call. */
  readonly places: () => readonly Place[];
}

type FieldFinding = Pick<Finding, 'severity' | 'message' | 'fix' | 'slip'>;

/** A rule on the fields of CRDs. `isCandidate` looks only at syntax, so that few schemas are derived. */
export function fieldRule(
  code: string,
  summary: string,
  isCandidate: (field: Field) => boolean,
  check: (field: ApiField) => FieldFinding | undefined,
): Rule {
  return {
    code,
    summary,
    check: forEachApiStruct((struct, index) =>
      judgedFields(struct, index, isCandidate, check).map(([{ file, field }, found]) => ({
        file,
        span: field.name,
        ...found,
      })),
    ),
  };
}

/** The fields of a struct that are in a CRD, and that `judge` has something to say of. */
export function judgedFields<Verdict>(
  { file, fields }: ApiStruct,
  index: Index,
  isCandidate: (field: Field) => boolean,
  judge: (field: ApiField) => Verdict | undefined,
): [ApiField, Verdict][] {
  const { project } = index;
  return fields
    .filter((field) => isCandidate(field) && jsonTagOf(field))
    .flatMap((field): [ApiField, Verdict][] => {
      const schema = schemasOf(project).ofField({ file, field });
      const places = (): readonly Place[] => placesOf(project, file, field);
      const api = { project, file, field, name: field.name.name, schema, places };
      const verdict = judge(api);
      return verdict && !isTestData(file.path) && places().some(({ kind }) => hasCrd(index, kind))
        ? [[api, verdict]]
        : [];
    });
}

/** One package may hold Kinds with a CRD and Kinds that are stored in another way. Where CRDs are committed, those tell. */
function hasCrd(index: Index, kind: KindType): boolean {
  const committed = kindsWithCrdFile(index);
  const isMeant = committed.size === 0 || committed.has(kind.name) || hasCrdMarkers(kind);
  return isMeant && !isUnservedVersion(kind) && usageIn(index.project).ofType(kind, IN_CRD.uses) === 'used';
}

const kindsWithCrdFile = memoizeWeakly(
  ({ registries }: Index) =>
    new Set(
      registries.flatMap((registry) => {
        const layers = registry.layers.filter(({ id }) => /^crd(?:-v\d)?$/.test(id));
        return registry.kinds
          .filter((kind) => layers.some((layer) => registry.sites(layer, kind).length > 0))
          .map(({ name }) => name);
      }),
    ),
);

/** The name of the type behind pointers, lists and maps. */
export function innermostName(node: Node): string {
  return 'element' in node ? innermostName(node.element) : node.kind === 'name' ? node.name : '';
}

/** The schema of that type. */
export function innermostSchema(schema: Schema, node: Node): Schema {
  if (!('element' in node)) return schema;
  const inner = node.kind === 'pointer' ? schema : node.kind === 'map' ? schema.values : schema.items;
  return inner ? innermostSchema(inner, node.element) : schema;
}

/** A status is written by Go code, which can only send what its types hold. */
export function isWrittenByUsers(places: readonly Place[]): boolean {
  return places.some(({ path }) => !/^\.status\b/.test(path));
}
