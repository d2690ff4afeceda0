import type { Scope } from '../../../api/type-markers.js';
import { fieldValue, nameOf, typeNameIn } from '../../../syntax/go/ast.js';
import type { Section } from '../../../syntax/go/file.js';
import type { Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Site } from '../../../layers/layer.js';
import { whenAbsent, type Claim, type Kind, type Layer, type Spelling } from '../../../layers/layer.js';
import { slipsAmong } from '../../../layers/mentions.js';
import type { Scanned } from '../../../layers/registry.js';
import { giveUp, type Writer } from '../../../layers/writer.js';
import { namespacedFlag, scopeClaim } from '../claims.js';
import { internalOnly, storageOnly } from '../exemptions.js';
import { REGISTRIES } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { constructionOf, kindServedBy } from '../rest.js';
import { writeStatusRest } from '../scaffold/status.js';
import { statusRequirement } from '../status.js';
import { storageAdapter } from './storage-adapter.js';

function declarationsNamed(registry: CalicoRegistry, name: string): (Scanned & { kind: Kind })[] {
  const declares = (section: Section): boolean =>
    section.name === name || (!section.name && section.parsed.declarations.some((each) => each.name.name === name));
  return registry.scan(REGISTRIES, name, declares).flatMap((scanned) => {
    const kind = kindServedBy(registry, registry.project.packageOf(scanned.file));
    return kind ? [{ ...scanned, kind }] : [];
  });
}

function keyScopes(file: SourceFile, within: Span): Claim<Scope>[] {
  return file.go.find('call', within).flatMap(({ callee, args }) => {
    const name = nameOf(callee) ?? '';
    if (/^(No)?NamespaceKeyFunc$/.test(name)) return [scopeClaim({ file, span: callee }, !name.startsWith('No'))];
    return /^Key(Root)?Func$/.test(name) ? namespacedFlag(file, args[0]) : [];
  });
}

function qualifiedResources(registry: CalicoRegistry, kind: Kind, { file, section }: Scanned): Spelling[] {
  return file.go.find('composite', section).flatMap((literal) => {
    const value = fieldValue(literal, 'DefaultQualifiedResource');
    const plural = value?.kind === 'call' ? registry.project.stringOf(file, value.args[0]) : undefined;
    return plural
      ? [
          {
            ...plural,
            form: 'plural',
            value: plural.value.toLowerCase().replace(/\/status$/, ''),
            of: kind.name,
            minor: true,
          },
        ]
      : [];
  });
}

export const restRegistry: Layer<CalicoRegistry> = {
  id: 'apiserver-registry',
  title: 'API server registry',
  step: 12,
  directory: REGISTRIES,
  own: 'directory',
  find: (registry) =>
    declarationsNamed(registry, 'NewREST').map((scanned) => {
      const { kind, file, section } = scanned;
      const functions = [section, ...['EmptyObject', 'NewList'].flatMap((name) => file.go.declared(name) ?? [])];
      const slips = slipsAmong(
        functions.flatMap((each) => registry.mentions.within(file, each)),
        kind,
      );
      return {
        kind,
        file,
        span: section.nameSpan,
        slips,
        scopes: keyScopes(file, section),
        spellings: qualifiedResources(registry, kind, scanned),
      };
    }),
  scaffold: writeRegistry,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }, registry) => ({
      problem: 'has no API server registry',
      effect: 'the Calico API server cannot serve it',
      remedy: `Declare NewREST in ${registry.pathOf(REGISTRIES)}/${name.toLowerCase()}/storage.go.`,
    })),
  },
};

export const restStrategy: Layer<CalicoRegistry> = {
  id: 'apiserver-strategy',
  title: 'API server strategy',
  step: 12,
  directory: REGISTRIES,
  find: (registry) =>
    declarationsNamed(registry, 'NamespaceScoped').map(({ kind, file, section }) => {
      const scopes = file.go.find('return', section).flatMap(({ values }) => namespacedFlag(file, values[0]));
      return { kind, file, span: section.nameSpan, scopes };
    }),
  scaffold: writeStrategy,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    home: (kind, registry) => registry.sites(restRegistry, kind)[0],
    gap: whenAbsent(() => ({
      problem: 'has no API server strategy',
      effect: 'its registry cannot create or update it',
      remedy: 'Declare a strategy with NamespaceScoped in the strategy.go of its registry package.',
    })),
  },
};

export const statusRest: Layer<CalicoRegistry> = {
  id: 'apiserver-status-rest',
  title: 'API server StatusREST',
  directory: REGISTRIES,
  find: (registry) =>
    declarationsNamed(registry, 'StatusREST').map(({ kind, file, section }) => ({
      kind,
      file,
      span: file.go.declared('StatusREST')?.name ?? section.nameSpan,
    })),
  scaffold: (writer) => writeStatusRest(writer, { restRegistry, restStrategy, storageAdapter }),
  required: statusRequirement(
    () => restRegistry,
    () => ({
      problem: 'has no StatusREST in its API server registry',
      remedy: 'Declare StatusREST and return it from NewREST.',
    }),
  ),
};

/** The REST provider has to be able to call the copy of NewREST, and to get /status from it if the Kind has that. */
function writeRegistry(writer: Writer<CalicoRegistry>): void {
  const { registry, kind } = writer;
  const built = constructionOf(registry, kind);
  if (built && built.call.args.length > built.options.length + 1) giveUp('its NewREST takes arguments of its own');
  const isCallable = (site: Site): boolean => {
    const [declaration] = site.file.go.sectionAt(site.span.start)?.parsed.declarations ?? [];
    const isPlain =
      declaration?.kind === 'func' &&
      declaration.parameters.every((type) => /^(Scheme|Options)$/.test(typeNameIn(type)?.name ?? ''));
    return isPlain && (registry.has(statusRest, site.kind) || !registry.has(statusRest, kind));
  };
  writer.addFile(writer.others.filter(isCallable));
}

/** One word states a strategy's scope, so a Kind of either scope can be followed. */
function writeStrategy(writer: Writer<CalicoRegistry>): void {
  const newText = String(writer.shape.scope === 'Namespaced');
  writer.addFile(writer.others, ({ scopes = [] }) => scopes.map(({ span }) => ({ span, newText })));
}
