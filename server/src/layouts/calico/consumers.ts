import { posix } from 'node:path';
import { nameOf, type Node } from '../../syntax/go/ast.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { matchesIn } from '../../layers/common/sites.js';
import type { Finder, Kind } from '../../layers/layer.js';
import type { Scanned } from '../../layers/registry.js';
import { assignedValues, functionOf } from './functions.js';
import { CONTROLLERS, STORAGE, SYNCERS } from './paths.js';
import { componentAt, componentOf, type CalicoRegistry } from './registry.js';

interface Consumer {
  readonly kind: Kind;
  /** A top-level directory, such as `felix`. */
  readonly component: string;
  /** Each syncer that it runs. */
  readonly feeds: readonly Location[];
  readonly wait: Location;
}

/** The functions that list what a syncer watches. */
export function syncerDeclarations(registry: CalicoRegistry): Scanned[] {
  return [SYNCERS, CONTROLLERS, componentOf(registry, STORAGE)].flatMap((directory) =>
    registry.scan(directory, 'watchersyncer.ResourceType'),
  );
}

/** Each place in which a component that runs a syncer waits for a Kind. */
export const consumers: Finder<CalicoRegistry, Consumer> = {
  find: (registry) =>
    [...feedsByComponent(registry)].flatMap(([component, feeds]) =>
      waitsIn(registry, component).map(({ kind, file, span }) => ({ kind, component, feeds, wait: { file, span } })),
    ),
};

/** A component runs the syncers that it declares, and those of the library that it imports. */
function feedsByComponent(registry: CalicoRegistry): Map<string, Location[]> {
  const library = componentOf(registry, SYNCERS);
  const feeds = new Map<string, Location[]>();
  for (const { file, section } of syncerDeclarations(registry)) {
    const users = componentAt(registry, file.path) === library ? importersOf(registry, file.directory) : [file];
    for (const component of new Set(users.map((user) => componentAt(registry, user.path)))) {
      if (component !== library)
        feeds.set(component, [...(feeds.get(component) ?? []), { file, span: section.nameSpan }]);
    }
  }
  return feeds;
}

/** The names of syncers end alike, so one search through the repository serves them all. */
function importersOf(registry: CalicoRegistry, directory: string): SourceFile[] {
  const ending = `/${posix.basename(directory)}"`;
  return registry.sourcesWith('', ending.slice(-'syncer"'.length)).filter((file) => file.includes(ending));
}

function waitsIn(registry: CalicoRegistry, component: string): (Location & { kind: Kind })[] {
  // Functional tests are built without the _test suffix.
  const isProduct = (file: SourceFile): boolean => !/\/(\w*fv|tests?|testutils)\//.test(file.path);
  const namesApiKind = new RegExp(`\\bKind(${registry.parts.api.kindTypes.map(({ name }) => name).join('|')})\\b`);
  const registersKey = /\bRegister\w*\(\w+\.(\w+)Key\{\}/dg;
  return [
    ...registry
      .scan(
        component,
        '.ResourceKey',
        ({ text }, file) => isProduct(file) && namesApiKind.test(text) && /\.Update\b[^(]/.test(file.text),
      )
      .flatMap((scanned) => comparedKinds(registry, scanned)),
    ...registry
      .scan(component, '.Value.(', ({ text }, file) => isProduct(file) && /^[^\n]*\.Update\)[^]*\.Value\.\(/.test(text))
      .flatMap((scanned) => assertedKinds(registry, scanned)),
    // A Kind that an update processor converts arrives under the key of its legacy model.
    ...registry.sourcesWith(component, 'Key{}, ').flatMap((file) =>
      matchesIn(file, registersKey).flatMap(({ span: { start, end }, value }) => {
        const kind = registry.mentions.named(value);
        return kind &&
          file.go.sectionAt(start) &&
          !file.go.comments.some((comment) => comment.start < start && end < comment.end)
          ? [{ kind, file, span: { start, end } }]
          : [];
      }),
    ),
  ].filter(({ kind }) => !registry.evidence.isInternal(kind));
}

/** The Kinds that a function which receives updates compares a ResourceKey's Kind with. */
function comparedKinds(registry: CalicoRegistry, scanned: Scanned): (Location & { kind: Kind })[] {
  const { file, section } = scanned;
  const isKindField = (node: Node | undefined): boolean =>
    node !== undefined && assignedValues(file, section, node).some((value) => nameOf(value) === 'Kind');
  const compared = [
    ...file.go
      .find('switch', section)
      .flatMap(({ subject, cases }) => (isKindField(subject) ? cases.flatMap(({ values }) => values) : [])),
    ...file.go
      .find('binary', section)
      .flatMap(({ left, right, operator }) =>
        /^[=!]=$/.test(operator) && [left, right].some(isKindField) ? [left, right] : [],
      ),
  ];
  return compared.flatMap((node) => (node.kind === 'name' && registry.mentions.ofConstant(file, node)) || []);
}

/** The Kinds that a function which receives updates takes their values for. */
function assertedKinds(registry: CalicoRegistry, scanned: Scanned): (Location & { kind: Kind })[] {
  const { file, section } = scanned;
  const types = [
    ...file.go.find('assertion', section).flatMap(({ operand, type }) => (nameOf(operand) === 'Value' ? [type] : [])),
    ...file.go
      .find('switch', section)
      .flatMap(({ onType, subject, cases }) =>
        onType && nameOf(subject) === 'Value' ? cases.flatMap(({ values }) => values) : [],
      ),
  ];
  return functionOf(scanned)
    ? types.flatMap((type) => registry.mentions.of(file, type) ?? []).filter(({ role }) => role === 'type')
    : [];
}
