import { nameOf, type Node } from '../../../syntax/go/ast.js';
import { contains, type Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Layer } from '../../layer.js';
import { routeSites, type Route } from '../claims.js';
import { internalOnly, sharesStorageWithStatus, storageOnly } from '../excuses.js';
import { assignedValues, callsTo } from '../functions.js';
import { REGISTRIES } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { statusRequirement } from '../status.js';
import { kindServedBy } from './rest-registry.js';
import { writeOptions, writeStatusOptions, writeStorage } from '../scaffold/rest-provider.js';

const DIRECTORY = `${REGISTRIES}/rest`;

/** The Kind whose registry package is called within some code. */
function targetIn(registry: CalicoRegistry, file: SourceFile, code: readonly Span[], name: string): Route['target'] {
  const callee = code.flatMap((span) => callsTo(file, span, name))[0]?.callee;
  const kind =
    callee?.kind === 'name' ? kindServedBy(registry, registry.project.packageNamedBy(file, callee)) : undefined;
  return kind && callee && { kind, file, span: callee };
}

function optionRoutes(registry: CalicoRegistry): Route[] {
  return registry.scan(DIRECTORY, 'GetRESTOptions').flatMap(({ file, section }) => {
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
      const shortNames = names ? file.go.find('string', names).map(({ value }) => value) : [];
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

function storageRoutes(registry: CalicoRegistry): Route[] {
  return registry.scan(DIRECTORY, 'NewREST(').flatMap(({ file, section }) => {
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

export const restOptions: Layer<CalicoRegistry> = {
  id: 'apiserver-rest-options',
  title: 'REST provider options',
  step: 16,
  directory: DIRECTORY,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, optionRoutes(registry), undefined),
  scaffold: writeOptions,
  required: {
    severity: 'error',
    excuses: [internalOnly, storageOnly],
    gap: whenAbsent((kind, registry) => ({
      problem: "has no options in the API server's REST provider",
      effect: 'its registry cannot be given a storage',
      remedy: `Call GetRESTOptions for "${registry.pluralOf(kind)}".`,
    })),
  },
};

export const restStorage: Layer<CalicoRegistry> = {
  id: 'apiserver-rest-storage',
  title: 'REST provider storage map',
  step: 16,
  directory: DIRECTORY,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, storageRoutes(registry), undefined),
  scaffold: writeStorage,
  required: {
    severity: 'error',
    excuses: [internalOnly, storageOnly],
    gap: whenAbsent((kind, registry) => ({
      problem: "is not in the storage map of the API server's REST provider",
      effect: 'the Calico API server does not serve it',
      remedy: `Set storage["${registry.pluralOf(kind)}"].`,
    })),
  },
};

export const statusOptions: Layer<CalicoRegistry> = {
  id: 'apiserver-status-options',
  title: 'REST provider options for /status',
  directory: DIRECTORY,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, optionRoutes(registry), 'status'),
  scaffold: writeStatusOptions,
  required: statusRequirement(
    () => restOptions,
    (kind, registry) => ({
      problem: 'has no /status options in the REST provider',
      remedy: `Call GetRESTOptions for "${registry.pluralOf(kind)}/status".`,
    }),
    sharesStorageWithStatus,
  ),
};

export const statusStorage: Layer<CalicoRegistry> = {
  id: 'apiserver-status-storage',
  title: 'REST provider storage map for /status',
  directory: DIRECTORY,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, storageRoutes(registry), 'status'),
  scaffold: (writer) => writeStorage(writer, 'status'),
  required: statusRequirement(
    () => restStorage,
    (kind, registry) => ({
      problem: 'has no /status entry in the storage map',
      remedy: `Set storage["${registry.pluralOf(kind)}/status"].`,
    }),
  ),
};
