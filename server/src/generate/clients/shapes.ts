// What the markers of a package's types ask of its clients.
import { allowsVerb, hasGenclient, typeMarkers } from '../../api/type-markers.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { withDependencies } from '../../api/with-dependencies.js';
import { nameLocation, type DeclaredType, type GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { underlying } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Location } from '../../workspace/source-file.js';

export interface ClientNames {
  readonly name: string;
  /** As in Go names, with the capitals of the name. */
  readonly plural: string;
  /** As in request paths. */
  readonly resource: string;
}

export interface Client {
  readonly name: string;
  readonly at: Location;
  /** That of `+resourceName`. */
  readonly resource: string | undefined;
  readonly isNamespaced: boolean;
  /** Without `ApplyStatus`, which follows from `Apply` and `UpdateStatus`. */
  readonly methods: readonly string[];
  /** Those that `+genclient:method` adds or replaces. */
  readonly extraMethods: readonly string[];
  /** It has methods of its own, or it is not known whether it has a status, so no sibling is of its shape. */
  readonly isPeculiar: boolean;
}

export const METHODS = 'Create Update UpdateStatus Delete DeleteCollection Get List Watch Patch Apply'.split(' ');

export function lowerFirst(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** Sorted by name, as the generators list them. */
export function clientsIn(project: Project, goPackage: GoPackage): Client[] {
  return goPackage
    .filesWith('+genclient')
    .filter((file) => goPackage.generatorFiles.includes(file))
    .flatMap((file) => file.go.types.map((declaration) => ({ file, declaration })))
    .filter(hasGenclient)
    .map((type) => clientOf(project, type))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function clientOf(project: Project, type: DeclaredType): Client {
  const markers = typeMarkers(type, 'gengo').map(({ text }) => text);
  const valueOf = (name: string): string | undefined =>
    markers.find((text) => `${text}=`.startsWith(`+${name}=`))?.slice(name.length + 2);
  const has = (name: string): boolean => valueOf(`genclient:${name}`) !== undefined;
  const isLiteral = type.declaration.type.kind === 'struct';
  const struct = underlying(new Types(isLiteral ? project : withDependencies(project, type.file)).named(type));
  const hasStatus = struct.kind === 'struct' && struct.fields.some(({ name }) => name === 'Status') && !has('noStatus');
  const methods = METHODS.filter((method) => {
    const verb = lowerFirst(method);
    return allowsVerb(type, verb) && (hasStatus || verb !== 'updateStatus');
  });
  return {
    name: type.declaration.name.name,
    at: nameLocation(type),
    resource: valueOf('resourceName'),
    isNamespaced: !has('nonNamespaced'),
    methods: has('noVerbs') ? [] : methods,
    extraMethods: markers.flatMap((text) => /^\+genclient:method=(\w+)/.exec(text)?.[1] ?? []),
    isPeculiar: has('method') || struct.kind !== 'struct',
  };
}

/** The plurals that the repository's scripts pass to the generators, by name. */
export const pluralExceptionsOf = memoizeWeakly((snapshot: Snapshot): ReadonlyMap<string, string> => {
  const scripts = snapshot.search('', 'plural-exceptions', ({ isGo, isYaml }) => !isGo && !isYaml);
  const pairs = scripts.flatMap(({ text }) => [...text.matchAll(/\b([A-Z]\w+):([A-Z]\w+)\b/g)]);
  return new Map([['Endpoints', 'Endpoints'], ...pairs.map(([, name = '', plural = '']) => [name, plural] as const)]);
});
