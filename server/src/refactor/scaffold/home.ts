// Which package a new Kind goes into. Where that would be a guess, the request is refused.
import { posix } from 'node:path';
import { PlanRefusal } from '../../edit/refusal.js';
import { GroupRegistry } from '../../layers/common/group-registry.js';
import { domainOf, shortGroupOf } from '../../layers/common/group-names.js';
import { indexOf } from '../../layers/index.js';
import type { Registry } from '../../layers/registry.js';
import { VERSION_NAME, type ApiPackage } from '../../api/kind-types.js';
import { groupBy } from '../../base/group-by.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { directoryOf, isWithin } from '../../workspace/source-file.js';

export interface HomeRequest {
  /** In full, or without the domain that the project's groups share. */
  readonly group?: string;
  readonly version?: string;
  /** The file or directory that the user is in. It decides only what the rest leaves open. */
  readonly near?: string;
}

export interface Home {
  readonly registry: Registry;
  readonly group: string;
  readonly version: string;
  readonly directory: string;
  /** The package whose Kinds are followed: the home itself, unless that has none yet. */
  readonly model: ApiPackage;
}

interface Candidate {
  readonly registry: Registry;
  readonly api: ApiPackage;
}

/** Beside a group with this share of the Kinds, the others are borrowed types and test doubles. */
const MAIN_SHARE = 0.9;
const FIRST_VERSION = 'v1alpha1';
const GROUP_NAME = /^(?=.{1,253}$)[a-z]([a-z\d-]{0,61}[a-z\d])?(\.[a-z\d]([a-z\d-]{0,61}[a-z\d])?)*$/;

/** Test doubles, samples and tools declare Kinds too, but are no part of the product. */
export function isSideline(directory: string): boolean {
  return /(^|\/)(tests?|testdata|testing|e2e|fixtures|tools|examples?|docs)(\/|$)/.test(directory);
}

export function homeIn(snapshot: Snapshot, { group, version, near }: HomeRequest): Home {
  if (group !== undefined && !GROUP_NAME.test(group))
    throw new PlanRefusal(
      `"${group}" is not a valid group: it must be a DNS name in lower case, starting with a letter.`,
    );
  if (version !== undefined && !VERSION_NAME.test(version))
    throw new PlanRefusal(`"${version}" is not a valid version: it must be like v1, v1beta2 or v2alpha1.`);

  const all = indexOf(snapshot).registries.flatMap((registry) =>
    registry.homesOfNewKinds.map((api) => ({ registry, api })),
  );
  if (all.length === 0) throw new PlanRefusal('There is no Kind here whose layout a new one could follow.');
  const exact = all.filter(({ api }) => api.group === group);
  const named = exact.length > 0 ? exact : all.filter(({ api }) => group && isCalled(api, group));
  const isNewGroup = group !== undefined && named.length === 0;
  const isMeant = ({
    api: {
      package: { directory },
    },
  }: Candidate): boolean =>
    !isSideline(directory) ||
    (near !== undefined && isSideline(near) && (isWithin(directory, near) || isWithin(near, directory)));
  const meant = all.some(isMeant) ? all.filter(isMeant) : all;
  const here = ofOneProject(named.length > 0 ? named : meant, near);
  const [{ registry }] = here;
  const open = here.find(({ api }) => near !== undefined && [near, directoryOf(near)].includes(api.package.directory));

  if (isNewGroup) return startedHome(registry, plainestOf(here), version ?? FIRST_VERSION, group);
  const ofGroup = open ? here.filter(({ api }) => api.group === open.api.group) : ofMainGroup(here);
  const matching = ofGroup.filter((each) => (version ? each.api.version === version : !open || each === open));
  if (version && matching.length === 0) return startedHome(registry, mainVersionOf(ofGroup), version);
  const model = mainVersionOf(matching);
  return { registry, model, group: model.group, version: model.version, directory: model.package.directory };
}

function isCalled(api: ApiPackage, name: string): boolean {
  return api.group ? shortGroupOf(api) === name || api.group.split('.')[0] === name : name === 'core';
}

