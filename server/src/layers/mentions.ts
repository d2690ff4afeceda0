import type { KindType } from '../api/kind-types.js';
import type { GoPackage } from '../go/package.js';
import type { Project } from '../go/project.js';
import { typeNameIn, type Node } from '../syntax/go/ast.js';
import type { Span } from '../base/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { Kind, Remark } from './layer.js';
import { majority } from './votes.js';

export type Role = 'type' | 'list' | 'part' | 'constant' | 'list-constant' | 'constructor' | 'list-constructor';

interface Meaning {
  readonly kind: Kind;
  /** The Kind's own type, or its twin. */
  readonly type: KindType;
  readonly role: Role;
}

/** A Go name that belongs to a Kind. */
export interface Mention extends Meaning, Location {}

/** Tells which Kind a Go name belongs to, by the package it is imported from. */
export class Mentions {
  private readonly meanings = new Map<string, Map<GoPackage, Meaning>>();
  private readonly kindsByName: ReadonlyMap<string | undefined, Kind>;

  constructor(
    private readonly project: Project,
    kinds: readonly Kind[],
  ) {
    this.kindsByName = new Map([
      ...kinds.map((kind) => [(kind.twin ?? kind).name, kind] as const),
      ...kinds.map((kind) => [kind.name, kind] as const),
    ]);
    const types = kinds.flatMap((kind) =>
      (kind.twin ? [kind.type, kind.twin] : [kind.type]).map((type) => ({ kind, type })),
    );
    // Later forms win, so that a Kind named like another's List or Status is taken for itself.
    const forms: [Role, (type: KindType) => string[]][] = [
      ['part', ({ name }) => [`${name}Spec`, `${name}Status`]],
      ['list-constant', ({ name }) => [`Kind${name}List`]],
      ['list-constructor', ({ name }) => [`New${name}List`]],
      ['list', ({ name }) => [`${name}List`]],
      ['constant', ({ name }) => [`Kind${name}`]],
      ['constructor', ({ name }) => [`New${name}`]],
      ['type', ({ name }) => [name]],
    ];
    for (const [role, namesOf] of forms) {
      for (const { kind, type } of types) {
        for (const name of namesOf(type)) {
          const byPackage = this.meanings.get(name) ?? new Map<GoPackage, Meaning>();
          this.meanings.set(name, byPackage.set(type.package, { kind, type, role }));
        }
      }
    }
  }

  /** What a name, `*T`, `&T{}` or a `reflect` call on T refers to. */
  of(file: SourceFile, node: Node | undefined): Mention | undefined {
    const name = typeNameIn(node);
    const byPackage = name && this.meanings.get(name.name);
    const goPackage = byPackage && this.project.packageNamedBy(file, name);
    const meaning = goPackage && byPackage.get(goPackage);
    return meaning && { ...meaning, file, span: name };
  }

  /** The Kind that a constant names: by the constant's name, so that a wrong value misleads nothing else. */
  ofConstant(file: SourceFile, node: Node | undefined): Mention | undefined {
    if (!node) return undefined;
    const mention = this.of(file, node);
    if (mention) return mention.role === 'constant' ? mention : undefined;
    const value = this.project.stringOf(file, node)?.value;
    const kind = this.named(value);
    return (
      kind && {
        kind,
        type: kind.twin && kind.name !== value ? kind.twin : kind.type,
        role: 'constant',
        file,
        span: node,
      }
    );
  }

  named(name: string | undefined): Kind | undefined {
    return this.kindsByName.get(name);
  }

  /** The Kind whose name is the first group of a pattern. */
  spelledIn(name: string | undefined, pattern: RegExp): Kind | undefined {
    return this.named(pattern.exec(name ?? '')?.[1]);
  }

  within(file: SourceFile, span: Span): Mention[] {
    const mentions = file.go.find('name', span).flatMap((name) => this.of(file, name) ?? []);
    // The key of a struct literal is a field, even if it is spelled like a Kind.
    const elements = file.go.find('composite', span).flatMap((literal) => literal.elements);
    const keys = new Set<Span | undefined>(elements.map(({ key }) => key));
    return mentions.filter((mention) => !keys.has(mention.span));
  }
}

export function mostMentioned(mentions: readonly Mention[]): Kind | undefined {
  return majority(mentions.map((mention) => mention.kind));
}

/** The mentions of any Kind but the given one. */
export function slipsAmong(mentions: readonly (Mention | undefined)[], kind: Kind): Remark[] {
  return mentions.flatMap((mention) => (mention && mention.kind !== kind ? [slipAt(mention, mention.kind)] : []));
}

export function slipAt({ file, span }: Location, other: Kind): Remark {
  return { file, span, message: `uses ${file.text.slice(span.start, span.end)}, which belongs to ${other.name}` };
}

/** A slip where a type stands in for its List, or the other way round. */
export function roleSlips(mention: Mention | undefined, kind: Kind, role: Role): Remark[] {
  if (mention?.kind !== kind || mention.role === role) return [];
  const { file, span } = mention;
  return [
    {
      file,
      span,
      message: `uses ${file.text.slice(span.start, span.end)} where its ${role.replace('-', ' ')} is expected`,
    },
  ];
}
