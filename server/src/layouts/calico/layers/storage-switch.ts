import { nameOf } from '../../../syntax/go/ast.js';
import { contains } from '../../../base/span.js';
import { whenAbsent, type Exemption, type Layer } from '../../../layers/layer.js';
import type { Scanned } from '../../../layers/registry.js';
import { entryOf } from '../../../layers/writer.js';
import { routeSites, type Route } from '../claims.js';
import { internalOnly, sharesStorageWithStatus, storageOnly } from '../exemptions.js';
import { STORAGE_SWITCH } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { statusRequirement } from '../status.js';
import { isDispatcher, statusAdapter, storageAdapter } from './storage-adapter.js';

function dispatchers(registry: CalicoRegistry): Scanned[] {
  return registry.scan(STORAGE_SWITCH, 'Storage(', isDispatcher);
}

function routedOutsideSwitch(adapter: typeof storageAdapter): Exemption<CalicoRegistry> {
  return (kind, registry) => {
    const isAdapter = (name: string | undefined): boolean =>
      registry.sites(adapter, kind).some(({ functionName }) => functionName === name);
    const isRouted = dispatchers(registry).some(({ file, section }) =>
      file.go
        .find('call', section)
        .some(
          (call) =>
            isAdapter(nameOf(call.callee)) && !file.go.find('switch', section).some((each) => contains(each, call)),
        ),
    );
    return isRouted ? 'NewStorage calls its adapter outside the switch.' : undefined;
  };
}

function routes(registry: CalicoRegistry): Route[] {
  const adapters = [...registry.sites(storageAdapter), ...registry.sites(statusAdapter)];
  const prefix = `${registry.group}/`;
  return dispatchers(registry).flatMap(({ file, section }) =>
    file.go
      .find('switch', section)
      .flatMap((statement) => statement.cases)
      .flatMap((clause) => {
        const callee = file.go
          .find('call', clause)
          .map((call) => call.callee)
          .find((each) => /^New\w+Storage$/.test(nameOf(each) ?? ''));
        const kind = adapters.find((adapter) => adapter.functionName === nameOf(callee))?.kind;
        const target = kind && callee && { kind, file, span: callee };
        return clause.values.flatMap((span) => {
          const key = registry.project.stringOf(file, span)?.value;
          return key === undefined
            ? []
            : [
                {
                  file,
                  span,
                  extent: clause,
                  target,
                  resource: key.startsWith(prefix) ? key.slice(prefix.length) : key,
                },
              ];
        });
      }),
  );
}

export const storageSwitch: Layer<CalicoRegistry> = {
  id: 'apiserver-storage-switch',
  title: 'API server storage switch',
  step: 14,
  directory: STORAGE_SWITCH,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, routes(registry), undefined),
  scaffold(writer) {
    const among = [storageSwitch, statusSwitch].flatMap((layer) => writer.registry.sites(layer));
    writer.addEntry(undefined, { among: among.filter((site) => !writer.others.includes(site)).map(entryOf) });
  },
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly, routedOutsideSwitch(storageAdapter)],
    gap: whenAbsent((kind, registry) => ({
      problem: 'has no case in the storage switch of the API server (NewStorage)',
      effect: 'the API server exits as soon as it sets up its storage',
      remedy: `Add case "${registry.group}/${registry.pluralOf(kind)}".`,
    })),
  },
};

export const statusSwitch: Layer<CalicoRegistry> = {
  id: 'apiserver-status-switch',
  title: 'API server storage switch for /status',
  directory: STORAGE_SWITCH,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, routes(registry), 'status'),
  scaffold(writer) {
    const model = writer.plainest(writer.others.map(entryOf));
    for (const own of writer.registry.sites(storageSwitch, writer.kind))
      writer.addBelow(entryOf(own), `\t${writer.copy(model, own.file)}`);
  },
  required: statusRequirement(
    () => storageSwitch,
    (kind, registry) => ({
      problem: 'has no /status case in the storage switch',
      remedy: `Add case "${registry.group}/${registry.pluralOf(kind)}/status" to NewStorage.`,
    }),
    sharesStorageWithStatus,
    routedOutsideSwitch(statusAdapter),
  ),
};
