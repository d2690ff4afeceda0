// What a controller asks of its own cluster through controller-runtime.
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { builtInResourceOf, type ApiResource } from '../../catalog/built-in-resources.js';
import { ExpressionTypes } from '../../go/expression-types.js';
import { dereferenced } from '../../go/resolved.js';
import type { Index } from '../../layers/index.js';
import { type Node } from '../../syntax/go/ast.js';
import type { Section } from '../../syntax/go/file.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';

export interface ObjectType {
  readonly importPath: string;
  /** Without `List`. */
  readonly kind: string;
  /** Known for the Kinds of the repository and of Kubernetes. */
  readonly resource?: ApiResource;
}

interface Action {
  readonly method: string;
  readonly verbs: readonly string[];
  readonly subresource?: string;
}

export interface Request extends Action, ObjectType {
  /** It is a watch that is added to a builder apart from the others, as under a condition. */
  readonly mayBeOptional?: boolean;
}

const WATCH = ['list', 'watch'];

/** The place of the object among the arguments, and the verbs. */
const METHODS: Record<string, readonly [number, readonly string[]]> = {
  Get: [2, ['get']],
  List: [1, ['list']],
  Create: [1, ['create']],
  Update: [1, ['update']],
  Patch: [1, ['patch']],
  Delete: [1, ['delete']],
  DeleteAllOf: [1, ['deletecollection']],
  For: [0, WATCH],
  Owns: [0, WATCH],
  Watches: [0, WATCH],
};

const BUILDER = 'NewControllerManagedBy';
const BUILDER_CALL = /\b()(For|Owns|Watches)\(/g;
const QUALIFIED = /\b(\w+)\.([A-Z]\w+)/g;
const VERBS = '(Get|List|Create|Update|Patch|Delete|DeleteAllOf)';

/** A call on the receiver or its client. Any other client may be of another cluster. */
const ownCallIn = memoize(
  (receiver: string) => new RegExp(String.raw`(?<![\w.])${receiver}\.(?:[Cc]lient\.)?(Status\(\)\.)?${VERBS}\(`, 'g'),
);

const typesOf = memoizeWeakly(({ project }: Index) => new ExpressionTypes(project));

/**
 * The requests that pass a test. Only the methods of a reconciler count, since the client of another type may be anyone's.
 * A function is parsed only if one of its calls would pass with one of the types that it names.
 */
export function requestsIn(
  index: Index,
  file: SourceFile,
  isWanted: (request: Request) => boolean,
): (Request & Location)[] {
  if (!file.includes('sigs.k8s.io/controller-runtime')) return [];
  const { project } = index;
  return file.go.sections.flatMap((section) => {
    const actions = actionsIn(section);
    if (actions.length === 0 || !project.packageOf(file).method(section.receiver ?? '', 'Reconcile')) return [];
    const named = [...section.text.matchAll(QUALIFIED)].flatMap(([, qualifier = '', name = '']) => {
      const path = project.importOf(file, qualifier)?.path;
      return (path && objectTypeNamed(index, file, path, name)) || [];
    });
    const likely = actions.filter((action) => named.some((type) => isWanted({ ...type, ...action })));
    // Asking for the locals first parses the function once.
    if (likely.length === 0 || !section.locals) return [];
    return file.go.find('call', section).flatMap(({ callee, args }) => {
      const action = likely.find(({ end }) => end === callee.end);
      const span = action && args[METHODS[action.method]?.[0] ?? 0];
      const type = span && objectTypeOf(index, file, span);
      if (!type) return [];
      const mayBeOptional = action.verbs === WATCH && !file.text.slice(callee.start, callee.end).includes(BUILDER);
      return [{ ...type, ...action, mayBeOptional, file, span }].filter(isWanted);
    });
  });
}

/** Each with the offset at which its method's name ends. */
const actionsIn = memoizeWeakly(({ text, start }: Section): (Action & { end: number })[] => {
  const receiver = /^func\s*\((\w+)\s/.exec(text)?.[1];
  if (!receiver) return [];
  const calls = [...text.matchAll(ownCallIn(receiver)), ...(text.includes(BUILDER) ? text.matchAll(BUILDER_CALL) : [])];
  return calls.map(({ 0: call, 1: status, 2: method = '', index }) => ({
    method,
    verbs: METHODS[method]?.[1] ?? [],
    subresource: status ? 'status' : undefined,
    end: start + index + call.length - 1,
  }));
});

export function objectTypeOf(index: Index, file: SourceFile, node: Node): ObjectType | undefined {
  const type = dereferenced(typesOf(index).typeOf(file, node));
  if ((type.kind !== 'named' && type.kind !== 'unknown') || !type.importPath || !type.name) return undefined;
  return objectTypeNamed(index, file, type.importPath, type.name);
}

function objectTypeNamed(index: Index, from: SourceFile, importPath: string, name: string): ObjectType | undefined {
  if (!/\/v\d\w*$/.test(importPath) || importPath.startsWith('k8s.io/apimachinery/')) return undefined;
  const kind = name.replace(/List$/, '');
  const home = index.project.packageAt(importPath, from);
  if (!home) return { importPath, kind, resource: builtInResourceOf(importPath, kind) };
  const entry = index.entries.find(
    (each) => (each.kind.name === kind || each.kind.name === name) && each.kind.type.file.directory === home.directory,
  );
  const resource = entry?.kind.group ? { group: entry.kind.group, plural: entry.plural, kind } : undefined;
  return entry && { importPath, kind: entry.kind.name, resource };
}
