import { contains, type Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Site } from '../../../layers/layer.js';
import { whenAbsent, type Layer } from '../../../layers/layer.js';
import { entryOf, giveUp, type Piece, type Writer } from '../../../layers/writer.js';
import { routeSites } from '../claims.js';
import { internalOnly, sharesStorageWithStatus, storageOnly } from '../exemptions.js';
import { callsTo } from '../functions.js';
import { REST_PROVIDER } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { constructionOf, optionRoutes, storageRoutes, variablesOf } from '../rest.js';
import { statusRequirement } from '../status.js';
import { statusRest } from './rest-registry.js';

export const restOptions: Layer<CalicoRegistry> = {
  id: 'apiserver-rest-options',
  title: 'REST provider options',
  step: 16,
  directory: REST_PROVIDER,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, optionRoutes(registry), undefined),
  scaffold: writeOptions,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent((kind, registry) => ({
      problem: "has no options in the API server's REST provider",
      effect: 'its registry cannot be given a storage',
      remedy: `Call GetRESTOptions for "${registry.pluralOf(kind)}".`,
    })),
  },
};

export const restStorage: Layer<CalicoRegistry> = {
  id: 'apiserver-rest-storage',
  title: 'REST provider storage map',
  step: 16,
  directory: REST_PROVIDER,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, storageRoutes(registry), undefined),
  scaffold: writeStorage,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent((kind, registry) => ({
      problem: "is not in the storage map of the API server's REST provider",
      effect: 'the Calico API server does not serve it',
      remedy: `Set storage["${registry.pluralOf(kind)}"].`,
    })),
  },
};

export const statusOptions: Layer<CalicoRegistry> = {
  id: 'apiserver-status-options',
  title: 'REST provider options for /status',
  directory: REST_PROVIDER,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, optionRoutes(registry), 'status'),
  scaffold: writeStatusOptions,
  required: statusRequirement(
    () => restOptions,
    (kind, registry) => ({
      problem: 'has no /status options in the REST provider',
      remedy: `Call GetRESTOptions for "${registry.pluralOf(kind)}/status".`,
    }),
    sharesStorageWithStatus,
  ),
};

export const statusStorage: Layer<CalicoRegistry> = {
  id: 'apiserver-status-storage',
  title: 'REST provider storage map for /status',
  directory: REST_PROVIDER,
  keyedByPlural: true,
  find: (registry) => routeSites(registry, storageRoutes(registry), 'status'),
  scaffold: (writer) => writeStorage(writer, 'status'),
  required: statusRequirement(
    () => restStorage,
    (kind, registry) => ({
      problem: 'has no /status entry in the storage map',
      remedy: `Set storage["${registry.pluralOf(kind)}/status"].`,
    }),
  ),
};

function optionsBlockOf(site: Site, { shape }: Writer<CalicoRegistry>): Piece {
  const piece = entryOf(site);
  const names = callsTo(site.file, piece.span, 'NewOptions')[0]?.args.at(-1);
  const newText = `[]string{${shape.shortNames.map((name) => `"${name}"`).join(', ')}}`;
  return { ...piece, patches: () => (names?.kind === 'composite' ? [{ span: names, newText }] : []) };
}

function refuseRedeclaring({ registry, kind }: Writer<CalicoRegistry>, file: SourceFile, role: string): void {
  const name = registry.codeNamesOf(kind)[role];
  if (file.text.includes(`\t${name} :=`)) giveUp(`${name} is declared already`);
}

function writeOptions(writer: Writer<CalicoRegistry>): void {
  const blocks = writer.others
    .filter((site) => variablesOf(site).length === 2)
    .map((site) => optionsBlockOf(site, writer));
  const model = writer.plainest(blocks);
  const { file } = model;
  refuseRedeclaring(writer, file, 'options');
  const last = [restOptions, statusOptions]
    .flatMap((layer) => writer.registry.sites(layer).map(entryOf))
    .filter((piece) => piece.file === file)
    .reduce((a, b) => (a.span.end > b.span.end ? a : b));
  writer.addBelow(last, `\n\t${writer.copy(model, file)}`);
}

function writeStatusOptions(writer: Writer<CalicoRegistry>): void {
  const [own = giveUp('it has no options')] = writer.registry.sites(restOptions, writer.kind);
  refuseRedeclaring(writer, own.file, 'statusOptions');
  const model = writer.plainest(writer.others.map((site) => optionsBlockOf(site, writer)));
  writer.addBelow(entryOf(own), `\n\t${writer.copy(model, own.file)}`);
}

/** Of the resource, or of its /status: a registry with both gives them in one call. */
function writeStorage(writer: Writer<CalicoRegistry>, subresource?: 'status'): void {
  const { registry, kind, shape } = writer;
  const entries = [restStorage, statusStorage].flatMap((layer) => registry.sites(layer).map(entryOf));
  const [last = giveUp('there is no storage map')] = entries.toSorted((a, b) => b.span.end - a.span.end);
  const built = constructionOf(registry, kind);
  const result = built?.results[subresource ? 1 : 0];
  if (result) {
    const map = /^\w+/.exec(last.file.text.slice(last.span.start))?.[0];
    const key = [shape.plural, subresource].filter(Boolean).join('/');
    return writer.addBelow(entries.find((entry) => entry.kind === kind) ?? last, `\t${map}["${key}"] = ${result}`);
  }
  if (!subresource && !registry.has(statusRest, kind)) {
    const isWhole = ({ kind: other, span }: Piece): boolean => {
      const call = constructionOf(registry, other)?.call;
      return call?.args.length === 2 && contains(span, call);
    };
    const model = writer.plainest(writer.others.map(entryOf).filter(isWhole));
    return writer.addBelow(last, `\t${writer.copy(model, last.file)}`);
  }

  if (built && built.call.args.length !== 2) giveUp('its NewREST takes arguments of its own');
  const blocks = registry.sites(statusStorage).flatMap((site): Piece[] => {
    const start = constructionOf(registry, site.kind)?.statement.start;
    const span: Span = { start: start ?? 0, end: entryOf(site).span.end };
    const isOwnBlock = entries.every((entry) => entry.kind === site.kind || !contains(span, entry.span));
    return start !== undefined && isOwnBlock ? [{ kind: site.kind, file: site.file, span }] : [];
  });
  const text = writer.copy(writer.plainest(blocks), last.file);
  if (built) writer.replace({ file: built.file, span: built.statement }, text);
  else writer.addBelow(last, `\n\t${text}`);
}
