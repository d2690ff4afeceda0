import { isGeneratorInput, packageNameOf } from './build.js';
import { PREDECLARED } from './predeclared.js';
import { ResolvedField } from './resolved-field.js';
import { ResolvedName } from './resolved-name.js';
import { MAX_CHAIN, UNKNOWN } from './resolved.js';
import type { FunctionType, Method, NamedType, Type, UnknownType } from './resolved.js';
import type { FuncDeclaration, Name, Node, Parameters, Signature } from '../syntax/go/ast.js';
import { lazy } from '../base/memoize.js';
import { contains } from '../base/span.js';
import { withGetter } from '../base/with-getter.js';
import type { SourceFile } from '../workspace/source-file.js';
import { type Declared, type DeclaredType } from './package.js';
import type { Project } from './project.js';

/** Type arguments, by the names of their parameters. */
export type Bindings = ReadonlyMap<string, Type>;

/** Resolves type expressions. It keeps nothing, so one may be made wherever it is needed. */
export class Types {
  constructor(
    /** Types of other modules are unknown, unless it comes from `withDependencies`. */
    protected readonly project: Project,
    /** Whose methods count: those that a generator sees, or those of every platform, tag and test. */
    private readonly files: 'generator' | 'all' = 'all',
  ) {}

  resolve(file: SourceFile, node: Node | undefined, bindings?: Bindings): Type {
    const part = (each: Node): Type => this.resolve(file, each, bindings);
    switch (node?.kind) {
      case 'name':
        return this.resolveName(file, node, [], bindings);
      case 'index':
        return node.operand.kind === 'name' ? this.resolveName(file, node.operand, node.indices.map(part)) : UNKNOWN;
      case 'pointer':
      case 'slice':
        return { kind: node.kind, element: part(node.element) };
      case 'array':
        return { kind: 'array', element: part(node.element), length: node.length };
      case 'map':
        return { kind: 'map', key: part(node.key), element: part(node.element) };
      case 'channel':
        return { kind: 'channel', element: part(node.message) };
      case 'function':
        return this.signature(file, node, bindings);
      case 'struct': {
        const fields = node.fields.map((field) => new ResolvedField(file, field, part));
        return { kind: 'struct', file, declaration: node, fields };
      }
      case 'interface': {
        const methods = node.methods.map((method) => this.method(file, method, false, bindings));
        return { kind: 'interface', methods, embeds: node.embeds.map(part) };
      }
      default:
        return UNKNOWN;
    }
  }

  /** The type that a declaration makes. */
  named({ file, declaration }: DeclaredType, typeArguments: readonly Type[] = [], importedAs?: string): NamedType {
    return new ResolvedName(file, declaration, typeArguments, {
      definition: lazy(() => this.resolve(file, declaration.type, bound(declaration, typeArguments))),
      importPath: () => importedAs ?? this.project.importPathOf(file),
      methods: (wanted) =>
        this.methodsOf({ file, declaration }, wanted).map(({ file: home, declaration: method }) =>
          this.method(home, method, method.pointerReceiver, bound(method, typeArguments)),
        ),
    });
  }

  signature(file: SourceFile, { parameters, results, variadic }: Parameters, bindings?: Bindings): FunctionType {
    const part = (node: Node): Type => this.resolve(file, node, bindings);
    const types = parameters.map(part);
    if (variadic) types.push({ kind: 'slice', element: types.pop() ?? UNKNOWN });
    return { kind: 'function', parameters: types, results: results.map(part), variadic };
  }

  /** The files that share a file's package-level names: of every platform and tag, and tests too. */
  siblingsOf(file: SourceFile): SourceFile[] {
    const isSibling = (each: SourceFile): boolean =>
      each.isGo && each.directory === file.directory && packageNameOf(each) === packageNameOf(file);
    return this.project.snapshot.filesIn(file.directory).filter(isSibling);
  }

  /** The package-level declaration of `Name` or `pkg.Name`. */
  declarationOf(file: SourceFile, name: Name): Declared | undefined {
    if (name.qualifier !== undefined || name.operand || (!file.isTest && isGeneratorInput(file)))
      return this.project.resolve(file, name);
    // A test, or a file of another build, may have names that its package lacks or declares differently.
    const declaredIn = (each: SourceFile): Declared[] => {
      const declaration = each.includes(name.name) ? each.go.declared(name.name) : undefined;
      return declaration ? [{ file: each, declaration }] : [];
    };
    return declaredIn(file)[0] ?? this.project.resolve(file, name) ?? this.siblingsOf(file).flatMap(declaredIn)[0];
  }

  /** What is known of a name whose declaration was not found. */
  protected unknown(file: SourceFile, name: Name, typeArguments: readonly Type[] = []): UnknownType {
    const paths = this.importPathsOf(file, name);
    const importPath = paths.length === 1 ? paths[0] : undefined;
    const external = paths.length > 0 && paths.every((path) => !this.project.packageAt(path, file));
    return { kind: 'unknown', importPath, name: name.name, typeArguments, external };
  }

