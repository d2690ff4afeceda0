import type { SchemeSite } from '../../../layers/common/scheme-entries.js';
import { schemeGap, writeSchemeEntries } from '../../../layers/common/scheme-entries.js';
import type { LayerPath } from '../../../layers/layer-path.js';
import type { Layer } from '../../../layers/layer.js';
import type { Role } from '../../../layers/mentions.js';
import { nameOf, type Node } from '../../../syntax/go/ast.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { internalOnly, notCrdBacked } from '../exemptions.js';
import { scanCalls } from '../functions.js';
import { V1_SCHEME } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

/** What a constructor stands for. */
const BUILT = new Map<Role, Role>([
  ['constructor', 'type'],
  ['list-constructor', 'list'],
]);

/** The types given to AddKnownTypes, one by one or as a slice. */
function knownTypes(registry: CalicoRegistry, directory: LayerPath | string): SchemeSite[] {
  const entriesOf = (file: SourceFile, argument: Node): { file: SourceFile; entry: Node }[] => {
    const [spread] = argument.kind === 'opaque' ? file.go.find('name', argument) : [];
    const variable = registry.project.resolve(file, spread);
    if (!variable || !('value' in variable.declaration) || variable.declaration.value?.kind !== 'composite')
      return [{ file, entry: argument }];
    const { name } = variable.declaration.name;
    const appended = registry.scan(directory, `append(${name},`).flatMap(({ file: holder, section }) =>
      holder.go
        .find('call', section)
        .filter(({ callee, args }) => nameOf(callee) === 'append' && nameOf(args[0]) === name)
        .flatMap(({ args }) => args.slice(1).map((entry) => ({ file: holder, entry }))),
    );
    return [
      ...variable.declaration.value.elements.map(({ value }) => ({ file: variable.file, entry: value })),
      ...appended,
    ];
  };
  return scanCalls(registry, directory, 'AddKnownTypes')
    .flatMap(({ file, call }) => call.args.slice(1).flatMap((argument) => entriesOf(file, argument)))
    .flatMap(({ file, entry }) => {
      const mention =
        registry.mentions.of(file, entry) ??
        (entry.kind === 'call' ? registry.mentions.of(file, entry.callee) : undefined);
      if (!mention) return [];
      const { kind, span, type } = mention;
      const role = BUILT.get(mention.role) ?? mention.role;
      return [{ kind, file, span, role, extent: entry, identity: `${type.file.path} ${type.name} ${role}` }];
    });
}

export const apiScheme: Layer<CalicoRegistry, SchemeSite> = {
  id: 'api-scheme',
  title: 'API scheme',
  step: 2,
  find: (registry) => knownTypes(registry, registry.apiDirectory),
  scaffold: writeSchemeEntries,
  required: {
    severity: 'error',
    exemptions: [internalOnly],
    gap: (kind, sites) => schemeGap(kind, sites, 'the API scheme (AllKnownTypes)'),
  },
};

export const v1Scheme: Layer<CalicoRegistry, SchemeSite> = {
  id: 'crd-v1-scheme',
  title: 'CRD v1 scheme',
  step: 5,
  directory: V1_SCHEME,
  find: (registry) => knownTypes(registry, V1_SCHEME),
  scaffold: writeSchemeEntries,
  required: {
    severity: 'error',
    exemptions: [notCrdBacked],
    gap: (kind, sites, registry) =>
      schemeGap(kind, sites, `the CRD v1 scheme (${registry.storageGroup})`, (kind.twin ?? kind).name),
  },
};
