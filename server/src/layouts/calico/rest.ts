// How the API server's REST provider builds the storage of each Kind.
import type { GoPackage } from '../../go/package.js';
import { nameOf, type Assignment, type Call, type Node } from '../../syntax/go/ast.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { contains, type Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Site } from '../../layers/layer.js';
import { type Kind } from '../../layers/layer.js';
import { mostMentioned } from '../../layers/mentions.js';
import { type Route } from './claims.js';
import { assignedValues, callsTo } from './functions.js';
import { REST_PROVIDER } from './paths.js';
import type { CalicoRegistry } from './registry.js';
import { spelled } from '../../layers/spellings.js';

/** The Kind that a registry package serves: what EmptyObject returns or, failing that, what it talks of most. */
export function kindServedBy(registry: CalicoRegistry, goPackage: GoPackage | undefined): Kind | undefined {
  if (!goPackage?.files.some((file) => file.includes('func NewREST(') || file.includes(') NamespaceScoped(')))
    return undefined;
  const empty = goPackage.declared('EmptyObject');
  const stated = empty && registry.mentions.within(empty.file, empty.declaration)[0]?.kind;
  const isNamesake =
    stated && registry.kinds.every((kind) => kind === stated || kind.name.toLowerCase() !== goPackage.name);
  if (isNamesake) return stated;
  return mostMentioned(
    goPackage.files.flatMap((file) =>
      file.go.declarationsOf('func').flatMap((each) => registry.mentions.within(file, each)),
    ),
  );
}

/** The Kind whose registry package is called within some code. */
function targetIn(registry: CalicoRegistry, file: SourceFile, code: readonly Span[], name: string): Route['target'] {
  const callee = code.flatMap((span) => callsTo(file, span, name))[0]?.callee;
  const kind =
    callee?.kind === 'name' ? kindServedBy(registry, registry.project.packageNamedBy(file, callee)) : undefined;
  return kind && callee && { kind, file, span: callee };
}

export function optionRoutes(registry: CalicoRegistry): Route[] {
  return registry.scan(REST_PROVIDER, 'GetRESTOptions').flatMap(({ file, section }) => {
    const constructions = callsTo(file, section, 'NewOptions');
    const assignments = file.go.find('assignment', section);
    return callsTo(file, section, 'GetRESTOptions').flatMap((call) => {
      const [lookup] = call.args;
      const key = registry.project.stringOf(file, lookup?.kind === 'call' ? lookup.args[0] : undefined);
      if (!key) return [];
      const statement = assignments.findLast((assignment) => contains(assignment, call));
      const variable = nameOf(statement?.targets[0]);
      const user = constructions.find(
        (each) => each.start > call.end && file.go.find('name', each).some(({ name }) => name === variable),
      );
      const names = user?.args.at(-1);
      const shortNames = names ? file.go.find('string', names).map((name) => spelled('shortName', file, name)) : [];
      return [
        {
          ...key,
          resource: key.value,
          extent: statement && user ? { start: statement.start, end: user.end } : call,
          shortNames,
          target: targetIn(registry, file, user ? [user] : [], 'EmptyObject'),
        },
      ];
    });
  });
}

export function storageRoutes(registry: CalicoRegistry): Route[] {
  return registry.scan(REST_PROVIDER, 'NewREST(').flatMap(({ file, section }) => {
    const entries: { key?: Node; value?: Node; extent: Span }[] = [
      ...file.go.find('assignment', section).map((extent) => {
        const [target] = extent.targets;
        return { key: target?.kind === 'index' ? target.indices[0] : undefined, value: extent.values[0], extent };
      }),
      ...file.go
        .find('composite', section)
        .flatMap(({ type, elements }) =>
          type?.kind === 'map' ? elements.map((extent) => ({ ...extent, extent })) : [],
        ),
    ];
    return entries.flatMap(({ key, value, extent }) => {
      const resource = registry.project.stringOf(file, key)?.value;
      if (!key || !value || resource === undefined) return [];
      return [
        {
          file,
          span: key,
          extent,
          resource,
          target: targetIn(registry, file, assignedValues(file, section, value), 'NewREST'),
        },
      ];
    });
  });
}

/** The statement that calls a Kind's NewREST. */
interface Construction {
  readonly file: SourceFile;
  readonly statement: Assignment;
  readonly call: Call;
  /** The variables that it reads its options from, and those that it sets. */
  readonly options: readonly string[];
  readonly results: readonly string[];
}

const constructionsIn = memoizeWeakly((registry: CalicoRegistry) => {
  const found = new Map<Kind | undefined, Construction>();
  for (const file of new Set(storageRoutes(registry).map((route) => route.file))) {
    for (const statement of file.go.sections.flatMap((section) => file.go.find('assignment', section))) {
      const [call] = callsTo(file, statement, 'NewREST');
      if (call?.callee.kind !== 'name') continue;
      const options = call.args.flatMap((each) => (each.kind === 'pointer' && nameOf(each.element)) || []);
      const results = statement.targets.flatMap((target) => nameOf(target) ?? []).slice(0, -1);
      const kind = kindServedBy(registry, registry.project.packageNamedBy(file, call.callee));
      found.set(kind, { file, statement, call, options, results });
    }
  }
  return found;
});

export function constructionOf(registry: CalicoRegistry, kind: Kind): Construction | undefined {
  return constructionsIn(registry).get(kind);
}

/** The variables that a block of options declares: what is looked up, and the options made from that. */
export function variablesOf(site: Site | undefined): (string | undefined)[] {
  const assignments = site?.extent ? site.file.go.find('assignment', site.extent) : [];
  return assignments.map(({ targets }) => nameOf(targets[0]));
}