  private importPathsOf(file: SourceFile, { name, qualifier }: Name): string[] {
    if (qualifier !== undefined) return [this.project.importOf(file, qualifier)?.path ?? []].flat();
    return file.go.imports.flatMap(({ alias, path }) => (alias === '.' && /^\p{Lu}/u.test(name) ? path : []));
  }

  private resolveName(file: SourceFile, name: Name, typeArguments: readonly Type[], bindings?: Bindings): Type {
    const isBare = name.qualifier === undefined && !name.operand;
    const near = isBare && (bindings?.get(name.name) ?? PREDECLARED.get(name.name) ?? this.local(file, name));
    if (near) return near;
    const type = this.typeDeclarationOf(file, name);
    if (!type) return this.unknown(file, name, typeArguments);
    const isImported = !isBare || type.file.directory !== file.directory;
    const leadsThere = (path: string): boolean =>
      !isBare || this.project.packageAt(path, file)?.directory === type.file.directory;
    return this.named(type, typeArguments, isImported ? this.importPathsOf(file, name).find(leadsThere) : undefined);
  }

  private typeDeclarationOf(file: SourceFile, node: Name): DeclaredType | undefined {
    if (!file.isTest && isGeneratorInput(file)) return declaredTypeOf(this.project, { file, node });
    const found = this.declarationOf(file, node);
    return found?.declaration.kind === 'type' ? (found as DeclaredType) : undefined;
  }

  /** A type parameter, or a type that a function declares. */
  private local(file: SourceFile, use: Name): Type | undefined {
    const section = file.go.sectionAt(use.start);
    const mayDeclare = (section?.keyword === 'func' || section?.keyword === 'var') && /\btype\b/.test(section.text);
    const declaration = mayDeclare ? section.locals.at(use.name, use.start)?.declaration : undefined;
    if (declaration) return this.named({ file, declaration });
    const [parameter] = (section?.parsed.declarations ?? [])
      .flatMap((each) => ('typeParameters' in each && contains(each, use) ? each.typeParameters : []))
      .filter(({ name }) => name === use.name);
    if (!parameter) return undefined;
    const constraint = (): Type => this.resolve(file, parameter.constraint);
    return withGetter({ kind: 'parameter' as const, name: use.name }, 'constraint', constraint);
  }

  private methodsOf({ file, declaration }: DeclaredType, name?: string): Declared<FuncDeclaration>[] {
    if (file.go.sectionAt(declaration.start)?.keyword !== 'type') return [];
    const receiver = declaration.name.name;
    const needle = name ? `${name}(` : receiver;
    const files =
      this.files === 'generator'
        ? this.project.packageOf(file).filesWith(needle).filter(isGeneratorInput)
        : new Set([...this.project.packageOf(file).allFiles, ...this.siblingsOf(file)]);
    return [...files]
      .filter((each) => each.includes(needle) && packageNameOf(each) === packageNameOf(file))
      .flatMap((each) =>
        each.go
          .methodsOf(receiver)
          .filter((section) => name === undefined || section.name === name)
          .flatMap((section) => section.parsed.declarations)
          .flatMap((method) => (method.kind === 'func' ? { file: each, declaration: method } : [])),
      );
  }

  private method(file: SourceFile, declaration: Signature, pointerReceiver: boolean, bindings?: Bindings): Method {
    const type = (): FunctionType => this.signature(file, declaration, bindings);
    return withGetter(
      { kind: 'method' as const, name: declaration.name.name, file, declaration, pointerReceiver },
      'type',
      type,
    );
  }
}

export function bound({ typeParameters }: Pick<FuncDeclaration, 'typeParameters'>, types: readonly Type[]): Bindings {
  return new Map(typeParameters.slice(0, types.length).map(({ name }, index) => [name, types[index] as Type]));
}

/** A type expression, with the file whose imports give it meaning. */
export interface TypeReference {
  readonly file: SourceFile;
  readonly node: Node;
}

/** Undefined for a built-in type, and for one that is out of sight. */
export function declaredTypeOf(project: Project, { file, node }: TypeReference): DeclaredType | undefined {
  return node.kind === 'name' ? project.packageNamedBy(file, node)?.type(node.name) : undefined;
}

/** The named types that a type is made of, through pointers, slices, arrays and maps, outermost first. */
export function namedTypesIn(project: Project, reference: TypeReference): DeclaredType[] {
  const found: DeclaredType[] = [];
  for (let { file, node } = reference; ;) {
    if ('element' in node) {
      node = node.element;
      continue;
    }
    const type = declaredTypeOf(project, { file, node });
    if (!type || found.length > MAX_CHAIN || found.some((each) => each.declaration === type.declaration)) return found;
    found.push(type);
    [file, node] = [type.file, type.declaration.type];
  }
}
