import type { Span } from '../../base/span.js';
import type { LayerPath } from '../../layers/layer-path.js';
import type { Scanned } from '../../layers/registry.js';
import { majority } from '../../layers/votes.js';
import { nameOf, type Call, type Composite, type FuncDeclaration, type Node } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { CalicoRegistry } from './registry.js';

export function functionOf({ section }: Scanned): FuncDeclaration | undefined {
  return section.parsed.declarations.find((declaration) => declaration.kind === 'func');
}

export function callsTo(file: SourceFile, within: Span, name: string): Call[] {
  return file.go.find('call', within).filter((call) => nameOf(call.callee) === name);
}

/** Every call of a function in the hand-written files of a directory. */
export function scanCalls(
  registry: CalicoRegistry,
  directory: LayerPath | string,
  name: string,
): (Scanned & { call: Call })[] {
  return registry
    .scan(directory, name)
    .flatMap((scanned) => callsTo(scanned.file, scanned.section, name).map((call) => ({ ...scanned, call })));
}

/** A registering function's usual name or, once that is gone, the one that most calls of its form have. */
export function registrarName(registry: CalicoRegistry, path: LayerPath, usual: string, call: RegExp): string {
  if (registry.sourcesWith(path, usual).some(({ text }) => new RegExp(`\\b${usual}[[(]`).test(text))) return usual;
  const files = registry.sourcesWith(path, '(').filter(({ directory }) => directory === registry.pathOf(path));
  const names = files.flatMap(({ text }) => [...text.matchAll(call)].flatMap(([, name]) => name ?? []));
  return majority(names) ?? usual;
}

/** The values that a function gives to a local variable; for any other expression, the expression. */
export function assignedValues(file: SourceFile, within: Span, node: Node): Node[] {
  if (node.kind !== 'name' || node.qualifier !== undefined) return [node];
  const values = file.go.find('assignment', within).flatMap(({ targets, values }) => {
    const index = targets.findIndex(
      (target) => target.kind === 'name' && target.qualifier === undefined && target.name === node.name,
    );
    return index < 0 ? [] : (values[index] ?? values[0] ?? []);
  });
  return values.length > 0 ? values : [node];
}

export interface BuiltLiteral {
  readonly file: SourceFile;
  /** The function that the literal is in. */
  readonly builder: Span;
  readonly literal: Composite;
}

/** The struct literal of a type that a function builds, itself or through a helper of its package. */
export function literalBuiltBy(
  registry: CalicoRegistry,
  { file, section }: Scanned,
  type: RegExp,
): BuiltLiteral | undefined {
  const literalIn = (source: SourceFile, builder: Span): BuiltLiteral | undefined => {
    const literal = source.go.find('composite', builder).find((each) => type.test(nameOf(each.type) ?? ''));
    return literal && { file: source, builder, literal };
  };
  const own = literalIn(file, section);
  if (own) return own;
  for (const { callee } of file.go.find('call', section)) {
    const helper =
      callee.kind === 'name' && callee.qualifier === undefined ? registry.project.resolve(file, callee) : undefined;
    const found = helper && literalIn(helper.file, helper.declaration);
    if (found) return found;
  }
  return undefined;
}
