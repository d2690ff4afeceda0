import { fieldValue, nameOf, type Call, type Node } from '../../../syntax/go/ast.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Layer, Site } from '../../../layers/layer.js';
import { consumers, syncerDeclarations } from '../consumers.js';
import { SYNCERS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { keyedBackendClient } from './backend-client.js';
import { entryOf } from '../../../layers/writer.js';

export interface SyncerSite extends Site {
  readonly processor: Node | undefined;
}

/** Where a loop or a helper makes the entries, the Kinds in the file's lists of strings and calls of its own functions. */
function passedIn(registry: CalicoRegistry, file: SourceFile): SyncerSite[] {
  const sections = syncerDeclarations(registry).flatMap((each) => (each.file === file ? each.section : []));
  const isOwn = ({ callee }: Call): boolean => callee.kind === 'name' && !callee.qualifier && !callee.operand;
  const values = sections.flatMap((section) => [
    ...file.go.find('call', section).flatMap((call) => (isOwn(call) ? call.args : [])),
    ...file.go
      .find('composite', section)
      .flatMap(({ elements }) => elements.flatMap(({ key, value }) => (key ? [] : value))),
  ]);
  return values.flatMap((value) => {
    const kind = value.kind === 'name' ? registry.mentions.ofConstant(file, value)?.kind : undefined;
    return kind ? [{ kind, file, span: value, processor: undefined }] : [];
  });
}

export const syncers: Layer<CalicoRegistry, SyncerSite> = {
  id: 'syncer',
  title: 'Syncers',
  step: 17,
  directory: SYNCERS,
  find: (registry) =>
    syncerDeclarations(registry).flatMap(({ file, section }) =>
      file.go.find('composite', section).flatMap((entry) => {
        const options = fieldValue(entry, 'ListInterface');
        if (options?.kind !== 'composite') return [];
        const given = fieldValue(options, 'Kind');
        const constant = registry.mentions.ofConstant(file, given);
        if (!constant && given?.kind === 'name' && !given.qualifier) return passedIn(registry, file);
        const kind =
          constant?.kind ??
          registry.sites(keyedBackendClient).find((site) => site.listOptions === nameOf(options.type))?.kind;
        return kind
          ? [
              {
                kind,
                file,
                span: constant?.span ?? options,
                extent: entry,
                processor: fieldValue(entry, 'UpdateProcessor'),
              },
            ]
          : [];
      }),
    ),
  offer: { name: 'syncer', gives: 'Felix watches it, and calico-node may read it' },
  scaffold(writer) {
    const { registry, kind, others } = writer;
    const feed = registry.sites(consumers, kind)[0]?.feeds[0]?.file;
    const listed = others.filter(({ file }) => (feed ? file === feed : file.path.includes('felixsyncer/')));
    // A resource with no update processor is passed on as it is.
    writer.addEntry(listed.filter(({ processor }) => !processor).map(entryOf));
  },
  required: {
    code: 'syncer-missing-kind',
    severity: 'warning',
    exemptions: [
      (kind, registry) =>
        registry.sites(consumers, kind).length > 0 ? undefined : 'No component expects it from a syncer.',
    ],
    home: (kind, registry) => registry.sites(consumers, kind)[0]?.feeds[0],
    gap(kind, sites, registry) {
      const starved = registry
        .sites(consumers, kind)
        .find(({ feeds }) => !sites.some((site) => feeds.some((feed) => feed.file === site.file)));
      if (!starved) return undefined;
      return {
        problem: `is expected by ${starved.component}, but none of that component's syncers lists it`,
        effect: 'that code never runs',
        remedy: `Add model.ResourceListOptions{Kind: Kind${kind.name}} to the syncer.`,
        at: starved.feeds[0],
        related: [{ ...starved.wait, message: `${starved.component} waits for ${kind.name} here.` }],
      };
    },
  },
};