function ofOneProject(candidates: readonly Candidate[], near = ''): [Candidate, ...Candidate[]] {
  const registries = [...new Set(candidates.map(({ registry }) => registry))];
  const around = registries.filter(({ directory }) => isWithin(directory, near));
  const depth = Math.max(...around.map(({ directory }) => directory.length));
  const preferences: ((registry: Registry) => boolean)[] = [
    ({ homesOfNewKinds }) => homesOfNewKinds.some((api) => isWithin(api.package.directory, near)),
    (registry) => around.includes(registry) && registry.directory.length === depth,
    // What else a repository in Calico's layout declares is a sideline.
    (registry) => !(registry instanceof GroupRegistry),
  ];
  const left = preferences.reduce(
    (some, isPreferred) => (some.some(isPreferred) ? some.filter(isPreferred) : some),
    registries,
  );
  if (left.length > 1) {
    const directories = left.map(({ homesOfNewKinds: [first] }) => first?.package.directory).join(', ');
    throw new PlanRefusal(
      `A new Kind could go beside any of ${directories}. Name its group, or start from one of them.`,
    );
  }
  return candidates.filter(({ registry }) => registry === left[0]) as [Candidate, ...Candidate[]];
}

function kindCountOf(candidates: readonly Candidate[]): number {
  return candidates.flatMap(({ api }) => api.kindTypes).length;
}

function ofMainGroup(candidates: readonly Candidate[]): readonly Candidate[] {
  const groups = groupBy(candidates, ({ api }) => api.group || 'core');
  const main = [...groups.values()].find((each) => kindCountOf(each) >= kindCountOf(candidates) * MAIN_SHARE);
  if (main) return main;
  throw new PlanRefusal(
    `Name the group of the new Kind: one of ${[...groups.keys()].sort().join(', ')}, or a new one.`,
  );
}

/** Kubernetes' order of versions: stable before beta before alpha, and then the higher numbers. */
function rankOf({ version }: ApiPackage): number {
  const [, major = 0, stage = '', minor = 0] = /^v(\d+)(alpha|beta)?(\d+)?$/.exec(version) ?? [];
  return ['alpha', 'beta', ''].indexOf(stage) * 1e6 + Number(major) * 1e3 + Number(minor);
}

/** The most mature version, leaving aside those that only a few of the group's Kinds have reached. */
function mainVersionOf(candidates: readonly Candidate[]): ApiPackage {
  const packages = candidates.map(({ api }) => api);
  const most = Math.max(...packages.map(({ kindTypes }) => kindTypes.length));
  const full = packages.filter(({ kindTypes }) => kindTypes.length * 2 > most);
  return full.sort((a, b) => rankOf(b) - rankOf(a))[0] as ApiPackage;
}

/** The main version of a group that lies where most of them do, which leaves out test doubles and the core group. */
function plainestOf(candidates: readonly Candidate[]): ApiPackage {
  const keyOf = ({ api }: Candidate): string => `${groupsDirectoryOf(api)} ${domainOf(api)}`;
  const groupsLike = (candidate: Candidate): number =>
    new Set(candidates.filter((each) => keyOf(each) === keyOf(candidate)).map(({ api }) => api.group)).size;
  const [usual] = candidates.toSorted((a, b) => groupsLike(b) - groupsLike(a) || kindCountOf([b]) - kindCountOf([a]));
  return mainVersionOf(candidates.filter(({ api }) => api.group === usual?.api.group));
}

/** In a project with one group, the versions may lie right in `api`. */
function groupsDirectoryOf(api: ApiPackage): string {
  const parent = directoryOf(api.package.directory);
  return /^apis?$/.test(posix.basename(parent)) ? parent : directoryOf(parent);
}

function startedHome(registry: Registry, model: ApiPackage, version: string, name?: string): Home {
  const { directory } = model.package;
  if (!(registry instanceof GroupRegistry))
    throw new PlanRefusal(
      `This layout has its Kinds in ${model.group}/${model.version}, and no other group or version.`,
    );
  if (posix.basename(directory) !== model.version)
    throw new PlanRefusal(
      `${directory} is not named after its version, so it is not clear where a new version belongs.`,
    );
  if (name === undefined)
    return { registry, model, version, group: model.group, directory: posix.join(directoryOf(directory), version) };

  const domain = domainOf(model);
  const group = name.includes('.') || !domain ? name : `${name}.${domain}`;
  const short = domain && group.endsWith(`.${domain}`) ? group.slice(0, -domain.length - 1) : group.replace(/\..*/, '');
  const parent = posix.join(groupsDirectoryOf(model), short);
  const other = registry.packages.find((api) => isWithin(parent, api.package.directory));
  if (other) throw new PlanRefusal(`${group} would go into ${parent}, which holds the group ${other.group}.`);
  return { registry, model, version, group, directory: posix.join(parent, version) };
}
