import { firstIndexWhere } from '../../base/binary-search.js';
import { groupBy } from '../../base/group-by.js';
import { memoize } from '../../base/memoize.js';
import { contains, touches, type Span } from '../../base/span.js';
import type { Declaration, Node, NodeOf, TypeDeclaration } from './ast.js';
import { withoutComments } from './excerpt.js';
import { Locals } from './locals.js';
import { lowerSection, type ParsedSection } from './lower.js';
import { outline, type Comment } from './outline.js';
import { parseGo, type SyntaxTree } from './parser.js';

/** Its span takes in the alias and the quotes. */
export interface Import extends Span {
  readonly path: string;
  readonly alias?: string;
}

const HEAD = /^(\w+)\s*(?:(?<=func\s*)\((?:\s*[\p{L}\d_]+\s+)?\s*\*?([\p{L}\d_]+)[^)]*\)\s*)?([\p{L}\d_]*)/du;

/** One top-level declaration or group of them. Its head is known without parsing it. */
export class Section implements Span {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly keyword: string;
  readonly receiver: string | undefined;
  /** Empty for a group such as `const (…)`. */
  readonly name: string;
  readonly nameSpan: Span;
  #parsed?: ParsedSection;
  #locals?: Locals;

  constructor(
    private readonly file: Pick<GoFile, 'text' | 'comments' | 'isEdited'>,
    span: Span,
  ) {
    this.start = span.start;
    this.end = span.end;
    this.text = file.text.slice(span.start, span.end);
    const head = HEAD.exec(this.text);
    const [nameStart, nameEnd] = head?.indices?.[3] ?? [0, 0];
    this.keyword = head?.[1] ?? '';
    this.receiver = head?.[2];
    this.name = head?.[3] ?? '';
    this.nameSpan = { start: span.start + nameStart, end: span.start + nameEnd };
  }

  get parsed(): ParsedSection {
    return (this.#parsed ??= lowerSection(this.file.text, this.parse()));
  }

  /** Few callers need them, so the tree is not kept for them: ask for these first, and one parse serves both. */
  get locals(): Locals {
    if (this.#locals) return this.#locals;
    const tree = this.parse();
    this.#parsed ??= lowerSection(this.file.text, tree);
    return (this.#locals = new Locals(this.file.text, tree, this.#parsed.nodes));
  }

  private parse(): SyntaxTree {
    return parseGo(withoutComments(this.file.text, this, this.file.comments), this.file.isEdited);
  }
}

/** A Go file, parsed only as far as it is asked about. */
export class GoFile {
  readonly sections: readonly Section[];
  readonly comments: readonly Comment[];
  readonly unclosed: Span | undefined;
  readonly packageClause: Section | undefined;
  readonly imports: readonly Import[];
  #byHead?: ReadonlyMap<string, Section[]>;
  #byReceiver?: ReadonlyMap<string | undefined, Section[]>;
  #declared?: (name: string) => Declaration | undefined;
  #types?: readonly TypeDeclaration[];

  constructor(
    readonly text: string,
    /** Whether other versions are likely to follow, with much the same declarations. */
    readonly isEdited = true,
  ) {
    const { sections, comments, unclosed } = outline(text);
    this.sections = sections.map((span) => new Section(this, span));
    this.comments = comments;
    this.unclosed = unclosed;
    this.packageClause = this.sections.find((section) => section.keyword === 'package');
    this.imports = this.sections.filter((section) => section.keyword === 'import').flatMap(importsIn);
  }

  get types(): readonly TypeDeclaration[] {
    return (this.#types ??= this.declarationsOf('type').filter((declaration) => declaration.kind === 'type'));
  }

  declarationsOf(keyword: Declaration['kind']): Declaration[] {
    return this.sections
      .filter((section) => section.keyword === keyword)
      .flatMap((section) => section.parsed.declarations);
  }

  /** The top-level declaration of a name; methods are not among them. */
  declared(name: string): Declaration | undefined {
    // Only a group such as `const (…)` has to be searched; any other section has its name in its head.
    const byHead = (this.#byHead ??= groupBy(
      this.sections.filter(({ keyword, receiver }) => keyword !== 'import' && !receiver),
      (section) => section.name,
    ));
    // Each file of a package is asked for each name, and remembering every miss would cost more than it saves.
    if (!byHead.has(name) && !byHead.has('')) return undefined;
    return (this.#declared ??= memoize((each: string) => this.findDeclared(each)))(name);
  }

  private findDeclared(name: string): Declaration | undefined {
    const sections = this.#byHead?.get(name) ?? this.#byHead?.get('')?.filter(({ text }) => text.includes(name));
    return sections
      ?.flatMap((section) => section.parsed.declarations)
      .find((declaration) => declaration.name.name === name);
  }

  /** The sections that declare a type's methods. */
  methodsOf(receiver: string): readonly Section[] {
    return (this.#byReceiver ??= groupBy(this.sections, (section) => section.receiver)).get(receiver) ?? [];
  }

  sectionAt(offset: number): Section | undefined {
    const section = this.sections[firstIndexWhere(this.sections, (each) => each.end >= offset)];
    return section && touches(section, offset) ? section : undefined;
  }

  /** The nodes of one kind inside a declaration, or inside a part of one. */
  find<K extends Node['kind']>(kind: K, within: Span): NodeOf<K>[] {
    const nodes = this.sectionAt(within.start)?.parsed.nodes ?? [];
    const found: NodeOf<K>[] = [];
    for (let index = firstIndexWhere(nodes, (node) => node.start >= within.start); index < nodes.length; index++) {
      const node = nodes[index] as Node;
      if (node.start >= within.end) break;
      if (node.kind === kind && contains(within, node)) found.push(node as NodeOf<K>);
    }
    return found;
  }

  /** The innermost node under a cursor. */
  nodeAt(offset: number): Node | undefined {
    return this.sectionAt(offset)?.parsed.nodes.findLast((node) => touches(node, offset));
  }
}

function importsIn(section: Section): Import[] {
  const specs = section.text
    .slice('import'.length)
    .matchAll(/\/\/.*|\/\*[^]*?\*\/|([\p{L}\d_]+|\.)?[ \t]*["`]([^"`\n]*)["`]/gu);
  return [...specs].flatMap(({ 0: text, 1: alias, 2: path, index }) => {
    const end = section.start + 'import'.length + index + text.length;
    return path ? [{ path, alias, start: end - text.trimStart().length, end }] : [];
  });
}
