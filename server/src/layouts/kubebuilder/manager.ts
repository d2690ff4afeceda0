// The code that serves a Kind, and its wiring into the manager.
import { withArticle } from '../../base/article.js';
import { nameLocation } from '../../go/package.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { installSites } from '../../layers/common/package-layers.js';
import { matchesIn, packageKey } from '../../layers/common/sites.js';
import { whenAbsent, type Exemption, type Kind, type Layer, type Site } from '../../layers/layer.js';
import { builderSites, controllers, reconcilerOf, type BuilderSite } from './controllers.js';
import { mainOf } from './files.js';
import { writeController, writeControllerSetup, writeManagerScheme } from './scaffold/manager.js';

export const controller: Layer<GroupRegistry, BuilderSite> = {
  id: 'controller',
  title: 'Controller',
  own: 'file',
  find: (registry) => registry.sites(controllers),
  offer: { name: 'controller', gives: 'a controller that does nothing yet, set up in main and allowed to watch it' },
  scaffold: writeController,
  required: 'Not every Kind is reconciled, and only in one version.',
};

export const hasNoController: Exemption<GroupRegistry> = (kind, registry) =>
  registry.has(controller, kind) ? undefined : 'No controller is for it.';

const hasNoManager: Exemption<GroupRegistry> = (_, registry) =>
  mainOf(registry) ? undefined : 'The project has no manager of its own.';

function inMain(_: Kind, registry: GroupRegistry): Pick<Site, 'file' | 'span'> | undefined {
  const file = mainOf(registry);
  const declaration = file?.go.declared('main');
  return file && declaration && nameLocation({ file, declaration });
}

export const controllerSetup: Layer<GroupRegistry> = {
  id: 'controller-setup',
  title: 'Controller setup',
  find: (registry) =>
    registry.kinds.flatMap((kind) => {
      const name = reconcilerOf(kind, registry);
      if (!name) return [];
      const made = new RegExp(String.raw`((?<=\.|\bnew\(|\bvar \w+ )${name}\b|\b${name}(?=\{))`, 'dg');
      return registry
        .sourcesWith('', name)
        .flatMap((file) => matchesIn(file, made).map(({ span }) => ({ kind, file, span })));
    }),
  scaffold: writeControllerSetup,
  required: {
    severity: 'warning',
    exemptions: [
      hasNoController,
      hasNoManager,
      (kind, registry) => (reconcilerOf(kind, registry) ? undefined : 'Its controller is not a type named after it.'),
    ],
    home: inMain,
    gap: whenAbsent((kind, registry) => ({
      problem: 'has a controller that is never set up',
      effect: 'its objects are not reconciled',
      remedy: `Call SetupWithManager on ${withArticle(reconcilerOf(kind, registry) ?? kind.name)} in main.`,
    })),
  },
};

export const managerScheme: Layer<GroupRegistry> = {
  id: 'scheme-install',
  title: "Manager's scheme",
  find: installSites,
  customary: true,
  scaffold: writeManagerScheme,
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    exemptions: [
      hasNoController,
      hasNoManager,
      ({ type }) =>
        type.package.files.some((file) => /AddToScheme\(\w*[sS]cheme\.Scheme\)/.test(file.text))
          ? 'Its package adds itself to a scheme.'
          : undefined,
    ],
    home: inMain,
    gap: whenAbsent(({ version }) => ({
      problem: "is in a package that is never added to the manager's scheme",
      effect: 'its controller fails to start',
      remedy: `Call the AddToScheme of ${version} in main.`,
    })),
  },
};

export const webhook: Layer<GroupRegistry> = {
  id: 'webhook',
  title: 'Webhook',
  own: 'file',
  find: (registry) => builderSites(registry, 'NewWebhookManagedBy'),
  required: 'It is optional.',
};

export const conversion: Layer<GroupRegistry> = {
  id: 'conversion',
  title: 'Conversion',
  own: 'file',
  find: (registry) =>
    registry.kinds.flatMap((kind) =>
      ['Hub', 'ConvertTo', 'ConvertFrom'].flatMap((name) => {
        const method = kind.type.package.method(kind.name, name);
        return method ? [{ ...method, kind }] : [];
      }),
    ),
  required: 'Only versions that a webhook converts between have it.',
};
