import type { Scope } from '../../api/type-markers.js';
import { booleanOf, type Node } from '../../syntax/go/ast.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Claim, Kind, Site, Spelling } from '../../layers/layer.js';
import { slipAt } from '../../layers/mentions.js';
import type { CalicoRegistry } from './registry.js';

export function scopeClaim(at: Location, namespaced: boolean): Claim<Scope> {
  return { file: at.file, span: at.span, value: namespaced ? 'Namespaced' : 'Cluster' };
}

/** The claim of a `true` or `false` that means "is namespaced". */
export function namespacedFlag(file: SourceFile, node: Node | undefined): Claim<Scope>[] {
  const namespaced = booleanOf(node);
  return node && namespaced !== undefined ? [scopeClaim({ file, span: node }, namespaced)] : [];
}

/** An entry that is keyed by a plural and leads to some Kind's code. */
export interface Route extends Location {
  /** `plural` or `plural/status`. */
  readonly resource: string;
  readonly extent?: Site['extent'];
  readonly target: (Location & { readonly kind: Kind }) | undefined;
  readonly shortNames?: readonly Spelling[];
}

/** The sites among some routes, either of the resources or of their /status. */
export function routeSites(
  registry: CalicoRegistry,
  routes: readonly Route[],
  subresource: 'status' | undefined,
): Site[] {
  const entries = routes.flatMap((route) => {
    const [, plural = '', suffix] = /^(.*?)(?:\/(status))?$/s.exec(route.resource) ?? [];
    return suffix === subresource ? [{ route, plural, byPlural: registry.kindWithPlural(plural) }] : [];
  });
  const settled = new Set(
    entries.flatMap(({ route, byPlural }) => (byPlural === route.target?.kind ? [byPlural] : [])),
  );
  const plurals = entries.map((entry) => entry.plural);
  return entries.flatMap(({ route: { file, span, extent, target, shortNames = [] }, plural, byPlural }) => {
    // Where the two halves name different Kinds, the one that has a sound entry elsewhere is the leftover.
    const targetIsLeftover = target && byPlural !== target.kind && settled.has(target.kind);
    const kind =
      (targetIsLeftover ? undefined : target?.kind) ?? byPlural ?? registry.kindWithPluralNear(plural, plurals);
    if (!kind) return [];
    const slips = targetIsLeftover ? [slipAt(target, target.kind)] : [];
    return [
      {
        kind,
        file,
        span,
        extent,
        slips,
        identity: plural,
        spellings: [{ form: 'plural', file, span, value: plural, of: kind.name }, ...shortNames],
      },
    ];
  });
}
