import type { Node } from '../../../syntax/go/ast.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Gap, Kind, Layer, Site } from '../../layer.js';
import type { Role } from '../../mentions.js';
import { internalOnly, notCrdBacked } from '../excuses.js';
import { scanCalls } from '../functions.js';
import { LIBRARY } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

interface SchemeSite extends Site {
  readonly role: Role;
}

/** The types given to AddKnownTypes, one by one or as a slice. */
function knownTypes(registry: CalicoRegistry, directory: string): SchemeSite[] {
  const entriesOf = (file: SourceFile, argument: Node): { file: SourceFile; entry: Node }[] => {
    const [spread] = argument.kind === 'opaque' ? file.go.find('name', argument) : [];
    const variable = registry.project.resolve(file, spread);
    if (!variable || !('value' in variable.declaration) || variable.declaration.value?.kind !== 'composite')
      return [{ file, entry: argument }];
    return variable.declaration.value.elements.map(({ value }) => ({ file: variable.file, entry: value }));
  };
  return scanCalls(registry, directory, 'AddKnownTypes')
    .flatMap(({ file, call }) => call.args.slice(1).flatMap((argument) => entriesOf(file, argument)))
    .flatMap(({ file, entry }) => {
      const mention = registry.mentions.of(file, entry);
      if (!mention) return [];
      const { kind, span, role, type } = mention;
      return [{ kind, file, span, role, extent: entry, identity: `${type.file.path} ${type.name} ${role}` }];
    });
}

function schemeGap(kind: Kind, sites: readonly SchemeSite[], scheme: string, stored: string): Gap | undefined {
  const lacks = (role: Role): boolean => !sites.some((site) => site.role === role);
  const absent = [...(lacks('type') ? [stored] : []), ...(lacks('list') && kind.type.list ? [`${stored}List`] : [])];
  if (absent.length === 0) return undefined;
  return {
    problem: lacks('type') ? `is not registered in ${scheme}` : `is registered in ${scheme} without its List`,
    effect: lacks('type') ? 'clients cannot encode or decode it' : 'listing it fails',
    remedy: `Add ${absent.map((name) => `&${name}{}`).join(' and ')} to the known types.`,
    at: sites[0],
  };
}

export const apiScheme: Layer<CalicoRegistry, SchemeSite> = {
  id: 'api-scheme',
  title: 'API scheme',
  step: 2,
  find: (registry) => knownTypes(registry, 'api/pkg/apis'),
  required: {
    severity: 'error',
    excuses: [internalOnly],
    gap: (kind, sites) => schemeGap(kind, sites, 'the API scheme (AllKnownTypes)', kind.name),
  },
};

export const v1Scheme: Layer<CalicoRegistry, SchemeSite> = {
  id: 'crd-v1-scheme',
  title: 'CRD v1 scheme',
  step: 5,
  directory: `${LIBRARY}/apis`,
  // Older releases build this scheme inside the backend.
  find: (registry) => knownTypes(registry, LIBRARY),
  required: {
    severity: 'error',
    excuses: [notCrdBacked],
    gap: (kind, sites, registry) =>
      schemeGap(kind, sites, `the CRD v1 scheme (${registry.storageGroup})`, (kind.twin ?? kind).name),
  },
};
