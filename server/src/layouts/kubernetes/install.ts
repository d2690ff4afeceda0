import { posix } from 'node:path';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { docOf, installSites } from '../../layers/common/package-layers.js';
import { matchesIn, packageKey } from '../../layers/common/sites.js';
import { newObjectSites } from '../../layers/common/storage.js';
import { whenAbsent, type Kind, type Layer, type Site } from '../../layers/layer.js';
import { internalPackageOf } from './conversion.js';
import { writeInstall, writeInstallImport, writeStorage } from './scaffold.js';

function installerOf(kind: Kind, registry: GroupRegistry): Site | undefined {
  return registry.sites(install, kind).find(({ file }) => posix.basename(file.directory) === 'install');
}

/** A program that serves APIs, as opposed to a library of them, whose users do the installing. */
function serverOf(registry: GroupRegistry): Site['file'] | undefined {
  return registry.sourcesWith('', 'InstallAPIGroup')[0];
}

export const install: Layer<GroupRegistry> = {
  id: 'scheme-install',
  title: 'Installer',
  find: installSites,
  scaffold: writeInstall,
  takesRounds: true,
  required: {
    severity: 'warning',
    sharedBy: packageKey,
    exemptions: [
      (kind, registry) =>
        registry.versionsOf(kind).some((each) => internalPackageOf(each, registry))
          ? undefined
          : 'It is not both internal and versioned, so no server here installs it.',
    ],
    home(kind, registry) {
      const sibling = registry.versionsOf(kind).map((each) => installerOf(each, registry));
      return sibling.find(Boolean) ?? (serverOf(registry) && docOf(kind));
    },
    gap: whenAbsent(({ type }) => ({
      problem: 'is in a package that no installer adds to a scheme',
      effect: 'the API server does not know this version',
      remedy: `Call ${type.package.name}.AddToScheme in the install/install.go of its group.`,
    })),
  },
};

export const installImport: Layer<GroupRegistry> = {
  id: 'install-import',
  title: 'Import of the installer',
  find: (registry) =>
    registry.sourcesWith('', '/install"').flatMap((file) =>
      matchesIn(file, /^(?:import)?[ \t]*(?:[\w.]+ )?"(\S+\/install)"/dgm).flatMap(({ span, value }) => {
        const directory = registry.project.packageAt(value, file)?.directory;
        const kinds = registry.kinds.filter(
          (kind) => directory && installerOf(kind, registry)?.file.directory === directory,
        );
        return kinds.map((kind) => ({ kind, file, span }));
      }),
    ),
  scaffold: (writer) =>
    writeInstallImport(writer, installerOf(writer.kind, writer.registry)?.file, serverOf(writer.registry)),
  required: {
    severity: 'warning',
    sharedBy: (kind, registry) => installerOf(kind, registry)?.file.directory ?? '',
    exemptions: [
      (kind, registry) => (installerOf(kind, registry) ? undefined : 'Its group has no install package.'),
      (_, registry) => (serverOf(registry) ? undefined : 'The project has no API server of its own.'),
      (kind, registry) =>
        registry.sites(install, kind).every(({ file }) => file.directory.endsWith('install'))
          ? undefined
          : 'It is also added to a scheme directly.',
    ],
    home(_, registry) {
      const file = serverOf(registry);
      return file?.go.packageClause && { file, span: file.go.packageClause.nameSpan };
    },
    gap: whenAbsent((kind, registry) => ({
      problem: 'has an installer that nothing imports',
      effect: 'the API server does not know its group',
      remedy: `Import ${installerOf(kind, registry)?.file.directory} in the server, and call its Install if it has one.`,
    })),
  },
};

export const restStorage: Layer<GroupRegistry> = {
  id: 'rest-storage',
  title: 'REST storage',
  own: 'directory',
  find: (registry) =>
    newObjectSites(registry, 'NewFunc:', /\bNewFunc:\s+func\(\) runtime\.Object \{\s*return (&\w+\.\w+\{\})/dg),
  offer: { name: 'storage', gives: 'its REST storage, without which the API server does not serve it' },
  scaffold: writeStorage,
  required: 'Only the internal type of a Kind that the project stores has one.',
};
