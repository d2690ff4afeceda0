// What would not compile, or would silently mean something else, after the rename.
import { placesOf } from '../../api/schema/index.js';
import { memoize } from '../../base/memoize.js';
import { contains } from '../../base/span.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import { PlanRefusal } from '../../edit/refusal.js';
import type { ExpressionTypes } from '../../go/expression-types.js';
import { memberOf } from '../../go/members.js';
import { dereferenced, underlying, type StructType, type Type } from '../../go/resolved.js';
import { itemOf, labelOf, type KindField } from '../../layers/fields/kind-field.js';
import type { Struct } from '../../syntax/go/ast.js';
import type { Section } from '../../syntax/go/file.js';
import { placeAt } from '../../workspace/place.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { nodesAround } from '../rename/members.js';
import { codeWords } from '../rename/regions.js';
import type { FieldNames } from './names.js';
import type { RenamedMember } from './uses.js';

interface Holder {
  readonly type: Type;
  /** Undefined for a struct that has none. */
  readonly name: string | undefined;
  readonly struct: Struct;
}

/** The struct that has a field with its name at this place. */
function holderOf(types: ExpressionTypes, { file, span }: Location): Holder | undefined {
  const section = file.go.sectionAt(span.start);
  const struct = (section ? file.go.find('struct', section) : []).find(({ fields }) =>
    fields.some(({ name }) => name.end === span.end),
  );
  const declaration = section?.parsed.declarations.find((each) => each.kind === 'type' && each.type === struct);
  if (declaration?.kind !== 'type') return struct && { type: types.resolve(file, struct), name: undefined, struct };
  return struct && { type: types.named({ file, declaration }), name: declaration.name.name, struct };
}

/** Go's JSON decoder ignores case. */
export function refuseTakenJsonName(field: KindField, { jsonName }: FieldNames): void {
  if (jsonName === undefined || jsonName === field.jsonName) return;
  for (const { file, field: node } of field.all) {
    for (const { kind, parent } of placesOf(field.index.project, file, node)) {
      const other = [...(parent?.schema.properties?.values() ?? [])].find(
        ({ name, declared }) => name.toLowerCase() === jsonName.toLowerCase() && !field.has(declared?.field),
      );
      if (other)
        throw new PlanRefusal(
          `${labelOf(field)} cannot have the JSON name ${jsonName}: ${kind.name} has ${parent?.path}.${other.name} already.`,
        );
    }
  }
}

/** The struct must not have the new name, and nor must any that embeds it: one of the two would hide the other. */
export function* refuseTakenGoName(types: ExpressionTypes, member: RenamedMember, files: readonly SourceFile[]): Steps {
  const { file, name, newName } = member;
  const own = holderOf(types, { file, span: name });
  const holders = own ? [own] : [];
  for (const { type, name: typeName, struct } of holders) {
    const similar = struct.fields.find(
      (each) => each.name !== name && each.name.name.toLowerCase() === newName.toLowerCase(),
    );
    const other = memberOf(type, newName);
    const place =
      other && other.kind !== 'unknown'
        ? { file: other.file, span: other.declaration.name }
        : struct === own?.struct && similar && { file, span: similar.name };
    if (place)
      throw new PlanRefusal(
        `${name.name} cannot become ${newName}: ${typeName ?? 'its struct'} has that name already, at ${placeAt(place)}.`,
      );
    if (typeName === undefined) continue;
    const embedding = new RegExp(
      String.raw`(?<=(?:^|[{;])[ \t]*\*?(?:\w+\.)?)${typeName}(?=[ \t]*(?:$|[\x60";}\r]|/[/*]))`,
      'gm',
    );
    const mayEmbed = new RegExp(String.raw`${typeName}[ \t]*(?:$|[\x60";}\r]|/[/*])`, 'm');
    const outers = yield* flatMapInSteps(files, (each) =>
      each.isGo && each.includes(typeName) && each.mayMatch(mayEmbed) && each.mayMatch(embedding)
        ? codeWords(each, embedding).flatMap((span) => holderOf(types, { file: each, span }) ?? [])
        : [],
    );
    for (const outer of outers) {
      const embeds = (underlying(outer.type) as StructType).fields.some(
        (each) => each.embedded && (itemOf(each.type) as StructType).declaration === struct,
      );
      if (embeds && !holders.some((each) => each.struct === outer.struct)) holders.push(outer);
    }
  }
}

/** Go converts one struct to another only while their fields have the same names. */
export function* refuseConversions(
  types: ExpressionTypes,
  members: readonly RenamedMember[],
  namesakes: readonly Location[],
  files: readonly SourceFile[],
): Steps {
  const shapeOf = ({ fields }: Struct): string => fields.map(({ name }) => name.name).join();
  const ours = members.flatMap(({ file, name }) => holderOf(types, { file, span: name }) ?? []);
  const isOurs = (struct: Struct): boolean => ours.some((each) => each.struct === struct);
  const mayBeAlike = memoize((section: Section | undefined): boolean => {
    const words = new Set(section?.keyword === 'type' ? section.text.match(/[\p{L}\p{N}_]+/gu) : []);
    return ours.some(({ struct }) => struct.fields.every(({ name }) => words.has(name.name)));
  });
  const alike = yield* flatMapInSteps(namesakes, (at) => {
    const holder = mayBeAlike(at.file.go.sectionAt(at.span.start)) ? holderOf(types, at) : undefined;
    const isAlike =
      holder && !isOurs(holder.struct) && ours.some(({ struct }) => shapeOf(struct) === shapeOf(holder.struct));
    return isAlike ? holder : [];
  });
  if (alike.length === 0) return;
  const names = [...new Set([...ours, ...alike].flatMap(({ name }) => name ?? []))];
  const pattern = new RegExp(String.raw`\b(?:${names.join('|')})(?=\)?\()`, 'g');
  for (const file of files) {
    const mayConvert = file.isGo && names.some((name) => file.includes(name)) && file.mayMatch(pattern);
    for (const span of mayConvert ? codeWords(file, pattern) : []) {
      const call = nodesAround({ file, span }).findLast((node) => node.kind === 'call' && contains(node.callee, span));
      if (call?.kind !== 'call' || call.args.length !== 1) continue;
      const structs = [call.callee, call.args[0]].flatMap((node) => {
        const actual = underlying(dereferenced(types.typeOf(file, node)));
        return actual.kind === 'struct' ? actual.declaration : [];
      });
      const other = alike.find(({ struct }) => structs.includes(struct));
      if (other && structs.some(isOurs))
        throw new PlanRefusal(
          `${placeAt({ file, span })} converts between the field's struct and ${other.name ?? 'another'}, which needs both to have the same names. Copy the fields one by one there first.`,
        );
    }
    yield;
  }
}
