import type { Scope } from '../../api/type-markers.js';
import type { Steps } from '../../base/steps.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { projectOf } from '../../go/project.js';
import { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Layer } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import { spellingsOf } from '../../layers/spellings.js';
import type { Shape } from '../../layers/writer.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import { assertEditable, assertIntact, conflictIn } from '../../workspace/intact.js';
import { placeAt } from '../../workspace/place.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Workspace } from '../../workspace/workspace.js';
import { checkWritable } from '../../workspace/write.js';
import { checkedNames } from '../rename/clashes.js';
import { fillGaps, findKind, type Filled, type KindAddress } from './fill.js';
import { homeIn, type Home, type HomeRequest } from './home.js';
import { leftoversOf, type Leftover, type Written } from './leftovers.js';
import { formattedChanges, refusingWith } from './plan.js';
import { tableEntry, unseenScheme } from './scheme-table.js';
import { skeletonOf } from './skeleton.js';
import { typeFile } from './type-file.js';

export interface NewKindRequest extends HomeRequest {
  /** It may be qualified, as `Kind.group`. */
  readonly name: string;
  readonly scope?: Scope;
  readonly status: boolean;
  readonly plural?: string;
  readonly shortNames?: readonly string[];
  /** The names under which optional layers are offered. */
  readonly optional?: readonly string[];
}

export interface NewKind extends Written {
  readonly leftovers: readonly Leftover[];
}

/** Plans every hand-written layer of a new Kind, or throws a PlanRefusal or a WriteError that says why it cannot be done. */
export function* planNewKind(workspace: Workspace, request: NewKindRequest, gofmt: Gofmt): Steps<NewKind> {
  const first = workspace.snapshot;
  const { home, shape } = checkedRequest(first, request);
  const { registry, directory } = home;
  const optional = (request.optional ?? []).map((each) => offeredLayer(registry, each));
  const address = { name: shape.name, directory };
  const started = packageFiles(home);
  const prepared = started.size > 0 ? first.with(started) : first;
  const typed = typeFile(projectOf(prepared), home, shape).appliedTo(prepared);
  const filled = withTableEntry(yield* fillGaps(typed, { address, shape, optional }), address, shape);

  yield* refuseConflicts(first, filled, home);
  const found = findKind(filled.snapshot, address);
  if (found?.kind.group !== home.group || found.kind.version !== home.version)
    throw new PlanRefusal(
      `${shape.name} would not be recognised as a Kind of ${home.group}/${home.version} in ${directory}.`,
    );
  // The index reports no gap in a layer whose file is half typed, so the Kind would silently go without it.
  const [parseError] = found.registry.parseErrorsOf([found.kind]);
  if (
    parseError &&
    found.registry
      .checklistOf(found.kind)
      .some(({ layer, status, gap }) => status === 'missing' && !gap && 'scaffold' in layer)
  )
    throw new PlanRefusal(`${placeAt(parseError)} may have to change, but cannot be parsed. ${parseError.message}.`);
  yield;
  const plan = formattedChanges(first, filled.snapshot, gofmt);
  yield;
  checkWritable(workspace, plan);
  const written = {
    ...filled,
    ...found,
    shape,
    plan,
    started: [...started.keys()],
    commands: found.registry.generateCommands,
  };
  return { ...written, leftovers: leftoversOf(written) };
}

/** The quick part of planning: where the Kind goes, and whether its names are valid and free. */
export function checkedRequest(snapshot: Snapshot, request: NewKindRequest): { home: Home; shape: Shape } {
  const [, name = request.name, group = request.group] = /^([^.]+)\.(.+)$/.exec(request.name) ?? [];
  if (group !== (request.group ?? group))
    throw new PlanRefusal(`${request.name} cannot be in the group ${request.group} as well.`);
  const home = homeIn(snapshot, { ...request, group });
  return { home, shape: checkedShape(home, { ...request, name }) };
}

/** In the files that are changed, and in those whose code may have been followed. */
function* refuseConflicts(first: Snapshot, { snapshot }: Filled, { registry, model }: Home): Steps {
  const changed = first.files.filter((file) => snapshot.file(file.path)?.version !== file.version);
  const followed = registry.layers.flatMap((layer) => (layer.scaffold ? registry.sites(layer) : []));
  const files = new Set([...changed, ...model.package.files, ...followed.map(({ file }) => file)]);
  assertIntact([...files].filter((file) => !file.isGenerated && conflictIn(file)));
  for (const file of changed) yield assertEditable([file]);
}

function withTableEntry(filled: Filled, address: KindAddress, shape: Shape): Filled {
  const found = findKind(filled.snapshot, address);
  const layer = found && unseenScheme(found.registry, found.kind);
  const changes = layer && tableEntry(found.registry, found.kind, shape);
  if (!changes) return filled;
  const written = new Map([...filled.written, [layer, new Set(changes.paths)]]);
  return { ...filled, snapshot: changes.appliedTo(filled.snapshot), written };
}

function packageFiles(home: Home): Map<string, string> {
  const { registry, model, directory } = home;
  if (model.package.directory === directory || !(registry instanceof GroupRegistry)) return new Map();
  return refusingWith(`${directory} cannot be started`, () => skeletonOf(registry, home, model));
}

function checkedShape({ registry, group }: Home, request: NewKindRequest): Shape {
  const { name, plural, scope = registry.conventions.usualScope ?? 'Namespaced', status, shortNames = [] } = request;
  const kinds = registry.kinds.filter((kind) => kind.group === group || !(registry instanceof GroupRegistry));
  const peers = kinds.flatMap((kind) =>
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
  for (const kind of kinds) {
    const sites = registry.layers.flatMap((layer) => registry.sites(layer, kind));
    const known = sites.flatMap((site) => spellingsOf(site, 'shortName', 'alias')).map(({ value }) => value);
    const shared = words.find((word) => [kind.name.toLowerCase(), registry.pluralOf(kind), ...known].includes(word));
    if (shared)
      throw new PlanRefusal(`${name} would clash with the Kind ${kind.name}: both would have the name "${shared}".`);
  }
  return { ...names, scope, status, shortNames: [...new Set(shortNames)], optional: request.optional };
}

function offeredLayer({ layers }: Registry, name: string): Layer {
  const layer = layers.find(({ offer }) => offer?.name === name);
  if (layer) return layer;
  const names = layers.flatMap(({ offer }) => offer?.name ?? []);
  throw new PlanRefusal(`There is no optional layer "${name}". There are: ${names.join(', ') || 'none'}.`);
}
