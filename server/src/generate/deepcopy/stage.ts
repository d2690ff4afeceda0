import { projectOf } from '../../go/project.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { copySameFields, evidenceOf, functionsIn, written } from './committed.js';
import { planOf, type DeepCopyFunction, type Plan } from './functions.js';
import { presumedFor, type Target } from './targets.js';
import { keyOf, type Evidence } from './variants.js';

/** The types and the file of one moment. */
export class Stage {
  readonly plan: Plan;
  readonly committed: ReadonlyMap<string, string>;
  readonly evidence: Evidence;
  readonly functions: ReadonlyMap<string, DeepCopyFunction>;

  constructor(
    target: Target,
    snapshot: Snapshot,
    readonly text: string,
  ) {
    this.plan = planOf(projectOf(snapshot), target.directory, target.dialect);
    this.committed = functionsIn(text);
    this.evidence = evidenceOf(this.plan, this.committed, presumedFor(target));
    this.functions = new Map(this.plan.functions.map((each) => [each.key, each]));
  }

  written(key: string, evidence = this.evidence): ReturnType<typeof written> {
    const found = this.functions.get(key);
    return found ? written(found, evidence) : '';
  }

  /** The keys of the functions that are not shown to be what the types give. */
  differing(evidence = this.evidence): string[] {
    const keys = new Set([...this.functions.keys(), ...this.committed.keys()]);
    return [...keys].filter((key) => this.written(key, evidence) !== (this.committed.get(key) ?? ''));
  }

  /** Whether it copies other fields than the types have, which no release or option of the generator explains. */
  get isStale(): boolean {
    return this.differing().some((key) => {
      const text = this.written(key);
      return typeof text === 'string' && !copySameFields(text, this.committed.get(key) ?? '');
    });
  }

  /** Both generators sort the types. */
  get isSorted(): boolean {
    const types = [...this.committed.keys()].map((key) => key.split('.')[0]);
    return types.join() === types.toSorted().join();
  }

  /** Equal at two moments if nothing that the function depends on has changed. */
  fingerprint(key: string): string | undefined {
    return this.functions
      .get(key)
      ?.pieces.map(({ field, variants }) => `${field} ${keyOf(variants)}`)
      .join('\n');
  }
}

/** In the order in which both generators write them. */
export function sortedKeys({ functions }: Plan): string[] {
  return functions.toSorted((a, b) => Number(a.type > b.type) - Number(a.type < b.type)).map(({ key }) => key);
}
