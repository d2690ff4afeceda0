import { parseErrorOf } from '../../layers/parse-errors.js';
import { indexOf, type Index } from '../../layers/index.js';
import { servedIn, servedNear, type Served } from '../../layers/served.js';
import { nameLocation } from '../../go/package.js';
import { resourceSettingsOf, typeMarkers } from '../../api/type-markers.js';
import { crdPlural } from '../../catalog/plurals.js';
import { groupBy } from '../../base/group-by.js';
import type { Location } from '../../workspace/source-file.js';
import { IGNORE_MARKER } from '../ignore.js';
import type { Finding, Rule } from '../rule.js';
import { listed } from '../schema/wording.js';
import { changeId, UNDO, type Change } from './change.js';
import { schemaChanges, type PlacedChange } from './schemas.js';

const UNSERVED = 'kubebuilder:unservedversion';
const UNREACHABLE = 'its clients and manifests stop working';

export const breakingChange: Rule = {
  code: 'breaking-change',
  summary: 'An API has changed since the base revision in a way that breaks its users.',
  *check(index) {
    const { base } = index.project.snapshot.inquiry;
    if (!base) return;
    const removed: Served[] = [];
    const changes: (PlacedChange & { served: Served })[] = [];
    for (const before of servedIn(indexOf(base))) {
      // A package that is not named like a version holds test doubles or internal types.
      if (!/^v\d/.test(before.version) || typeMarkers(before.type, 'controllerGen', UNSERVED).length > 0) continue;
      const [served] = servedNear(index, before, before.type.file.directory);
      if (!served) {
        if (!mayBeHidden(index, before)) removed.push(before);
        continue;
      }
      const name = nameLocation(served.type);
      const own = [...resourceChanges(before, served)].map((change) => ({
        ...change,
        path: '',
        at: change.at ?? name,
      }));
      for (const change of [...own, ...schemaChanges(before.schema, served.schema, name)])
        changes.push({ ...change, served });
    }
    // One edit of a shared type is one finding, however many Kinds use the type.
    for (const group of groupBy(changes, ({ at, what }) => `${at.file.path} ${at.span.start} ${what}`).values()) {
      const [{ served, id, path, at, what, effect, remedy, severity = 'warning' }] = group;
      const kind = served.entry.kind.name;
      const others = [...new Set(group.map((each) => each.served.entry.kind.name))].slice(1);
      const also = others.length > 0 ? ` The same goes for ${listed(others)}.` : '';
      const message = `${served.kind}${path} (${served.apiVersion}) ${what}, so ${effect}. ${remedy}${also} ${howToAccept(id)}`;
      yield { ...at, id, kind, severity, message };
    }
    yield* removals(index, removed);
  },
};

function howToAccept(id: string): string {
  return `If it is meant, put "// ${IGNORE_MARKER}${breakingChange.code}:${id}" above this line.`;
}

/** A Kind may just be excluded now, or in a file that is broken. */
function mayBeHidden({ project }: Index, { type }: Served): boolean {
  const files = project.packages.get(type.file.directory)?.files ?? [];
  return (
    project.snapshot.settings.excludes(type.file.path) ||
    files.some((file) =>
      parseErrorOf(
        file,
        file.go.sections.filter(({ name }) => name === type.name),
      ),
    )
  );
}

function* resourceChanges(before: Served, after: Served): Generator<Change> {
  const [old, now] = [resourceSettingsOf(before.type), resourceSettingsOf(after.type)];
  const { file } = after.type;
  const at = now.marker && { file, span: now.marker };
  const isCrd = before.hasCrd && after.hasCrd;
  const [oldScope, scope] = isCrd
    ? [old.scope?.value ?? 'Namespaced', now.scope?.value ?? 'Namespaced']
    : [before.entry.scope, after.entry.scope];
  if (oldScope !== scope)
    yield {
      id: changeId('scope', scope),
      what: `changed its scope from ${oldScope} to ${scope}`,
      effect: 'clusters that have it cannot be upgraded',
      remedy: 'Add a new Kind instead.',
      at,
    };
  if (!isCrd) return;
  const [oldPlural, plural] = [old, now].map(({ path }) => path?.value ?? crdPlural(after.kind));
  if (oldPlural !== plural)
    yield {
      id: changeId('plural', plural),
      what: `changed its plural from ${oldPlural} to ${plural}`,
      effect: 'stored objects stay behind in the old CRD',
      remedy: 'Keep the plural.',
      at,
    };
  const lost = old.shortNames.filter((name) => !now.shortNames.includes(name));
  if (lost.length > 0)
    yield {
      id: changeId('no-shortName', ...lost),
      what: `is no longer called ${listed(lost)}`,
      effect: 'scripts that say so fail',
      remedy: 'Keep the short name.',
      at,
    };
  for (const subresource of ['status', 'scale']) {
    const has = ({ type }: Served): boolean =>
      typeMarkers(type, 'controllerGen', `kubebuilder:subresource:${subresource}`).length > 0;
    if (has(before) && !has(after))
      yield {
        id: `no-${subresource}`,
        what: `lost its ${subresource} subresource`,
        effect: 'requests to it fail',
        remedy: UNDO,
      };
  }
  const [unserved] = typeMarkers(after.type, 'controllerGen', UNSERVED);
  if (unserved)
    yield {
      id: 'unserved',
      what: 'is no longer served',
      effect: UNREACHABLE,
      remedy: 'Deprecate it for a release first.',
      at: { file, span: unserved },
    };
}

/** One finding for a whole version, and one for each Kind of a version that is still there. */
function* removals(index: Index, removed: readonly Served[]): Generator<Finding> {
  const versions = new Set(servedIn(index).map(({ apiVersion }) => apiVersion));
  const keyOf = ({ apiVersion, entry }: Served): unknown => (versions.has(apiVersion) ? entry : apiVersion);
  for (const group of groupBy(removed, keyOf).values()) {
    const [first] = group;
    const kinds = [...new Set(group.map(({ kind }) => kind))];
    const subject = versions.has(first.apiVersion)
      ? `${first.kind} was removed from ${listed(group.map(({ apiVersion }) => apiVersion))}`
      : `${first.apiVersion} was removed, with ${listed(kinds)}`;
    const id = changeId('removed', versions.has(first.apiVersion) ? first.kind : first.version);
    yield {
      ...placeOfRemoved(index, first),
      id,
      kind: first.entry.kind.name,
      severity: 'warning',
      message: `${subject}, so ${UNREACHABLE}. Keep it until it has been deprecated and stored objects have been migrated. ${howToAccept(id)}`,
    };
  }
}

/** The nearest Go that is left: its file, its package, another version of it, or else the line that it had. */
function placeOfRemoved(index: Index, { type, group, kind }: Served): Location {
  const { snapshot, packages } = index.project;
  const files = packages.get(type.file.directory)?.files ?? [];
  const file = snapshot.file(type.file.path) ?? files.find((each) => each.includes('+groupName')) ?? files[0];
  const span = file?.go.packageClause?.nameSpan;
  if (file && span) return { file, span };
  return nameLocation(servedIn(index).find((each) => each.group === group && each.kind === kind)?.type ?? type);
}
