import type { GoPackage } from '../../../go/package.js';
import { fieldValue, nameOf } from '../../../syntax/go/ast.js';
import type { Section } from '../../../syntax/go/file.js';
import type { Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Claim, type Kind, type Layer, type PluralClaim } from '../../layer.js';
import type { Scope } from '../../../api/type-markers.js';
import { mostMentioned, slipsAmong } from '../../mentions.js';
import type { Scanned } from '../../registry.js';
import { namespacedFlag, scopeClaim } from '../claims.js';
import { internalOnly, storageOnly } from '../excuses.js';
import { REGISTRIES } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { statusRequirement } from '../status.js';
import { writeRegistry, writeStrategy } from '../scaffold/rest-registry.js';
import { writeStatusRest } from '../scaffold/status.js';

/** The Kind that a registry package serves: what EmptyObject returns or, failing that, what it talks of most. */
export function kindServedBy(registry: CalicoRegistry, goPackage: GoPackage | undefined): Kind | undefined {
  if (!goPackage?.files.some((file) => file.includes('func NewREST(') || file.includes(') NamespaceScoped(')))
    return undefined;
  const empty = goPackage.declared('EmptyObject');
  const stated = empty && registry.mentions.within(empty.file, empty.declaration)[0]?.kind;
  const isNamesake =
    stated && registry.kinds.every((kind) => kind === stated || kind.name.toLowerCase() !== goPackage.name);
  if (isNamesake) return stated;
  return mostMentioned(
    goPackage.files.flatMap((file) =>
      file.go.declarationsOf('func').flatMap((each) => registry.mentions.within(file, each)),
    ),
  );
}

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

function qualifiedResources(registry: CalicoRegistry, kind: Kind, { file, section }: Scanned): PluralClaim[] {
  return file.go.find('composite', section).flatMap((literal) => {
    const value = fieldValue(literal, 'DefaultQualifiedResource');
    const plural = value?.kind === 'call' ? registry.project.stringOf(file, value.args[0]) : undefined;
    return plural
      ? [{ ...plural, value: plural.value.toLowerCase().replace(/\/status$/, ''), of: kind.name, minor: true }]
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
        plurals: qualifiedResources(registry, kind, scanned),
      };
    }),
  scaffold: writeRegistry,
  required: {
    severity: 'error',
    excuses: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }) => ({
      problem: 'has no API server registry',
      effect: 'the Calico API server cannot serve it',
      remedy: `Declare NewREST in ${REGISTRIES}/${name.toLowerCase()}/storage.go.`,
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
    excuses: [internalOnly, storageOnly],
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
  scaffold: writeStatusRest,
  required: statusRequirement(
    () => restRegistry,
    () => ({
      problem: 'has no StatusREST in its API server registry',
      remedy: 'Declare StatusREST and return it from NewREST.',
    }),
  ),
};
