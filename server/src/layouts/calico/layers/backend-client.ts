import { whenAbsent, type Layer } from '../../../layers/layer.js';
import { slipAt } from '../../../layers/mentions.js';
import { asEntry } from '../../../layers/writer.js';
import { backendRegistrations, registrarOf, type BackendSite } from '../backend-registrations.js';
import { internalOnly, notCrdBacked, storageOnly, without } from '../exemptions.js';
import { BACKEND } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { resourceClient } from './resource-client.js';

function backendSites(registry: CalicoRegistry, withOwnKey: boolean): BackendSite[] {
  const sites = registry.sites(backendRegistrations).filter(({ hasOwnKey }) => hasOwnKey === withOwnKey);
  return sites.map((site) => {
    const { kind, file, client, constructorName } = site;
    const other = registry.sites(resourceClient).find((each) => each.constructorName === constructorName)?.kind;
    return { ...site, slips: client && other && other !== kind ? [slipAt({ file, span: client }, other)] : [] };
  });
}

export const backendClient: Layer<CalicoRegistry, BackendSite> = {
  id: 'backend-client',
  title: 'Kubernetes backend registration',
  step: 8,
  directory: BACKEND,
  find: (registry) => backendSites(registry, false),
  scaffold: asEntry,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }, registry) => ({
      problem: 'is not registered with the Kubernetes backend client',
      effect: 'every operation on it fails as unsupported',
      remedy: `Register Kind${name} with its resource client (${registrarOf(registry)}).`,
    })),
  },
};

export const keyedBackendClient: Layer<CalicoRegistry, BackendSite> = {
  id: 'backend-own-key',
  title: 'Backend registration under its own key',
  step: 8,
  directory: BACKEND,
  find: (registry) => backendSites(registry, true),
  required: {
    severity: 'error',
    exemptions: [
      (kind, registry) => {
        const hasKeyType = kind.twin && registry.hasLegacyKey(kind.twin.name);
        return hasKeyType || storageOnly(kind, registry) ? undefined : 'It is reached through ResourceKey alone.';
      },
    ],
    home: (_kind, registry) => [...registry.sites(backendClient), ...registry.sites(keyedBackendClient)].at(-1),
    gap: whenAbsent((_, registry) => ({
      problem: 'is not registered with the Kubernetes backend client under its own key type',
      effect: 'operations that use that key fail as unsupported',
      remedy: `Call ${registrarOf(registry)} with its key and list options.`,
    })),
  },
};

export const backendCleanup: Layer<CalicoRegistry> = {
  id: 'backend-cleanup',
  title: 'Backend cleanup list',
  step: 8,
  directory: BACKEND,
  find: (registry) =>
    registry
      .scan(BACKEND, 'Clean(', ({ name }) => name === 'Clean')
      .flatMap(({ file, section }) =>
        file.go
          .find('composite', section)
          .filter((literal) => literal.type?.kind === 'slice' || literal.type?.kind === 'array')
          .flatMap((literal) =>
            literal.elements.flatMap(({ value }) => registry.mentions.ofConstant(file, value) ?? []),
          )
          .map(({ kind, span, type }) => ({ kind, file, span, identity: type.name })),
      ),
  scaffold: asEntry,
  required: {
    severity: 'warning',
    exemptions: [notCrdBacked, without(() => backendClient)],
    gap: whenAbsent(({ name }) => ({
      problem: "is not in the cleanup list of the backend's Clean",
      effect: 'tests leave its objects behind for the next test',
      remedy: `Add Kind${name} to the list.`,
    })),
  },
};
