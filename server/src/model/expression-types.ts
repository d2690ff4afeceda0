import { typeNameIn, type Call, type Name, type Node, type Signature } from '../syntax/go/ast.js';
import type { Local } from '../syntax/go/locals.js';
import { groupBy } from '../syntax/group-by.js';
import { memoize, memoizeWeakly } from '../syntax/memoize.js';
import { contains } from '../syntax/span.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Declared } from './package.js';
import type { Project } from './project.js';

/** A type as it is written somewhere. */
export interface Written {
  readonly file: SourceFile;
  readonly node: Node;
}

/** A method or a field, where it is declared. */
export interface Member {
  readonly file: SourceFile;
  readonly name: Name;
  readonly signature?: Signature;
  readonly type?: Node;
}

/** `external` is declared outside the workspace; undefined is unknown. */
export type Found<T> = T | 'external' | undefined;

/** Declarations can refer to each other in a circle while they are being typed. */
const MAX_DEPTH = 24;

/** Follows declarations far enough to tell whose member `x.Name` is. It knows nothing of type arguments, function values or channels. */
export class ExpressionTypes {
  private readonly filesByDirectory: ReadonlyMap<string, readonly SourceFile[]>;

  constructor(private readonly project: Project) {
    this.filesByDirectory = groupBy(
      project.snapshot.files.filter((file) => file.isGo),
      (file) => file.directory,
    );
  }

  /** The files that share a file's package-level names, tests included. */
  readonly siblingsOf = memoize((file: SourceFile): readonly SourceFile[] =>
    (this.filesByDirectory.get(file.directory) ?? [file]).filter((each) => packageNameOf(each) === packageNameOf(file)),
  );

  localAt(file: SourceFile, name: string, offset: number): Local | undefined {
    return file.go.sectionAt(offset)?.locals.at(name, offset);
  }

  /** The member that a selector such as `x.Name` or `f().Name` selects. */
  selected(file: SourceFile, selector: Name, depth = 0): Found<Member> {
    const { qualifier = '', start } = selector;
    const operand = selector.operand ?? { kind: 'name', name: qualifier, start, end: start + qualifier.length };
    return this.memberOf(this.typeOf(file, operand, 0, depth + 1), selector.name, depth + 1);
  }

  /** Looks through pointers, aliases and embedded types. */
  memberOf(type: Found<Written>, name: string, depth = 0): Found<Member> {
    if (typeof type !== 'object') return type;
    if (depth > MAX_DEPTH) return undefined;
    const { file, node } = type;
    const inEmbedded = (embeds: readonly Node[]): Found<Member> => {
      const found = embeds.map((embed) => this.memberOf({ file, node: embed }, name, depth + 1));
      return found.find((each) => typeof each === 'object') ?? found.find(Boolean);
    };
    if (node.kind === 'interface') {
      const signature = node.methods.find((method) => method.name.name === name);
      return signature ? { file, name: signature.name, signature } : inEmbedded(node.embeds);
    }
    if (node.kind === 'struct') {
      const field = node.fields.find((each) => each.name.name === name);
      if (field) return { file, name: field.name, type: field.type };
      return inEmbedded(node.fields.filter((each) => each.embedded).map((each) => each.type));
    }
    const local = this.localTypeOf(type);
    if (local) return this.memberOf(local, name, depth + 1);
    const declared = this.declarationOf(file, typeNameIn(node));
    // What comes out of a generic container may be of any type.
    if (declared === 'external' && (node.kind === 'pointer' ? node.element : node).kind === 'index') return undefined;
    if (typeof declared !== 'object') return declared;
    const { declaration } = declared;
    if (declaration.kind !== 'type') return undefined;
    return (
      this.methodOf(declared.file, declaration.name.name, name) ??
      this.memberOf({ file: declared.file, node: declaration.type }, name, depth + 1)
    );
  }

  /** Of a slice or a map, whatever names and pointers lead to it. */
  elementOf(type: Found<Written>, depth = 0): Found<Written> {
    if (typeof type !== 'object') return type;
    if (depth > MAX_DEPTH) return undefined;
    const { file, node } = type;
    if (node.kind === 'slice' || node.kind === 'map') return written(file, node.element);
    if (node.kind === 'pointer') return this.elementOf(written(file, node.element), depth + 1);
    return this.elementOf(this.definitionOf(type), depth + 1);
  }

  /** What stands to the right of a type's name where it is declared, as long as that is in the workspace. */
  definitionOf(type: Written, { aliasOnly = false } = {}): Written | undefined {
    if (type.node.kind !== 'name') return undefined;
    const local = this.localTypeOf(type);
    const declared = local ? undefined : this.declarationOf(type.file, type.node);
    if (typeof declared !== 'object' || declared.declaration.kind !== 'type') return local;
    return aliasOnly && !declared.declaration.alias ? undefined : written(declared.file, declared.declaration.type);
  }

  /** The definition of a type that a function declares. */
  private localTypeOf({ file, node }: Written): Written | undefined {
    const name = typeNameIn(node);
    if (!name || name.qualifier !== undefined) return undefined;
    const section = file.go.sectionAt(name.start);
    const mayDeclare = section?.keyword === 'func' && /\btype\b/.test(section.text);
    return written(file, mayDeclare ? section.locals.at(name.name, name.start)?.type : undefined);
  }

