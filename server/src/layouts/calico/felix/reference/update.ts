// Proves that the committed reference follows from the committed sources, and only then derives the new one.
import { unfold } from '../../../../api/crd/nodes.js';
import { kindTypesIn } from '../../../../api/kind-types.js';
import { withDependencies } from '../../../../api/with-dependencies.js';
import { memoize } from '../../../../base/memoize.js';
import { projectOf } from '../../../../go/project.js';
import type { Baseline, History } from '../../../../generate/generator.js';
import { sourcesIn } from '../../../../generate/history.js';
import type { Snapshot } from '../../../../workspace/snapshot.js';
import type { SourceFile } from '../../../../workspace/source-file.js';
import { parametersOf } from '../parameter.js';
import { draftsOf, Uncertain } from './drafts.js';
import { entriesOf, jsonText, referenceIn, type Draft, type Reference } from './entry.js';
import { phrasesIn, referenceOf, type Phrases } from './phrases.js';
import { differInLogic, wordingIn } from './wording.js';

/** Where the sources are, by names that hold in an earlier commit too. */
export interface Sources {
  readonly kind: { readonly directory: string; readonly name: string };
  readonly struct: { readonly directory: string; readonly name: string };
  /** The file that collects the entries, and the directory of the program that prints them. */
  readonly collector: string;
  readonly printer: string;
}

export type Update =
  | { readonly reference: Reference; readonly committed: Reference }
  | { readonly cause: string }
  | { readonly unchecked: string };

export function generatorFilesIn(snapshot: Snapshot, { collector, printer }: Sources): SourceFile[] {
  return [snapshot.file(collector) ?? [], sourcesIn(snapshot, [printer])].flat();
}

function draftsIn(snapshot: Snapshot, { kind, struct, collector }: Sources): Draft[] {
  const project = projectOf(snapshot);
  const api = project.packages.get(kind.directory);
  const type = api && kindTypesIn(api).find(({ name }) => name === kind.name);
  const declared = project.packages.get(struct.directory)?.type(struct.name);
  const file = snapshot.file(collector);
  if (!type || !declared || !file) throw new Uncertain('its sources cannot be found');
  const { node, faults } = unfold(withDependencies(project, type.file), type);
  const [fault] = faults;
  const spec = node.properties?.get('spec');
  if (fault || !spec) throw new Uncertain(`the CRD of ${kind.name} cannot be derived`);
  return draftsOf(project, parametersOf(declared).values(), spec, wordingIn(project, file));
}

function unlessUncertain<T>(compute: () => T): T | Uncertain {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Uncertain) return error;
    throw error;
  }
}

export function updateOf(snapshot: Snapshot, sources: Sources, current: string, history: History): Update {
  const draftsAt = memoize((each: Snapshot) => unlessUncertain(() => draftsIn(each, sources)));
  const proof = (
    baseline: Omit<Baseline, 'isFirst'> | undefined,
  ): { committed: Reference; phrases: Phrases } | undefined => {
    const committed = referenceIn(baseline?.text);
    const drafts = baseline && committed && draftsAt(baseline.snapshot);
    if (!committed || !Array.isArray(drafts)) return undefined;
    const phrases = phrasesIn(drafts, entriesOf(committed));
    const text = unlessUncertain(() => jsonText(referenceOf(drafts, phrases, committed)));
    return text === baseline?.text ? { committed, phrases } : undefined;
  };
  const head = history.atHead();
  if (head && differInLogic(generatorFilesIn(head.snapshot, sources), generatorFilesIn(snapshot, sources)))
    return { cause: 'the code of its generator has changed' };

  const drafts = draftsAt(snapshot);
  const proven = proof(head) ?? proof(history.atLastChange()) ?? proof({ snapshot, text: current });
  if (!proven) {
    const last = history.atLastChange();
    const stamp = (each: Draft[] | Uncertain): string => (Array.isArray(each) ? JSON.stringify(each) : each.message);
    const reason = Array.isArray(drafts)
      ? 'it is not what its sources give, and the git history does not explain the difference'
      : drafts.message;
    const isUntouched = last && !last.isFirst && stamp(draftsAt(last.snapshot)) === stamp(drafts);
    return isUntouched ? { unchecked: reason } : { cause: reason };
  }
  if (!Array.isArray(drafts)) return { cause: drafts.message };

  // What the real generator has written since may have words that no committed entry has.
  const { committed } = proven;
  const old = new Map(entriesOf(committed).map((entry) => [entry.NameConfigFile, entry]));
  const written = entriesOf(referenceIn(current) ?? committed);
  const since = phrasesIn(drafts, written, (entry, key) => entry[key] !== old.get(entry.NameConfigFile)?.[key]);
  const reference = unlessUncertain(() => referenceOf(drafts, new Map([...since, ...proven.phrases]), committed));
  return reference instanceof Uncertain ? { cause: reference.message } : { reference, committed };
}
