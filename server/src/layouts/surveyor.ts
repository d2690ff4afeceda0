import { recordSearches, wouldFind, type Searches } from '../model/searches.js';
import { groupBy } from '../syntax/group-by.js';
import { memoizeWeakly } from '../syntax/memoize.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Damage } from './damage.js';
import type { Finder, Kind } from './layer.js';
import type { Registry } from './registry.js';

interface Found {
  readonly kind: Kind;
}

/** What a finder found, and everything that the result depends on. */
interface Survey {
  readonly snapshot: Snapshot;
  readonly all: readonly Found[];
  readonly byKind: ReadonlyMap<Kind, readonly Found[]>;
  readonly damage: readonly Damage[];
  readonly searches: Searches;
  /** The version of each other survey that it read. */
  readonly uses: ReadonlyMap<Finder, unknown>;
  readonly version: unknown;
}

/** The latest surveys of each registry of a workspace, and the Kinds that they were made for. */
const historyOf = memoizeWeakly<object, Map<string, { kinds: string; surveys: Map<Finder, Survey> }>>(() => new Map());

function identityOf({ type, twin }: Kind): string {
  return `${type.package.directory} ${type.name} ${twin?.package.directory} ${twin?.name}`;
}

/** Runs each finder once for a snapshot, and not at all if no edit since its last run can have changed its result. */
export class Surveyor {
  private readonly current = new Map<Finder, Survey>();
  private readonly latest: Map<Finder, Survey>;
  private readonly kindsByIdentity: Map<string, Kind>;
  private uses?: Map<Finder, unknown>;

  constructor(private readonly registry: Registry) {
    this.kindsByIdentity = new Map(registry.kinds.map((kind) => [identityOf(kind), kind]));
    const kinds = registry.kinds.map((kind) => `${identityOf(kind)} ${kind.group}`).join();
    const history = historyOf(registry.project.snapshot.origin);
    const key = `${registry.constructor.name} ${registry.directory}`;
    const before = history.get(key);
    this.latest = before?.kinds === kinds ? before.surveys : new Map<Finder, Survey>();
    history.set(key, { kinds, surveys: this.latest });
  }

  survey(finder: Finder): Survey {
    let survey = this.current.get(finder);
    if (!survey) {
      survey = this.reuse(finder) ?? this.run(finder);
      this.current.set(finder, survey);
      this.latest.set(finder, survey);
    }
    this.uses?.set(finder, survey.version);
    for (const damage of survey.damage) this.registry.damage.note(damage);
    return survey;
  }

  private run(finder: Finder): Survey {
    const outer = this.uses;
    const uses = (this.uses = new Map<Finder, unknown>());
    try {
      const { value, damage } = this.registry.damage.track(() => recordSearches(() => finder.find(this.registry)));
      const version = (damage.length === 0 ? finder.fingerprint?.(value.value) : undefined) ?? {};
      return { ...this.indexed(value.value), damage, searches: value.searches, uses, version };
    } finally {
      this.uses = outer;
    }
  }

  private reuse(finder: Finder): Survey | undefined {
    const before = finder.readsTypes ? undefined : this.latest.get(finder);
    const edited = before && this.editedSince(before.snapshot);
    if (!before || !edited || edited.some((file) => wouldFind(before.searches, file))) return undefined;
    if ([...before.uses].some(([used, version]) => this.survey(used).version !== version)) return undefined;
    return {
      ...before,
      ...this.indexed(before.all.map((found) => ({ ...found, kind: this.successorOf(found.kind) }))),
    };
  }

  private indexed(all: readonly Found[]): Pick<Survey, 'snapshot' | 'all' | 'byKind'> {
    return { snapshot: this.registry.project.snapshot, all, byKind: groupBy(all, (found) => found.kind) };
  }

  // This and the next are weak, or each snapshot would keep all those before it alive.
  private readonly successorOf = memoizeWeakly((kind: Kind) => this.kindsByIdentity.get(identityOf(kind)) as Kind);

  /** Both versions of each edited file; undefined after a change that can alter what an import refers to. */
  private readonly editedSince = memoizeWeakly((before: Snapshot): SourceFile[] | undefined => {
    const { files } = this.registry.project.snapshot;
    if (files.length !== before.files.length) return undefined;
    const pairs: [SourceFile, SourceFile][] = [];
    files.forEach((file, index) => {
      if (file !== before.files[index]) pairs.push([before.files[index] as SourceFile, file]);
    });
    const packageNameOf = (file: SourceFile): string | undefined =>
      file.isGo ? file.go.packageClause?.name : undefined;
    const isLocal = ([old, file]: (typeof pairs)[number]): boolean =>
      old.path === file.path && !file.path.endsWith('go.mod') && packageNameOf(old) === packageNameOf(file);
    return pairs.every(isLocal) ? pairs.flat() : undefined;
  });
}
