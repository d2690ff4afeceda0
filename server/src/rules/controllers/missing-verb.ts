import { manifestFilesOf } from '../../api/manifests.js';
import { markersIn } from '../../api/markers.js';
import { grants, type ResourceRule } from '../../api/resource-rules.js';
import { groupBy } from '../../base/group-by.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { ApiResource } from '../../catalog/built-in-resources.js';
import type { Index } from '../../layers/index.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { goFilesWith } from '../go-files.js';
import { groupInWords, misnomersIn } from '../manifests/resource-names.js';
import { rbacMarkerFiles, rbacMarkerRulesOf } from '../manifests/rules-in-go.js';
import { roleRulesIn } from '../manifests/unresolved-resources.js';
import { isRead } from '../markers/marker-rule.js';
import { IN_ROLE } from '../needs.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { allOf, unit, type ForEach } from '../units.js';
import { requestsIn, type Request } from './requests.js';
import {
  chartsOf,
  mayGrant,
  surelyGrants,
  wholeRepository,
  type Installation,
  type Permission,
} from './written-roles.js';

/** What the markers generate, and the roles that are scaffolded for people. */
const NOT_A_FURTHER_ROLE = /(?:^|\/)role\.ya?ml$|(?:editor|viewer|admin)[_-]role\.ya?ml$/;

const cacheSettingFiles = goFilesWith('DisableFor', 'DisableCacheFor', 'client.New(', 'NewClient:');

/** A program that installs itself with that role does not depend on its markers. */
const administratorFiles = goFilesWith('"cluster-admin"');

const markedDirectoriesOf = memoizeWeakly(
  ({ project }: Index) => new Set(rbacMarkerFiles.all(project.snapshot).map(({ directory }) => directory)),
);

const builderFiles = goFilesWith('NewControllerManagedBy');

const controllerDirectoriesOf = memoizeWeakly(
  ({ project }: Index) => new Set(builderFiles.all(project.snapshot).map(({ directory }) => directory)),
);

function forEachFileIn(directoriesOf: (index: Index) => ReadonlySet<string>): ForEach<SourceFile> {
  return unit(
    (index) => [...directoriesOf(index)].flatMap((directory) => index.project.packages.get(directory)?.files ?? []),
    (index, file) => (file.isGo && !file.isTest && directoriesOf(index).has(file.directory) ? [file] : []),
  );
}

const furtherRulesOf = memoizeWeakly(({ project }: Index): ResourceRule[] =>
  manifestFilesOf(project.snapshot)
    .filter(({ path }) => !NOT_A_FURTHER_ROLE.test(path))
    .flatMap(roleRulesIn),
);

/** A marker that is skipped, does not parse or is misnamed has a finding of its own, and may be the one that is lacking. */
function hasFaultyMarker(index: Index, plural: string): boolean {
  const { project } = index;
  return (
    rbacMarkerFiles
      .all(project.snapshot)
      .flatMap((file) => markersIn(file).all)
      .some((marker) => marker.text.includes(plural) && (!isRead(marker) || marker.errors.length > 0)) ||
    rbacMarkerRulesOf(project).some((rule) =>
      misnomersIn(index, rule, () => []).some((meant) => meant.plural.split('/')[0] === plural),
    )
  );
}

/** The key is a group, a resource and a verb, with spaces between them. */
const isGranted = memoizeWeakly((index: Index) =>
  memoize((key: string): boolean => {
    const [group = '', resource = '', verb = ''] = key.split(' ');
    return (
      grants(rbacMarkerRulesOf(index.project), group, resource, verb) ||
      grants(furtherRulesOf(index), group, resource, verb)
    );
  }),
);

function nameOf({ resource, subresource }: Request): string {
  return [resource?.plural, subresource].filter(Boolean).join('/');
}

function lackingVerbs(index: Index, request: Request, has: (permission: Permission) => boolean): string[] {
  const { resource, verbs, method } = request;
  if (!resource) return [];
  const lacks = (verb: string): boolean => !has({ group: resource.group, resource: nameOf(request), verb });
  if (method !== 'Get' && method !== 'List') return verbs.filter(lacks);
  // A read goes through the manager's cache, which lists and watches, unless the program sets up another way.
  const forCache = ['list', 'watch'].filter(lacks);
  if (forCache.length === 0) return [];
  return cacheSettingFiles.all(index.project.snapshot).length > 0 ? verbs.filter(lacks) : forCache;
}

function lackingInMarkers(index: Index, request: Request): string[] {
  return lackingVerbs(index, request, ({ group, resource, verb }) => isGranted(index)(`${group} ${resource} ${verb}`));
}

interface Gap {
  readonly request: Request & Location;
  readonly verbs: readonly string[];
  /** Completes "… grants that". */
  readonly nothing: string;
  readonly remedy: string;
}

