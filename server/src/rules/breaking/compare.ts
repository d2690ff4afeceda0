// The one comparison of two APIs, which both `check --base` and `diff` read.
import { isInDependency } from '../../api/dependencies.js';
import { nameLocation } from '../../go/package.js';
import type { Index } from '../../layers/index.js';
import { parseErrorOf } from '../../layers/parse-errors.js';
import { servedIn, servedNear, type Served } from '../../layers/served.js';
import type { Location } from '../../workspace/source-file.js';
import { breaks, changeId, HARMLESS } from './change.js';
import { resourceChanges, UNREACHABLE, unservedMarkerOf } from './resources.js';
import { schemaChanges, type PlacedChange } from './schemas.js';

export interface ApiChange extends PlacedChange {
  /** As it is now or, if it was removed, as it was. */
  readonly served: Served;
  /** The Kind went with its whole API version. */
  readonly isVersionGone?: boolean;
}

const REMOVED = breaks(UNREACHABLE, 'Keep it until it has been deprecated and stored objects have been migrated.');

/** One change for each Kind, version and path that an edit takes effect on. */
export function apiChanges(old: Index, now: Index, isWanted: (served: Served) => boolean = () => true): ApiChange[] {
  // A package that is not named like a version holds test doubles or internal types.
  const publicIn = (index: Index): Served[] =>
    servedIn(index).filter((each) => /^v\d/.test(each.version) && isWanted(each) && !unservedMarkerOf(each));
  const counterpartIn = (index: Index, served: Served): Served | undefined =>
    servedNear(index, served, served.type.file.directory)[0];

  const changed = publicIn(old).flatMap((before): ApiChange[] => {
    const served = counterpartIn(now, before);
    if (!served) return mayBeHidden(now, before) ? [] : [removal(now, before)];
    const owner = nameLocation(served.type);
    const own = [...resourceChanges(before, served)].map((each) => ({
      ...each,
      path: '',
      owner,
      at: each.at ?? owner,
    }));
    const ofSchema = schemaChanges(old.project, before.schema, served.schema, owner).flatMap(inWorkspace);
    return [...own, ...ofSchema].map((each) => ({ ...each, served }));
  });
  const added = publicIn(now).filter((served) => !counterpartIn(old, served) && !mayBeHidden(old, served));
  return [...changed, ...added.map(addition)];
}

/** What a dependency changed within its own structs is not this repository's change. */
function inWorkspace(change: PlacedChange): PlacedChange[] {
  if (!isInDependency(change.at.file)) return [change];
  return isInDependency(change.owner.file) ? [] : [{ ...change, at: change.owner }];
}

function addition(served: Served): ApiChange {
  const at = nameLocation(served.type);
  return {
    ...HARMLESS,
    served,
    id: 'added',
    category: 'added',
    aspect: 'kind',
    what: 'was added',
    path: '',
    at,
    owner: at,
  };
}

function removal(now: Index, served: Served): ApiChange {
  const isVersionGone = !servedIn(now).some(({ apiVersion }) => apiVersion === served.apiVersion);
  const id = changeId('removed', isVersionGone ? served.version : served.kind);
  const at = placeOfRemoved(now, served);
  return {
    ...REMOVED,
    served,
    isVersionGone,
    id,
    category: 'removed',
    aspect: 'kind',
    what: 'was removed',
    path: '',
    at,
    owner: at,
  };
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

/** The nearest Go that is left: its file, its package, another version of it, or else the line that it had. */
function placeOfRemoved(index: Index, { type, group, kind }: Served): Location {
  const { snapshot, packages } = index.project;
  const files = packages.get(type.file.directory)?.files ?? [];
  const file = snapshot.file(type.file.path) ?? files.find((each) => each.includes('+groupName')) ?? files[0];
  const span = file?.go.packageClause?.nameSpan;
  if (file && span) return { file, span };
  return nameLocation(servedIn(index).find((each) => each.group === group && each.kind === kind)?.type ?? type);
}
