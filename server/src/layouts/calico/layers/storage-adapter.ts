import { fieldValue, typeNameIn } from '../../../syntax/go/ast.js';
import type { Section } from '../../../syntax/go/file.js';
import { whenAbsent, type Layer, type Site } from '../../../layers/layer.js';
import { mostMentioned, roleSlips, slipsAmong, type Mention } from '../../../layers/mentions.js';
import { asFile } from '../../../layers/writer.js';
import { namespacedFlag } from '../claims.js';
import { internalOnly, sharesStorageWithStatus, storageOnly } from '../exemptions.js';
import { callsTo, literalBuiltBy } from '../functions.js';
import { STORAGE } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { writeStatusAdapter } from '../scaffold/status.js';
import { statusRequirement } from '../status.js';

export interface AdapterSite extends Site {
  readonly functionName: string;
  /** Whether clientv3 hands it the Kind's twin instead of the Kind; undefined where that does not show. */
  readonly getsTwin: boolean | undefined;
  readonly converter: string | undefined;
  /** It never asks clientv3 to create one. */
  readonly readOnly: boolean;
}

/** NewStorage, under any name: it switches on the resource, and calls the adapters. */
export function isDispatcher({ name, text }: Section): boolean {
  return name === 'NewStorage' || /\bcase "[\w.]+\/[\w/]+"[^]*\bNew\w+Storage\(/.test(text);
}

function adapters(registry: CalicoRegistry, forStatus: boolean): AdapterSite[] {
  const { mentions } = registry;
  return registry
    .scan(
      STORAGE,
      'Storage(',
      (section) => !section.receiver && /^New\w+Storage$/.test(section.name) && !isDispatcher(section),
    )
    .flatMap((scanned): AdapterSite[] => {
      const { file, section } = scanned;
      const plain = mentions.spelledIn(section.name, /^New(\w+)Storage$/);
      if (forStatus !== (!plain && section.name.endsWith('StatusStorage'))) return [];
      const built = literalBuiltBy(registry, scanned, /^resourceStore$/);
      const kind =
        plain ??
        mentions.spelledIn(section.name, /^New(\w+)StatusStorage$/) ??
        (built && mostMentioned(mentions.within(built.file, built.literal)));
      if (!kind) return [];
      const site = {
        kind,
        file,
        span: section.nameSpan,
        functionName: section.name,
        getsTwin: undefined,
        converter: undefined,
        readOnly: false,
      };
      // The two constructors of a Kind share one builder, which is judged once.
      if (!built || forStatus) return [site];

      const { builder, literal } = built;
      const field = (name: string): Mention | undefined => mentions.of(built.file, fieldValue(literal, name));
      const slips = [
        ...slipsAmong(mentions.within(built.file, builder), kind),
        ...['aapiType', 'libCalicoType'].flatMap((name) => roleSlips(field(name), kind, 'type')),
        ...['aapiListType', 'libCalicoListType'].flatMap((name) => roleSlips(field(name), kind, 'list')),
      ];
      const scopes = namespacedFlag(built.file, fieldValue(literal, 'isNamespaced'));
      const converter = typeNameIn(fieldValue(literal, 'converter'))?.name;
      const readOnly = callsTo(built.file, builder, 'Create').length === 0;
      const stored = field('libCalicoType');
      const getsTwin = stored?.kind === kind ? stored.type === kind.twin : undefined;
      return [{ ...site, slips, scopes, getsTwin, converter, readOnly }];
    });
}

export const storageAdapter: Layer<CalicoRegistry, AdapterSite> = {
  id: 'apiserver-storage-adapter',
  title: 'API server storage adapter',
  step: 13,
  directory: STORAGE,
  own: 'file',
  find: (registry) => adapters(registry, false),
  scaffold: asFile,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }, registry) => ({
      problem: 'has no API server storage adapter',
      effect: 'the Calico API server cannot reach its clientv3 client',
      remedy: `Declare New${name}Storage in ${registry.pathOf(STORAGE)}.`,
    })),
  },
};

export const statusAdapter: Layer<CalicoRegistry, AdapterSite> = {
  id: 'apiserver-status-adapter',
  title: 'API server status storage adapter',
  directory: STORAGE,
  find: (registry) => adapters(registry, true),
  scaffold: (writer) => writeStatusAdapter(writer, storageAdapter),
  required: statusRequirement(
    () => storageAdapter,
    ({ name }) => ({ problem: 'has no status storage adapter', remedy: `Declare New${name}StatusStorage.` }),
    sharesStorageWithStatus,
  ),
};
