import type { Layer, Site } from '../../../layers/layer.js';
import { slipsAmong } from '../../../layers/mentions.js';
import { asEntry } from '../../../layers/writer.js';
import { internalOnly, storageOnly } from '../exemptions.js';
import { registrarName, scanCalls } from '../functions.js';
import { MODEL } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { backendClient } from './backend-client.js';

interface ModelSite extends Site {
  /** The value of the constant: the Kind's name or its twin's. */
  readonly identity: string;
}

function registrarOf(registry: CalicoRegistry): string {
  return registrarName(registry, MODEL, 'registerResourceInfo', /^\t(\w+)(?:\[[\w.]+\])?\(\s*\w+\.Kind\w+,\s*"/gm);
}

export const backendModel: Layer<CalicoRegistry, ModelSite> = {
  id: 'backend-model',
  title: 'Backend model',
  step: 6,
  directory: MODEL,
  find: (registry) =>
    scanCalls(registry, MODEL, registrarOf(registry)).flatMap(({ file, call }) => {
      // The constant is the key: Kubernetes' own Kinds are registered with Calico's types.
      const [constant, pluralArgument, typeArgument = call.typeArguments[0]] = call.args;
      const key = registry.mentions.ofConstant(file, constant);
      if (!key) return [];
      const { kind, span, type } = key;
      const plural = registry.project.stringOf(file, pluralArgument);
      const spellings = plural
        ? [{ ...plural, form: 'plural' as const, value: plural.value.toLowerCase(), of: type.name }]
        : [];
      const slips = slipsAmong([registry.mentions.of(file, typeArgument)], kind);
      return [{ kind, file, span, extent: call, spellings, slips, identity: type.name }];
    }),
  scaffold: asEntry,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap(kind, sites, registry) {
      const name = registry.sites(backendClient, kind)[0]?.name;
      if (sites.some((site) => name === undefined || site.identity === name)) return undefined;
      return {
        problem: 'is not registered in the backend model',
        effect: 'it has no datastore key, and cannot be stored in etcd or sent by Typha',
        remedy: `Call ${registrarOf(registry)} for Kind${name ?? kind.name} with the plural "${registry.pluralOf(kind, name)}".`,
      };
    },
  },
};
