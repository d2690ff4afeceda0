import { manifestFilesOf } from '../../api/manifests.js';
import { markersIn } from '../../api/markers.js';
import { grants, type ResourceRule } from '../../api/resource-rules.js';
import { groupBy } from '../../base/group-by.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Index } from '../../layers/index.js';
import { goFilesWith } from '../go-files.js';
import { misnomersIn } from '../manifests/resource-names.js';
import { rbacMarkerFiles, rbacMarkerRulesOf } from '../manifests/rules-in-go.js';
import { roleRulesIn } from '../manifests/unresolved-resources.js';
import { isRead } from '../markers/marker-rule.js';
import { IN_ROLE } from '../needs.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { unit } from '../units.js';
import { requestsIn, type Request } from './requests.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** What the markers generate, and the roles that are scaffolded for people. */
const NOT_A_FURTHER_ROLE = /(?:^|\/)role\.ya?ml$|(?:editor|viewer|admin)[_-]role\.ya?ml$/;

const cacheSettingFiles = goFilesWith('DisableFor', 'DisableCacheFor', 'client.New(', 'NewClient:');

/** A program that installs itself with that role does not depend on its markers. */
const administratorFiles = goFilesWith('"cluster-admin"');

const markedDirectoriesOf = memoizeWeakly(
  ({ project }: Index) => new Set(rbacMarkerFiles.all(project.snapshot).map(({ directory }) => directory)),
);

const forEachFileBesideMarkers = unit(
  (index) => [...markedDirectoriesOf(index)].flatMap((directory) => index.project.packages.get(directory)?.files ?? []),
  (index, file): SourceFile[] =>
    file.isGo && !file.isTest && markedDirectoriesOf(index).has(file.directory) ? [file] : [],
);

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

function lackingVerbs(index: Index, { resource, subresource, verbs, method }: Request): string[] {
  if (!resource) return [];
  const { project } = index;
  const name = subresource ? `${resource.plural}/${subresource}` : resource.plural;
  const lacks = (verb: string): boolean => !isGranted(index)(`${resource.group} ${name} ${verb}`);
  if (method !== 'Get' && method !== 'List') return verbs.filter(lacks);
  // A read goes through the manager's cache, which lists and watches, unless the program sets up another way.
  const forCache = ['list', 'watch'].filter(lacks);
  if (forCache.length === 0) return [];
  return cacheSettingFiles.all(project.snapshot).length > 0 ? verbs.filter(lacks) : forCache;
}

export const missingVerb: Rule = {
  code: 'missing-verb',
  summary: 'A controller makes a request that its RBAC markers do not allow.',
  needs: IN_ROLE,
  check: forEachFileBesideMarkers((file, index): Finding[] => {
    const found = requestsIn(index, file, (each) => lackingVerbs(index, each).length > 0).flatMap((request) => {
      const { resource, subresource, span, method } = request;
      const verbs = lackingVerbs(index, request);
      if (!resource || hasFaultyMarker(index, resource.plural)) return [];
      // The layers of a Kind cover its own controller's watch and status.
      const isOwn = index.entries.some(({ kind }) => kind.group === resource.group && kind.name === resource.kind);
      if (isOwn && method === 'For') return [];
      const name = subresource ? `${resource.plural}/${subresource}` : resource.plural;
      const why = method === 'Get' && !verbs.includes('get') ? ", as it reads through the manager's cache" : '';
      const marker = `+kubebuilder:rbac:groups=${resource.group || '""'},resources=${name},verbs=${verbs.join(';')}`;
      const message = `${method} needs ${inWords(verbs)} on ${name}${why}. No RBAC marker grants that, so the request is forbidden. Add ${marker}.`;
      return [{ marker, finding: { file, span, severity: 'warning' as const, message } }];
    });
    if (found.length > 0 && administratorFiles.all(index.project.snapshot).length > 0) return [];
    return [...groupBy(found, ({ marker }) => marker).values()].map(([{ finding }]) => finding);
  }),
};
