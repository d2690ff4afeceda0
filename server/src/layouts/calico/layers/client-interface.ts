import { nameOf, type Interface } from '../../../syntax/go/ast.js';
import { whenAbsent, type Layer, type Site } from '../../../layers/layer.js';
import { slipsAmong } from '../../../layers/mentions.js';
import { asFile } from '../../../layers/writer.js';
import { scopeClaim } from '../claims.js';
import { internalOnly, sharesStorageWithStatus, storageOnly } from '../exemptions.js';
import { CLIENT } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { writeUpdateStatus } from '../scaffold/client.js';
import { statusRequirement } from '../status.js';

export const CLIENT_INTERFACE = /^(\w+)Interface$/;

interface ClientSite extends Site {
  readonly type: Interface;
}

export const typedClient: Layer<CalicoRegistry, ClientSite> = {
  id: 'clientv3-client',
  title: 'clientv3 typed client',
  step: 11,
  directory: CLIENT,
  own: 'file',
  find: (registry) =>
    registry
      .scan(CLIENT, 'Interface interface', ({ keyword }) => keyword === 'type')
      .flatMap(({ file, section }) =>
        section.parsed.declarations.flatMap((declaration) => {
          const kind = registry.mentions.spelledIn(declaration.name.name, CLIENT_INTERFACE);
          if (!kind || declaration.kind !== 'type' || declaration.type.kind !== 'interface') return [];
          const { type } = declaration;
          // A namespaced Kind is fetched by namespace and name, any other by name alone.
          const scopes = type.methods.flatMap(({ name, parameters }) => {
            const strings = parameters.filter((parameter) => nameOf(parameter) === 'string').length;
            return /^(Get|Delete)$/.test(name.name) && strings > 0
              ? [scopeClaim({ file, span: name }, strings > 1)]
              : [];
          });
          const standard = type.methods.filter(({ name }) =>
            /^(Create|Update|UpdateStatus|Delete|Get|List)$/.test(name.name),
          );
          const slips = slipsAmong(
            standard.flatMap((method) => registry.mentions.within(file, method)),
            kind,
          );
          return [{ kind, file, span: declaration.name, type, scopes, slips }];
        }),
      ),
  scaffold: asFile,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }, registry) => ({
      problem: 'has no clientv3 typed client',
      effect: 'neither the API server nor calicoctl can reach it',
      remedy: `Declare ${name}Interface and its implementation in ${registry.pathOf(CLIENT)}.`,
    })),
  },
};

export const statusUpdate: Layer<CalicoRegistry> = {
  id: 'clientv3-update-status',
  title: 'clientv3 UpdateStatus',
  directory: CLIENT,
  find: (registry) =>
    registry
      .sites(typedClient)
      .flatMap(({ kind, file, type }) =>
        type.methods
          .filter(({ name }) => name.name === 'UpdateStatus')
          .map((method) => ({ kind, file, span: method.name, extent: method })),
      ),
  scaffold: (writer) => writeUpdateStatus(writer, typedClient),
  required: statusRequirement(
    () => typedClient,
    ({ name }) => ({
      problem: 'has no UpdateStatus in its clientv3 client',
      remedy: `Add UpdateStatus to ${name}Interface.`,
    }),
    sharesStorageWithStatus,
  ),
};
