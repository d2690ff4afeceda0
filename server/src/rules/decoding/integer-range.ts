import type { Schema } from '../../api/schema/index.js';
import { isInDependency } from '../../api/dependencies.js';
import { groupBy } from '../../base/group-by.js';
import { nameLocation, type DeclaredType } from '../../go/package.js';
import type { Index } from '../../layers/index.js';
import type { Field } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding, Rule } from '../rule.js';
import { apiStructsOf, type ApiStruct } from '../tags/api-structs.js';
import { unit } from '../units.js';
import { innermostName, innermostSchema, judgedFields, type ApiField } from './field-rule.js';
import { BREAKS_LISTS, isUnguarded, V, whereToAdd } from './undecodable.js';

const MAX_INT32 = 2 ** 31 - 1;

const RANGES: Record<string, readonly [number, number]> = {
  int8: [-128, 127],
  int16: [-32768, 32767],
  uint8: [0, 255],
  uint16: [0, 65535],
  uint32: [0, 2 ** 32 - 1],
  uint: [0, Infinity],
  uint64: [0, Infinity],
};

/** Such values use the top bit as a matter of course. */
const FULL_RANGE = /Mask|Mark(?![a-z])|ASN|ASNumber/;

interface Misfit extends Pick<Finding, 'severity' | 'message' | 'slip'> {
  /** The named type that needs the markers, if the field does not. */
  readonly type: DeclaredType | undefined;
}

function mayMisfit({ type }: Field): boolean {
  return !/^(?:string|bool|int|int32|int64|byte|float\d+|)$/.test(innermostName(type));
}

function misfitOf(api: ApiField): Misfit | undefined {
  const { name, field } = api;
  const schema = innermostSchema(api.schema, field.type);
  if (schema.type !== 'integer' || schema.get('enum') || schema.get('x-kubernetes-int-or-string')) return undefined;
  const goType = innermostName(schema.namedTypes.at(-1)?.declaration.type ?? field.type);
  const [least, most] = RANGES[goType] ?? [];
  if (goType === 'uint8' && field.type.kind === 'slice') return undefined;
  if (least === undefined || most === undefined) return undefined;
  const [minimum = -Infinity, maximum] = [schema.get('minimum'), schema.get('maximum')];
  const type = ownTypeOf(schema);
  const [subject, add] = type ? [type.declaration.name.name, 'Add'] : [name, whereToAdd(api, schema)];
  const isInt32 = schema.get('format') === 'int32';
  const usesTopBit =
    maximum === undefined ? FULL_RANGE.test(`${name} ${innermostName(field.type)}`) : maximum > MAX_INT32;
  if (isInt32 && goType === 'uint32' && usesTopBit)
    return {
      type,
      severity: 'warning',
      slip: 'format',
      message: `controller-gen gives a uint32 the format int32, so from Kubernetes 1.36 the API server refuses values of ${subject} above ${MAX_INT32}. ${add} ${V}Format=int64, with a minimum of 0 and a maximum of ${most} or less.`,
    };
  const lacking = [
    ...(minimum < least ? [`${V}Minimum=${least}`] : []),
    ...((maximum ?? (isInt32 ? MAX_INT32 : Infinity)) > most ? [`${V}Maximum=${most}`] : []),
  ];
  if (lacking.length === 0 || !isUnguarded(api, schema)) return undefined;
  // It takes a value that no one means to write, so few projects guard against it.
  return {
    type,
    severity: 'info',
    slip: 'bounds',
    message: `The API server accepts ${minimum < least ? least - 1 : most + 1} in ${subject}, which Go's ${goType} cannot hold. ${BREAKS_LISTS} ${add} ${lacking.join(' and ')}.`,
  };
}

function ownTypeOf({ namedTypes }: Schema): DeclaredType | undefined {
  const type = namedTypes.at(-1);
  return type && !isInDependency(type.file) && !type.file.isGenerated ? type : undefined;
}

/** A named type is reported once, however many fields have it. */
function findingsAmong(structs: readonly ApiStruct[], index: Index): Finding[] {
  const judged = structs.flatMap((struct) => judgedFields(struct, index, mayMisfit, misfitOf));
  return [...groupBy(judged, ([{ field }, { type }]) => type?.declaration ?? field).values()].map((uses) => {
    const [{ file, field }, { type, ...misfit }] = uses.find(([, { severity }]) => severity === 'warning') ?? uses[0];
    if (!type) return { file, span: field.name, ...misfit };
    const related = uses.map(([use]) => ({ file: use.file, span: use.field.name, message: 'A field of this type.' }));
    return { ...nameLocation(type), ...misfit, slip: undefined, related };
  });
}

/** The fields that have a type may be anywhere. */
function structsReportingIn({ project }: Index, file: SourceFile): readonly ApiStruct[] {
  const declaresInteger =
    file.isGo && /^(?:type)?\s+\w+\s+(?:= )?(?:uint\d*|int8|int16)\s*(?:\/\/.*)?$/m.test(file.text);
  return apiStructsOf(project).filter((struct) => declaresInteger || struct.file === file);
}

const forAllAtOnce = unit(
  ({ project }) => [apiStructsOf(project)],
  (index, file) => [structsReportingIn(index, file)],
);

export const integerRange: Rule = {
  code: 'integer-range',
  summary: 'The schema of an integer admits values that its Go type cannot hold, or refuses values that it can.',
  check: forAllAtOnce(findingsAmong),
};
