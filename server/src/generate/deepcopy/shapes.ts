import { isInDependency } from '../../api/dependencies.js';
import { withDependencies } from '../../api/with-dependencies.js';
import { lazy } from '../../base/memoize.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { MAX_CHAIN, UNKNOWN, type Method, type NamedType, type Type, type UnknownType } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { qualified } from '../go/qualifiers.js';
import { dialectOf, type Dialect } from './dialect.js';
import { askIfFlat, foreignShape, isKnownFlat, isWellKnown } from './foreign.js';
import type { Shape } from './shape.js';
import { Unsupported, type Ask } from './variants.js';

export const KEEPS_ALIASES = 'aliases are written by name';

export const LOOKS_INTO_ALIASES = 'a field or map value whose type is an alias can be assigned';

const idOf = ({ importPath, name }: UnknownType): string => `${importPath ?? ''}.${name}`;

/** A generator's earlier output is hidden by a build constraint, or else deleted before it runs. */
export function handWritten(type: NamedType, method: string): Method[] {
  return type.methods(method).filter(({ file }) => isInDependency(file) || !dialectOf(file));
}

/** The shapes of types, as the generator sees them from one package. */
export class Shapes {
  /** Those of the workspace whose types were read. */
  readonly directories = new Set<string>();
  private readonly flatness = new Map<object, readonly string[] | false>();
  private readonly owned = new Map<object, Shape['own']>();

  constructor(
    private readonly project: Project,
    private readonly home: SourceFile,
    private readonly dialect: Dialect,
  ) {}

  named(type: DeclaredType): NamedType {
    return new Types(this.project, 'generator').named(type);
  }

  of(type: Type, ask: Ask): Shape {
    const [first, actual] = [this.followed(type, true), this.followed(type, false)];
    const name = (): string => this.nameOf(type, ask);
    const isAlias = this.isAlias(type);
    const own = first.kind === 'named' ? this.ownOf(first) : undefined;
    if (actual.kind === 'unknown') {
      if (!actual.external) throw new Unsupported(`the type ${actual.name ?? 'of a field'} is not found`);
      const shape = foreignShape(idOf(actual), '', ask);
      return { ...shape, name, isAlias, own: first.kind === 'unknown' ? shape.own : own };
    }
    return {
      kind: actual.kind as Shape['kind'],
      own,
      isAlias,
      method: first.kind === 'named' ? `DeepCopy${first.name}` : undefined,
      name,
      literal: () => this.nameOf(actual, ask),
      isFlat: () => {
        const unknown = this.unknownIn(type, 0);
        return (
          unknown &&
          unknown.every((id) => (id === LOOKS_INTO_ALIASES ? ask(id, ['yes', 'no']) === 'yes' : askIfFlat(id, ask)))
        );
      },
      element: 'element' in actual ? () => this.of(actual.element, ask) : undefined,
    };
  }

  /** The underlying type, with its fields even if it is well known. */
  definitionOf(type: Type): Type {
    return this.followed(this.read(this.followed(type, false), true), false);
  }

  /** Along aliases, or along all names. */
  private followed(type: Type, aliasesOnly: boolean): Type {
    for (let steps = 0; steps < MAX_CHAIN; steps++) {
      type = this.read(type);
      if (type.kind !== 'named') return type;
      if (!isInDependency(type.file)) this.directories.add(type.file.directory);
      if (aliasesOnly && !type.declaration.alias) return type;
      type = type.definition;
    }
    return UNKNOWN;
  }

  private readonly build = lazy(() => withDependencies(this.project, this.home));

  /** Another module is read only for a type that is not well known, unless `always`. */
  private read(type: Type, always = false): Type {
    if (type.kind !== 'unknown' || !type.external || (isWellKnown(idOf(type)) && !always)) return type;
    const build = this.build();
    const declared = build.packageAt(type.importPath ?? '', this.home)?.type(type.name ?? '');
    return declared ? new Types(build, 'generator').named(declared, type.typeArguments, type.importPath) : type;
  }

