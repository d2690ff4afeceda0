import { Language, Parser, type Node, type Tree, type TreeCursor } from 'web-tree-sitter';
import { memoizeRecent } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { Excerpt } from './excerpt.js';

/** A named tree-sitter node, copied out of WebAssembly memory. */
export interface SyntaxNode extends Span {
  readonly type: string;
  readonly field: string | undefined;
  readonly children: readonly SyntaxNode[];
}

export interface GoError extends Span {
  /** A predicate: "cannot be parsed". */
  readonly problem: string;
}

export interface SyntaxTree {
  readonly nodes: readonly SyntaxNode[];
  readonly error?: GoError;
}

export function child(node: SyntaxNode | undefined, field: string): SyntaxNode | undefined {
  return node?.children.find((each) => each.field === field);
}

export function childrenIn(node: SyntaxNode, field: string): SyntaxNode[] {
  return node.children.filter((each) => each.field === field);
}

/** Deeper syntax is left out, so that recursion over a tree cannot overflow the stack. */
const MAX_DEPTH = 400;
const TOO_DEEP = `is nested beyond the limit of ${MAX_DEPTH} levels`;
const LARGE_SOURCE = 4000;
const LEAVES = /^(\w*identifier|\w+_string_literal|int_literal)$/;

let parser: Parser;
let fieldNames: readonly (string | null)[];
/** By type id. Punctuation, keywords and comments have no entry. */
let nodeTypes: readonly ({ type: string; leaf: boolean } | undefined)[];

/** Must finish before anything is parsed. */
export async function loadGoParser(wasm: (name: string) => Uint8Array): Promise<void> {
  await Parser.init({ wasmBinary: wasm('web-tree-sitter') });
  const language = await Language.load(wasm('tree-sitter-go'));
  parser = new Parser().setLanguage(language);
  fieldNames = language.fields;
  nodeTypes = Array.from(language.types, (type: string | undefined, id) =>
    type && type !== 'comment' && language.nodeTypeIsNamed(id) ? { type, leaf: LEAVES.test(type) } : undefined,
  );
}

/** Offsets in the result are those of the whole file. Only the trees of a file that is being edited are worth keeping. */
export function parseGo({ source, offsetInFile }: Excerpt, isEdited: boolean): SyntaxTree {
  const parseAndKeep = source.length < LARGE_SOURCE ? parseSmall : parseLarge;
  const { nodes, error } = isEdited ? parseAndKeep(source) : parseSource(source);
  const placed = ({ type, field, start, end, children }: SyntaxNode): SyntaxNode => ({
    type,
    field,
    start: offsetInFile(start),
    end: offsetInFile(end),
    children: children.length > 0 ? children.map(placed) : children,
  });
  return {
    nodes: nodes.map(placed),
    error: error && { ...error, start: offsetInFile(error.start), end: offsetInFile(error.start) + 1 },
  };
}

/** Typing a marker changes only comments, so the code of a declaration is the same as a moment ago. */
const [parseSmall, parseLarge] = [memoizeRecent(parseSource, 200), memoizeRecent(parseSource, 16)];

function parseSource(source: string): SyntaxTree {
  const parsed = parseAsItIs(source);
  // The grammar wants a line break before the bracket that closes a group of declarations; Go does not.
  if (parsed.error && /^(var|const|type)\s*\(/.test(source) && /\S[ \t]*\)$/.test(source.trimEnd().slice(-80)))
    return parseSource(`${source.trimEnd().slice(0, -1)}\n)\n`);
  if (!parsed.error || !source.includes('new(')) return parsed;
  // The grammar predates `new(expression)`; under another name of the same length it is a plain call.
  return parseAsItIs(source.replace(/\bnew\((?!\[|(map|chan|func|struct|interface)\b)/g, 'nEw('));
}

function parseAsItIs(source: string): SyntaxTree {
  const tree = parser.parse(source) as Tree;
  const cursor = tree.walk();
  try {
    const cuts: number[] = [];
    const nodes = copyChildren(cursor, 0, cuts);
    if (cuts.length > 0) return { nodes, error: { start: 0, end: 1, problem: TOO_DEEP } };
    if (!tree.rootNode.hasError) return { nodes };
    const start = Math.min(firstError(tree.rootNode).startIndex, source.length - 2);
    return { nodes, error: { start, end: start + 1, problem: 'cannot be parsed' } };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyChildren(cursor: TreeCursor, depth: number, cuts: number[]): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  if (depth > MAX_DEPTH) cuts.push(cursor.startIndex);
  if (depth > MAX_DEPTH || !cursor.gotoFirstChild()) return children;
  do {
    const id = cursor.nodeTypeId;
    const known = id < nodeTypes.length ? nodeTypes[id] : { type: 'ERROR', leaf: false };
    if (!known) continue;
    children.push({
      type: known.type,
      field: fieldNames[cursor.currentFieldId] ?? undefined,
      start: cursor.startIndex,
      end: cursor.endIndex,
      children: known.leaf ? [] : copyChildren(cursor, depth + 1, cuts),
    });
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return children;
}

function firstError(root: Node): Node {
  let node = root;
  for (let child: Node | undefined = root; child; child = node.children.find((each) => each.hasError)) node = child;
  return node;
}