/** One finding for each remedy. */
function findingsOf(index: Index, gaps: readonly Gap[]): Finding[] {
  if (gaps.length > 0 && administratorFiles.all(index.project.snapshot).length > 0) return [];
  return [...groupBy(gaps, ({ remedy }) => remedy).values()].map(([{ request, verbs, nothing, remedy }]) => {
    const { file, span, method } = request;
    const why = method === 'Get' && !verbs.includes('get') ? ", as it reads through the manager's cache" : '';
    const message = `${method} needs ${inWords(verbs)} on ${nameOf(request)}${why}. ${nothing} grants that, so the request is forbidden. ${remedy}`;
    return { file, span, severity: 'warning', message };
  });
}

function gapsInMarkers(file: SourceFile, index: Index): Gap[] {
  return requestsIn(index, file, (each) => lackingInMarkers(index, each).length > 0).flatMap((request) => {
    const { resource, method } = request;
    if (!resource || hasFaultyMarker(index, resource.plural)) return [];
    // The layers of a Kind cover its own controller's watch and status.
    const isOwn = index.entries.some(({ kind }) => kind.group === resource.group && kind.name === resource.kind);
    if (isOwn && method === 'For') return [];
    const verbs = lackingInMarkers(index, request);
    const marker = `+kubebuilder:rbac:groups=${resource.group || '""'},resources=${nameOf(request)},verbs=${verbs.join(';')}`;
    return { request, verbs, nothing: 'No RBAC marker', remedy: `Add ${marker}.` };
  });
}

/** A chart is a package's own if it lets it write half of the Kinds that it controls. Other programs use some too. */
const installationsOf = memoizeWeakly((index: Index) =>
  memoize((directory: string): Installation[] => {
    const { snapshot } = index.project;
    const isMarked = markedDirectoriesOf(index).has(directory);
    const candidates = [...(isMarked ? [] : [wholeRepository(snapshot)]), ...chartsOf(snapshot)];
    if (!candidates.some(({ files }) => files.length > 0)) return [];
    const controlled = builderFiles
      .all(snapshot)
      .filter((file) => file.directory === directory)
      .flatMap((file) => requestsIn(index, file, ({ method }) => method === 'For'))
      .flatMap(({ resource }) => resource ?? []);
    const ownGroups = new Set(index.entries.flatMap(({ kind }) => kind.group || []));
    const own = controlled.filter(({ group }) => ownGroups.has(group));
    return candidates.filter((installation) => {
      const has = ({ group, plural }: ApiResource, verb: string, suffix = ''): boolean =>
        surelyGrants(installation, { group, resource: plural + suffix, verb });
      if (installation.chart === undefined) return controlled.some((each) => has(each, 'watch'));
      const written = own.filter((each) =>
        ['update', 'patch'].some((verb) => has(each, verb) || has(each, verb, '/status')),
      );
      return written.length > 0 && written.length >= own.length / 2;
    });
  }),
);

function gapsInRoles(file: SourceFile, index: Index): Gap[] {
  const installations = installationsOf(index)(file.directory);
  if (installations.length === 0) return [];
  const isMarked = markedDirectoriesOf(index).has(file.directory);
  const lackingIn = (installation: Installation, request: Request): string[] =>
    lackingVerbs(
      index,
      request,
      (permission) =>
        mayGrant(installation, permission) ||
        (installation.chart === undefined &&
          grants(rbacMarkerRulesOf(index.project), permission.group, permission.resource, permission.verb)),
    );
  const firstLacking = (request: Request): Installation | undefined =>
    installations.find((each) => lackingIn(each, request).length > 0);
  return requestsIn(index, file, (each) => !!firstLacking(each)).flatMap((request) => {
    const installation = firstLacking(request);
    // A feature that is off by default may have its permissions added by those who turn it on.
    if (request.mayBeOptional) return [];
    // The marker comes first, since a chart is often made from it.
    if (!installation || (isMarked && lackingInMarkers(index, request).length > 0)) return [];
    const verbs = lackingIn(installation, request);
    const where = installation.chart === undefined ? 'the repository' : `the chart ${installation.chart}`;
    const remedy = `Grant ${inWords(verbs)} on ${nameOf(request)} in ${groupInWords(request.resource?.group ?? '')} there.`;
    return { request, verbs, nothing: `No role of ${where}`, remedy };
  });
}

export const missingVerb: Rule = {
  code: 'missing-verb',
  summary: 'A controller makes a request that its RBAC markers or its roles do not allow.',
  check: allOf(
    forEachFileIn(markedDirectoriesOf)((file, index) =>
      findingsOf(index, gapsInMarkers(file, index)).map((finding) => ({ ...finding, needs: IN_ROLE })),
    ),
    forEachFileIn(controllerDirectoriesOf)((file, index) => findingsOf(index, gapsInRoles(file, index))),
  ),
};