  private ownOf(type: NamedType): Shape['own'] {
    if (!this.owned.has(type.declaration)) {
      const [copy] = handWritten(type, 'DeepCopy');
      const { kind } = this.followed(type, false);
      const byKind = kind === 'map' || kind === 'slice' ? 'value' : 'pointer';
      const byResult = copy && (copy.type.results[0]?.kind === 'pointer' ? 'pointer' : 'value');
      this.owned.set(type.declaration, byResult ?? (handWritten(type, 'DeepCopyInto').length > 0 ? byKind : undefined));
    }
    return this.owned.get(type.declaration);
  }

  /** False if an assignment does not copy the type; otherwise the unknown types and questions on which that depends. */
  private unknownIn(type: Type, depth: number): readonly string[] | false {
    if (depth > MAX_CHAIN) throw new Unsupported('a struct holds itself');
    const key = type.kind === 'named' && type.typeArguments.length === 0 ? type.declaration : type;
    const known = this.flatness.get(key);
    if (known !== undefined) return known;
    const actual = this.followed(type, false);
    let found: string[] | false = actual.kind === 'basic' || actual.kind === 'struct' ? [] : false;
    if (actual.kind === 'unknown') {
      if (!actual.external) throw new Unsupported(`the type ${actual.name ?? 'of a field'} is not found`);
      const isFlat = isKnownFlat(idOf(actual));
      found = isFlat === undefined ? [idOf(actual)] : isFlat && [];
    }
    for (const field of actual.kind === 'struct' ? actual.fields : []) {
      const inner: readonly string[] | false = found && this.unknownIn(field.type, depth + 1);
      const open = this.dialect === 'controller-gen' && this.isAlias(field.type) ? [LOOKS_INTO_ALIASES] : [];
      found = found && inner && [...new Set([...found, ...open, ...inner])];
      if (!found) break;
    }
    this.flatness.set(key, found);
    return found;
  }

  private isAlias(type: Type): boolean {
    const read = this.read(type);
    return read.kind === 'named' && read.declaration.alias;
  }

  private nameOf(written: Type, ask: Ask): string {
    let type = this.followed(written, true);
    if (this.dialect === 'controller-gen' && this.isAlias(written) && ask(KEEPS_ALIASES, ['yes', 'no']) === 'yes')
      type = written;
    switch (type.kind) {
      case 'basic':
        return this.dialect === 'controller-gen' ? type.name : gengoName(type.name, ask);
      case 'named':
      case 'unknown': {
        const given = (type.typeArguments ?? []).map((each) => this.nameOf(each, ask));
        if (given.length > (this.dialect === 'controller-gen' ? 1 : 0))
          throw new Unsupported(`${type.name} is generic`);
        const name = given.length > 0 ? `${type.name}[${given.join()}]` : (type.name ?? '');
        if (type.kind === 'named' && type.file.directory === this.home.directory) return name;
        if (!type.importPath || !type.name) throw new Unsupported(`the package of ${type.name} is not known`);
        return qualified(type.importPath, name);
      }
      case 'pointer':
        return `*${this.nameOf(type.element, ask)}`;
      case 'slice':
        return `[]${this.nameOf(type.element, ask)}`;
      case 'map':
        return `map[${this.nameOf(type.key, ask)}]${this.nameOf(type.element, ask)}`;
      default:
        if (type.kind === 'struct' && type.fields.length === 0) return 'struct{}';
        throw new Unsupported(`it holds an unnamed ${type.kind} type`);
    }
  }
}

/** deepcopy-gen has its own names for some basic types, and they depend on its release. */
function gengoName(name: string, ask: Ask): string {
  if (name === 'int8') return ask('the name of int8', ['int8', 'byte']);
  if (name === 'rune') return ask('the name of rune', ['rune', 'int32']);
  return name === 'uint8' ? 'byte' : name;
}
