import { posix } from 'node:path';
import { indexOf } from '../../layouts/index.js';
import type { Kind, Layer } from '../../layouts/layer.js';
import type { Registry } from '../../layouts/registry.js';
import { Unwritable, type Shape } from '../../layouts/scribe.js';
import type { GoPackage } from '../../model/package.js';
import type { Scope } from '../../model/type-markers.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Workspace } from '../../workspace/workspace.js';
import { checkWritable } from '../../workspace/write.js';
import { PlanRefusal, type EditPlan } from '../edit-plan.js';
import { checkedNames } from '../rename/clashes.js';
import { placeAt } from '../rename/regions.js';
import { articleOf } from './copier.js';
import { fileLike, fileNameLike } from './files.js';
import { fillGaps, findKind, type Filled } from './fill.js';
import { formattedChanges, planFor } from './plan.js';
import { kindMarkers, plainestType, structLike } from './types.js';

export interface NewKindRequest {
  readonly name: string;
  readonly scope: Scope;
  readonly status: boolean;
  readonly plural?: string;
  readonly shortNames?: readonly string[];
  /** The names under which optional layers are offered. */
  readonly optional?: readonly string[];
}

export interface NewKind extends Filled {
  readonly shape: Shape;
  readonly plan: EditPlan;
  /** The Kind and its registry as they are once the plan is applied. */
  readonly kind: Kind;
  readonly registry: Registry;
}

/** Plans every hand-written layer of a new Kind, or throws a PlanRefusal or a WriteError that says why it cannot be done. */
export function planNewKind(workspace: Workspace, request: NewKindRequest, gofmt: Gofmt): NewKind {
  const first = workspace.snapshot;
  const { registry, goPackage } = homeIn(first);
  const shape = checkedShape(registry, request);
  const optional = (request.optional ?? []).map((name) => offeredLayer(registry, name));
  const address = { name: shape.name, directory: goPackage.directory };
  const filled = fillGaps(first.with(typeFile(registry, goPackage, shape)), { address, shape, optional });

  const found = findKind(filled.snapshot, address);
  if (!found) throw new PlanRefusal(`${shape.name} would not be taken for a Kind in ${goPackage.directory}.`);
  // The index reports no gap in a layer whose file is half typed, so the Kind would silently go without it.
  const [damage] = [...found.registry.damage.byFile.values()];
  if (damage && found.registry.checklistOf(found.kind).some(({ status, gap }) => status === 'missing' && !gap))
    throw new PlanRefusal(`${placeAt(damage)} may have to change, but cannot be parsed. ${damage.message}.`);
  const plan = planFor(first, formattedChanges(first, filled.snapshot, gofmt));
  checkWritable(workspace, plan.byFile.keys(), [], plan.created.keys());
  return { ...filled, ...found, shape, plan };
}

function homeIn(snapshot: Snapshot): { registry: Registry; goPackage: GoPackage } {
  const homes = indexOf(snapshot).registries.flatMap((registry) =>
    registry.homeOfNewKinds ? [{ registry, goPackage: registry.homeOfNewKinds }] : [],
  );
  const [home] = homes;
  if (!home) throw new PlanRefusal('There is no Kind here whose layout a new one could follow.');
  if (homes.length > 1) {
    const directories = homes.map(({ goPackage }) => goPackage.directory).join(', ');
    throw new PlanRefusal(`A new Kind could go into any of ${directories}. Choose a root that holds only one of them.`);
  }
  return home;
}

function checkedShape(registry: Registry, { name, plural, scope, status, shortNames = [] }: NewKindRequest): Shape {
  const peers = registry.kinds.flatMap((kind) =>
    [kind.name, (kind.twin ?? kind).name].map((each) => ({ name: each, plural: registry.pluralOf(kind, each) })),
  );
  const names = checkedNames(name, plural, peers);
  if (names.plural === name.toLowerCase())
    throw new PlanRefusal(`The plural of ${name} must differ from its name in lower case.`);
  for (const shortName of shortNames) {
    if (!/^[a-z][a-z\d]{0,62}$/.test(shortName))
      throw new PlanRefusal(
        `"${shortName}" is not a valid short name: it must be lower-case letters and digits, starting with a letter.`,
      );
  }
  const words = [name.toLowerCase(), names.plural, ...shortNames];
  for (const kind of registry.kinds) {
    const sites = registry.layers.flatMap((layer) => registry.sites(layer, kind));
    const known = sites.flatMap(({ shortNames = [], aliases = [] }) => [...shortNames, ...aliases]);
    const shared = words.find((word) => [kind.name.toLowerCase(), registry.pluralOf(kind), ...known].includes(word));
    if (shared)
      throw new PlanRefusal(`${name} would clash with the Kind ${kind.name}: both would answer to "${shared}".`);
  }
  return { ...names, scope, status, shortNames: [...new Set(shortNames)] };
}

function offeredLayer({ layers }: Registry, name: string): Layer {
  const layer = layers.find(({ offer }) => offer?.name === name);
  if (layer) return layer;
  const names = layers.flatMap(({ offer }) => offer?.name ?? []);
  throw new PlanRefusal(`There is no optional layer "${name}". There are: ${names.join(', ') || 'none'}.`);
}

/** The struct that makes it a Kind, with an empty Spec and Status. Everything else is then a gap like any other. */
function typeFile(registry: Registry, goPackage: GoPackage, shape: Shape): Map<string, string> {
  const { name, status } = shape;
  const siblings = registry.kinds.filter(({ type }) => type.package === goPackage);
  const types = siblings.map((kind) => ({ ...kind.type, kind }));
  const path = posix.join(
    goPackage.directory,
    fileNameLike(
      types.map(({ file }) => file),
      name,
    ),
  );
  if (registry.project.snapshot.file(path)) throw new PlanRefusal(`${path} exists already.`);
  const parts = status ? ['Spec', 'Status'] : ['Spec'];
  const names = [
    name,
    ...[...parts, 'List'].map((part) => name + part),
    `Kind${name}`,
    `Kind${name}List`,
    `New${name}`,
  ];
  const [taken] = names.flatMap((each) => goPackage.declared(each) ?? []);
  if (taken)
    throw new PlanRefusal(
      `${name} needs the name ${taken.declaration.name.name}, which ${placeAt({ file: taken.file, span: taken.declaration.name })} declares.`,
    );

  try {
    const model = plainestType(types);
    const target = { registry, shape, directory: goPackage.directory, codeNames: {} };
    const markers = kindMarkers(
      types,
      shape,
      siblings.some((kind) => registry.yieldsCrd(kind)),
    );
    const doc = `${name} is a ${shape.scope === 'Cluster' ? 'cluster-scoped' : 'namespaced'} resource.`;
    const partOf = (part: string): string =>
      `// ${name}${part} is the ${part === 'Spec' ? 'desired' : 'observed'} state of ${articleOf(name)} ${name}.\ntype ${name}${part} struct{}`;
    const text = fileLike(model.file, path, (importer) =>
      [structLike(model, target, importer, { name, markers, doc, status }), ...parts.map(partOf)].join('\n\n'),
    );
    return new Map([[path, text]]);
  } catch (error) {
    throw error instanceof Unwritable
      ? new PlanRefusal(`No Kind in ${goPackage.directory} has a Spec, to be followed.`)
      : error;
  }
}