  methodOf(file: SourceFile, receiver: string, name: string): Member | undefined {
    for (const each of this.siblingsOf(file)) {
      const sections = each.includes(`) ${name}(`) ? each.go.sections : [];
      const [signature] =
        sections.find((it) => it.receiver === receiver && it.name === name)?.parsed.declarations ?? [];
      if (signature?.kind === 'func') return { file: each, name: signature.name, signature };
    }
    return undefined;
  }

  /** The package-level declaration of `Name` or `pkg.Name`. */
  declarationOf(file: SourceFile, name: Name | undefined): Found<Declared> {
    if (!name || name.operand) return undefined;
    if (name.qualifier !== undefined) {
      const imported = this.project.importOf(file, name.qualifier);
      if (imported && !this.project.packageAt(imported.path, file)) return 'external';
    }
    const declared = this.project.resolve(file, name);
    if (declared || name.qualifier !== undefined || !file.isTest) return declared;
    for (const each of this.siblingsOf(file)) {
      const declaration = each.isTest && each.includes(name.name) ? each.go.declared(name.name) : undefined;
      if (declaration) return { file: each, declaration };
    }
    return undefined;
  }

  /** `position` picks one result of a call. */
  private typeOf(file: SourceFile, node: Node | undefined, position: number, depth: number): Found<Written> {
    if (depth > MAX_DEPTH) return undefined;
    switch (node?.kind) {
      case 'composite':
      case 'assertion':
        return written(file, node.type);
      case 'pointer':
        return this.typeOf(file, node.element, 0, depth + 1);
      case 'index':
        return this.elementOf(this.typeOf(file, node.operand, 0, depth + 1));
      case 'name':
        return this.typeOfName(file, node, depth + 1);
      case 'call':
        return this.typeOfCall(file, node, position, depth + 1);
      default:
        return undefined;
    }
  }

  private typeOfName(file: SourceFile, name: Name, depth: number): Found<Written> {
    if (this.isSelector(file, name)) {
      const member = this.selected(file, name, depth);
      return typeof member === 'object' ? written(member.file, member.type) : member;
    }
    const local = name.qualifier === undefined ? this.localAt(file, name.name, name.start) : undefined;
    if (local) {
      const type =
        written(file, local.type ?? caseTypeOf(file, local, name)) ??
        this.typeOf(file, local.value, local.ranges ? 0 : local.position, depth);
      return local.ranges ? this.elementOf(type) : type;
    }
    const declared = this.declarationOf(file, name);
    if (typeof declared !== 'object') return declared;
    const { declaration } = declared;
    // A type stands for itself, as in a method expression.
    if (declaration.kind === 'type') return { file, node: name };
    if (declaration.kind === 'func') return undefined;
    return written(declared.file, declaration.type) ?? this.typeOf(declared.file, declaration.value, 0, depth);
  }

  /** A function outside the workspace may be generic, and hand back one of the workspace's own values. */
  private typeOfCall(
    file: SourceFile,
    { callee, args, typeArguments }: Call,
    position: number,
    depth: number,
  ): Found<Written> {
    const builtIn = callee.kind === 'name' && !callee.operand && !callee.qualifier ? callee.name : '';
    if (builtIn === 'make') return written(file, args[0]);
    // `new` takes a type or a value, and a type stands for itself.
    if (builtIn === 'new' || builtIn === 'append') return this.typeOf(file, args[0], 0, depth);
    const result = callee.kind === 'name' ? this.resultOf(file, callee, position, depth) : undefined;
    if (result !== 'external' || (callee.kind === 'name' && this.isSelector(file, callee))) return result;
    const isOurs = (argument: Node): boolean => {
      const type = this.typeOf(file, argument, 0, depth + 1);
      return typeof type === 'object' && typeof this.declarationOf(type.file, typeNameIn(type.node)) === 'object';
    };
    return typeArguments.length > 0 || args.some(isOurs) ? undefined : result;
  }

  private resultOf(file: SourceFile, callee: Name, position: number, depth: number): Found<Written> {
    if (this.isSelector(file, callee)) {
      const member = this.selected(file, callee, depth);
      return typeof member === 'object' ? written(member.file, member.signature?.results[position]) : member;
    }
    if (callee.qualifier === undefined && this.localAt(file, callee.name, callee.start)) return undefined;
    const declared = this.declarationOf(file, callee);
    if (typeof declared !== 'object') return declared;
    const { declaration } = declared;
    if (declaration.kind === 'func') return written(declared.file, declaration.results[position]);
    return declaration.kind === 'type' ? { file, node: callee } : undefined;
  }

  private isSelector(file: SourceFile, { operand, qualifier, start }: Name): boolean {
    if (qualifier === undefined) return operand !== undefined;
    return this.localAt(file, qualifier, start) !== undefined || !this.project.importOf(file, qualifier);
  }
}

/** Found without outlining the file, unless a block comment may be in the way. */
export const packageNameOf = memoizeWeakly(
  (file: SourceFile): string | undefined =>
    /^(?:\s*\/\/.*\r?\n)*\s*package (\w+)\s/.exec(file.head)?.[1] ?? file.go.packageClause?.name,
);

function written(file: SourceFile, node: Node | undefined): Written | undefined {
  return node && { file, node };
}

/** In `switch v := x.(type)`, a case with one type gives it to `v`. */
function caseTypeOf(file: SourceFile, { scope, declaredAt }: Local, use: Name): Node | undefined {
  if (declaredAt < scope.start) return undefined;
  const [statement] = file.go.find('switch', scope);
  const clause = statement?.start === scope.start ? statement.cases.find((each) => contains(each, use)) : undefined;
  return clause?.values.length === 1 ? clause.values[0] : undefined;
}
