import { deepCopyMarkerOf } from '../../api/type-markers.js';
import { whenAbsent, type Exemption, type Kind, type Layer, type Site } from '../layer.js';
import type { Registry } from '../registry.js';
import type { GroupRegistry } from './group-registry.js';
import { matchesIn, siteInPackage } from './sites.js';
import { staleGap } from './stale-gap.js';
import { hasNoClient, lacksVerbs } from './type-evidence.js';
import { isCrdSourceOnly } from './unserved.js';

export function deepCopyLayer<R extends Registry>(...exemptions: Exemption<R>[]): Layer<R> {
  return {
    id: 'generated-deepcopy',
    title: 'Generated deepcopy',
    find: (registry) =>
      registry.kinds.flatMap((kind) =>
        [kind.name, `${kind.name}List`].flatMap((receiver) => {
          const method = kind.type.package.method(receiver, 'DeepCopyObject');
          return method ? [{ ...method, kind }] : [];
        }),
      ),
    required: {
      code: 'stale-generated',
      severity: 'warning',
      exemptions: [...exemptions, ({ type }) => (deepCopyMarkerOf(type) ? undefined : 'It has no deepcopy marker.')],
      gap(kind, sites, registry) {
        const marked = [kind.type, kind.type.list].filter((type) => type && deepCopyMarkerOf(type));
        return sites.length < marked.length
          ? staleGap('deepcopy', registry.commandFor(kind.type.file, 'deepcopy'))
          : undefined;
      },
    },
  };
}

export const generatedDeepCopy = deepCopyLayer<GroupRegistry>(isCrdSourceOnly);

/** A generated file is about the Kind of that name in a package that it imports, and is named after it. */
function clientSites(registry: GroupRegistry, directory: RegExp, suffix: string, pattern: RegExp): Site[] {
  return registry.goWith(suffix, directory).flatMap((file) =>
    matchesIn(file, pattern).flatMap(({ span, value }) => {
      const imported = file.go.imports.flatMap(({ path }) => registry.kindsIn(registry.project.packageAt(path, file)));
      const kinds = imported.filter(({ name }) => name === value);
      const kind = kinds.find(({ version }) => file.directory.endsWith(`/${version}`)) ?? kinds[0];
      return kind ? [{ kind, file, span }] : [];
    }),
  );
}

function clientLayer(
  title: string,
  directory: RegExp,
  suffix: string,
  ...exemptions: ((kind: Kind) => string | undefined)[]
): Layer<GroupRegistry> {
  const pattern = new RegExp(String.raw`^type (\w+)${suffix}`, 'dgm');
  const layer: Layer<GroupRegistry> = {
    id: `generated-${title}`,
    title: `Generated ${title}`,
    find: (registry) => clientSites(registry, directory, suffix, pattern),
    required: {
      code: 'stale-generated',
      severity: 'warning',
      exemptions: [
        hasNoClient,
        ...exemptions,
        (kind, registry) =>
          siteInPackage(layer, kind, registry) ? undefined : `Its package has no generated ${title}.`,
      ],
      home: (kind, registry) => siteInPackage(layer, kind, registry),
      gap: whenAbsent(({ type }, registry) => staleGap(title, registry.commandFor(type.file, 'clients'))),
    },
  };
  return layer;
}

export const generatedClients = [
  clientLayer('clientset', /(^|\/)typed\//, 'Interface interface', lacksVerbs()),
  clientLayer('lister', /(^|\/)listers\w*\//, 'Lister interface', lacksVerbs('get', 'list')),
  clientLayer('informer', /(^|\/)informers\w*\//, 'Informer interface', lacksVerbs('list', 'watch')),
];

/** The generators have run on the Kind, and made no client for any Kind of its package. */
export function isLeftWithoutClient(kind: Kind, registry: GroupRegistry): boolean {
  return (
    !!kind.type.package.method(kind.name, 'DeepCopyObject')?.file.isGenerated &&
    !generatedClients.some((layer) => siteInPackage(layer, kind, registry))
  );
}
