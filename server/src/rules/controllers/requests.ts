// What a controller asks of its own cluster through controller-runtime.
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { builtInResourceOf, type ApiResource } from '../../catalog/built-in-resources.js';
import { ExpressionTypes } from '../../go/expression-types.js';
import { dereferenced, type Type } from '../../go/resolved.js';
import type { Index } from '../../layers/index.js';
import { nameOf, type Call, type Node } from '../../syntax/go/ast.js';
import type { Section } from '../../syntax/go/file.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';

export interface ObjectType {
  readonly importPath: string;
  /** Without `List`. */
  readonly kind: string;
  /** Known for the Kinds of the repository and of Kubernetes. */
  readonly resource?: ApiResource;
}

export interface Request extends Location, ObjectType {
  readonly method: string;
  readonly verbs: readonly string[];
  readonly subresource?: string;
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
const VERBS = '(?:Get|List|Create|Update|Patch|Delete|DeleteAllOf)';

/** A call on the receiver or its client. Any other client may be of another cluster. */
const ownCallIn = memoize(
  (receiver: string) => new RegExp(String.raw`(?<![\w.])${receiver}\.(?:[Cc]lient\.)?(Status\(\)\.)?${VERBS}\(`, 'g'),
);

const typesOf = memoizeWeakly(({ project }: Index) => new ExpressionTypes(project));

/** Only the methods of a reconciler count, since the client of another type may be anyone's. */
export const requestsIn = memoizeWeakly((index: Index) =>
  memoize((file: SourceFile): Request[] => {
    if (!file.includes('sigs.k8s.io/controller-runtime')) return [];
    const goPackage = index.project.packageOf(file);
    return file.go.sections
      .filter(({ receiver }) => receiver && goPackage.method(receiver, 'Reconcile'))
      .flatMap((section) => callsIn(file, section))
      .flatMap(({ call, subresource }) => {
        const method = nameOf(call.callee) ?? '';
        const [position = 0, verbs = []] = METHODS[method] ?? [];
        const span = call.args[position];
        const type = span && objectTypeOf(index, file, span);
        return type ? [{ ...type, file, span, method, verbs, subresource }] : [];
      });
  }),
);

function callsIn(file: SourceFile, section: Section): { call: Call; subresource?: string }[] {
  const receiver = /^func\s*\((\w+)\s/.exec(section.text)?.[1];
  const matches = receiver ? [...section.text.matchAll(ownCallIn(receiver))] : [];
  const builds = section.text.includes(BUILDER);
  // Asking for the locals first parses the function once.
  if ((matches.length === 0 && !builds) || !section.locals) return [];
  return file.go.find('call', section).flatMap((call) => {
    if (builds && /^(For|Owns|Watches)$/.test(nameOf(call.callee) ?? '')) return [{ call }];
    const match = matches.find((each) => section.start + each.index + each[0].length - 1 === call.callee.end);
    return match ? [{ call, subresource: match[1] && 'status' }] : [];
  });
}

export function objectTypeOf(index: Index, file: SourceFile, node: Node): ObjectType | undefined {
  const type: Type = dereferenced(typesOf(index).typeOf(file, node));
  if ((type.kind !== 'named' && type.kind !== 'unknown') || !type.importPath || !type.name) return undefined;
  const { importPath } = type;
  if (!/\/v\d\w*$/.test(importPath) || importPath.startsWith('k8s.io/apimachinery/')) return undefined;
  const kind = type.name.replace(/List$/, '');
  if (type.kind === 'unknown') return { importPath, kind, resource: builtInResourceOf(importPath, kind) };
  const entry = index.entries.find(
    (each) => [kind, type.name].includes(each.kind.name) && each.kind.type.file.directory === type.file.directory,
  );
  const resource = entry?.kind.group ? { group: entry.kind.group, plural: entry.plural, kind } : undefined;
  return entry && { importPath, kind: entry.kind.name, resource };
}
