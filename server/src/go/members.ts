import {
  dereferenced,
  MAX_CHAIN,
  partOf,
  unalias,
  underlying,
  type Method,
  type StructField,
  type Type,
  type UnknownType,
} from './resolved.js';

export type Member = StructField | Method;

/** A type whose members can be selected on another, because that one is it or embeds it. */
interface Source {
  readonly type: Type;
  /** A pointer lies on the way to it, so its pointer methods are in the method set too. */
  readonly indirect: boolean;
  /** It is embedded along several routes of one length, so none of its members is promoted. */
  readonly repeated: boolean;
}

/**
 * What `x.name` selects on a variable of the type: the one field or method at the shallowest depth of embedding.
 * Where none is found, it is unknown if some part of the type is out of sight, and otherwise undefined.
 */
export function memberOf(type: Type, name: string): Member | UnknownType | undefined {
  let unknown: UnknownType | undefined;
  for (const level of levelsOf(type)) {
    const found = level.flatMap((source) => membersIn(source.type, name).map((member) => ({ member, source })));
    if (found[0]) return found.length > 1 || found[0].source.repeated ? undefined : found[0].member;
    for (const part of level.flatMap((source) => unknownsIn(source.type)))
      if (unknown?.external !== false) unknown = partOf(part);
  }
  const actual = underlying(type);
  if (actual.kind !== 'pointer' || unalias(type).kind !== 'named' || underlying(actual.element).kind === 'pointer')
    return unknown;
  // A defined pointer type has the fields of what it points to, but no methods.
  const member = memberOf(actual, name);
  return member?.kind === 'method' ? undefined : member;
}

/** With promoted methods. That of `T` lacks the methods that need a `*T`. `unknown` are the parts that may add more. */
export function methodSetOf(type: Type): { methods: Method[]; unknown: UnknownType[] } {
  const sources = [...levelsOf(type)].flat();
  const methods = sources.flatMap((source) =>
    membersIn(source.type).filter((member): member is Method => {
      if (member.kind !== 'method' || (member.pointerReceiver && !source.indirect)) return false;
      const selected = memberOf(type, member.name);
      return selected?.kind === 'method' && selected.declaration === member.declaration;
    }),
  );
  return { methods, unknown: sources.flatMap((source) => unknownsIn(source.type)) };
}

/** The type itself, then those that it embeds, then those that they embed. */
function* levelsOf(type: Type): Generator<Source[]> {
  const sourceOf = (each: Type, outer?: Source): Source => ({
    type: dereferenced(each),
    indirect: !!outer?.indirect || unalias(each).kind === 'pointer',
    repeated: !!outer?.repeated,
  });
  const seen = new Set<object>();
  let level = [sourceOf(type)];
  for (let depth = 0; level.length > 0 && depth < MAX_CHAIN; depth++) {
    yield level;
    for (const source of level) seen.add(identityOf(source.type));
    const next = new Map<object, Source>();
    for (const outer of level) {
      const actual = underlying(outer.type);
      for (const field of actual.kind === 'struct' ? actual.fields.filter(({ embedded }) => embedded) : []) {
        const source = sourceOf(field.type, outer);
        const identity = identityOf(source.type);
        if (!seen.has(identity)) next.set(identity, next.has(identity) ? { ...source, repeated: true } : source);
      }
    }
    level = [...next.values()];
  }
}

function identityOf(type: Type): object {
  return type.kind === 'named' ? type.declaration : type;
}

/** Without promoted ones. */
function membersIn(type: Type, name?: string): Member[] {
  const actual = underlying(type);
  const declared: readonly Member[] =
    actual.kind === 'struct'
      ? actual.fields
      : interfacePartsOf(actual).flatMap((part) => (part.kind === 'interface' ? part.methods : []));
  const members = declared.filter((member) => name === undefined || member.name === name);
  if (type.kind === 'named' && (name === undefined || members.length === 0)) members.push(...type.methods(name));
  // Embedded interfaces may overlap, and each platform may have its own version of a method.
  return members.filter((member, index) => members.findIndex((each) => each.name === member.name) === index);
}

function unknownsIn(type: Type): UnknownType[] {
  return interfacePartsOf(underlying(type)).filter((part) => part.kind === 'unknown');
}

/** The type and, for an interface or a type parameter, every interface that it takes methods from. */
function interfacePartsOf(type: Type): Type[] {
  const parts = [type];
  const seen = new Set<object>();
  for (const part of parts) {
    const embeds = part.kind === 'interface' ? part.embeds : part.kind === 'parameter' ? [part.constraint] : [];
    for (const embed of embeds) {
      if (seen.size < MAX_CHAIN && !seen.has(identityOf(embed))) parts.push(underlying(embed));
      seen.add(identityOf(embed));
    }
  }
  return parts;
}
