// Decides what becomes of one committed CRD. docs/crds.md has the rules as a table.
import type { Crd } from '../../api/crd/definition.js';
import { documentOf, UNREAD, versionNamesIn } from '../../api/crd/document.js';
import { withDigitsOf } from '../../api/crd/exact-integers.js';
import { isEditedByScript, type CrdOptions } from '../../api/crd/invocations.js';
import { committedCrdIn } from '../../api/crd-files.js';
import { projectOf, type Project } from '../../go/project.js';
import { readYamlDocument } from '../../syntax/block-yaml.js';
import { isRecord, listOf, recordAt, type Json, type JsonRecord } from '../../base/json.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { SourceFile } from '../../workspace/source-file.js';
import type { Baseline, Discrepancy, History, Outcome } from '../generator.js';
import { UNPLACEABLE } from '../merge.js';
import { editYaml, withoutDirectives } from '../yaml-edit.js';
import { differencesFrom, type Difference } from './differences.js';
import { Carrier, completed, firstDifference, isAlike, overwritten } from './merge.js';
import { crdAt, lenderFor, optionsFor, shortfallOf, writerLike } from './render.js';
import { isHandWritten, isTemplate, whyBuiltOtherwise, whyUndescribed, type CrdTarget } from './targets.js';
import { clauseOf } from './wording.js';

const ALL_BUT_REMOVALS = { addsFields: true, setsKeywords: true, removesFields: false };

/** Bundles repeat one text many times. */
const readersOf = memoizeWeakly<Project, (text: string) => Json | undefined>(() => memoize(readYamlDocument));

export async function reconcileCrd(
  project: Project,
  target: CrdTarget,
  path: string,
  text: string,
  history: History,
): Promise<Outcome> {
  const unchecked = whyBuiltOtherwise(target);
  if (unchecked) return { unchecked };
  const crd = crdAt(project, target);
  return crd ? new Reconciliation(project, target, crd, path, text, history).outcome() : {};
}

class Reconciliation {
  private readonly isTemplate: boolean;
  private readonly current: JsonRecord | undefined;
  private readonly options: CrdOptions;
  /** Why our derivation may differ from its generator's in details. */
  private readonly undescribed: string | undefined;
  private readonly isScripted: boolean;

  constructor(
    private readonly project: Project,
    private readonly target: CrdTarget,
    private readonly crd: Crd,
    private readonly path: string,
    private readonly text: string,
    private readonly history: History,
  ) {
    this.isTemplate = isTemplate(text);
    this.current = this.read(text);
    const document = SourceFile.withText(path, this.readable(text));
    this.options = optionsFor(target, document, this.current);
    this.undescribed = whyUndescribed({ ...target, committed: document, model: document });
    this.isScripted = [path, target.path ?? path].some((each) => isEditedByScript(project.snapshot, each));
  }

  async outcome(): Promise<Outcome> {
    const { crd, current, options, history, project } = this;
    const full = current && documentOf(crd, options, current);
    const unread = [...(full?.borrowed ?? [])].filter((name) => !name.endsWith('meta/v1.TypeMeta'));
    const unchecked = unread.length > 0 ? `the declaration of ${unread[0]} is not on disk` : undefined;
    const isSame = full && isAlike(full.json['spec'], current['spec']) && this.hasMetadataOf(full.json);
    if (isSame && unread.length === 0) return {};
    // An older commit tells of a change only if the same generator would have followed it.
    const baseline = isSame || this.undescribed ? history.atHead() : history.atLastChange();
    const isUnchanged = !baseline || baseline.snapshot === project.snapshot;
    if (isSame && isUnchanged) return { unchecked };

    const earlier = isUnchanged ? crd : crdAt(projectOf(baseline.snapshot), this.target);
    const derive = (each: Crd): Json => documentOf(each, { ...options, marksUnread: true }).json;
    const [before, after] = [earlier && derive(earlier), derive(crd)];
    if (isSame && isAlike(before, after) && baseline?.text === this.text) return { unchecked };
    if (!current) {
      const cause = 'it cannot be read as a CRD of apiextensions.k8s.io/v1';
      const isFault = !isAlike(before, after) || (this.path === this.target.path && !this.undescribed);
      return isFault ? { cause } : { unchecked: cause };
    }
    if (crd.faults.length > (baseline ? (earlier?.faults.length ?? 0) : 0))
      return { cause: shortfallOf(project, [{ crd, incomplete: new Set() }]) };

    const committed = baseline?.text === undefined ? undefined : this.read(baseline.text);
    const carrier = new Carrier(isHandWritten(this.target, this.text));
    const carried = committed && before ? carrier.carry({ before, after, committed, current }) : current;
    const lend = lenderFor(project, this.target, options);
    const derived = documentOf(crd, { ...options, marksUnread: true, lend }, withoutUnread(carried)).json;
    const isProven =
      !this.undescribed &&
      !!(earlier && committed) &&
      isAlike(documentOf(earlier, options, committed).json['spec'], committed['spec']);
    const wanted = isProven
      ? { ...recordAt(carried), spec: overwritten(recordAt(carried, 'spec'), derived['spec'] ?? null) }
      : (completed(carried, derived, this.leave(committed && before ? baseline : undefined)) ?? null);
    const [conflict] = isProven ? [] : carrier.conflicts;
    const rest = this.unexplained(wanted, derived, baseline);
    const differences = this.differences(wanted);
    const left = (cause: string | undefined): Outcome => ({ cause, differences });
    if (conflict) return left(`both the types and an edit after generation have changed ${conflict}`);

    const lacking = [...JSON.stringify(wanted).matchAll(new RegExp(`"${UNREAD}":"([^"]+)"`, 'g'))];
    const incomplete = new Set(lacking.flatMap(([, names = '']) => names.split(' ')));
    if (incomplete.size > 0) return left(shortfallOf(project, [{ crd: { ...crd, faults: [] }, incomplete }]));
    const text = await this.textOf(wanted);
    if (text === undefined) return left(UNPLACEABLE);
    return {
      text,
      cause:
        rest.faults.length > 0
          ? 'the git history does not show whether the difference comes from the types or from an edit after generation'
          : undefined,
      isUnaffected: !!baseline && isAlike(before, after),
      differences: [...(text === this.text ? [] : differences), ...rest.faults],
      unchecked: rest.unchecked ?? unchecked,
    };
  }

  private readable(text: string): string {
    return this.isTemplate ? withoutDirectives(text) : text;
  }

  private read(text: string): JsonRecord | undefined {
    const json = readersOf(this.project)(this.readable(text));
    return isRecord(json) && json['apiVersion'] === 'apiextensions.k8s.io/v1' ? json : undefined;
  }

  /** Later steps may add labels and annotations. */
  private hasMetadataOf({ metadata }: JsonRecord): boolean {
    const own = this.current?.['metadata'];
    return !!this.undescribed || this.isTemplate || isAlike(completed(own, metadata, ALL_BUT_REMOVALS), own);
  }

  /** The generator's own file, or a copy that has the same schemas. Any other copy may differ on purpose. */
  private get isInStep(): boolean {
    const { committed } = this.target;
    const versionsIn = (json: Json | undefined): Json | undefined => recordAt(json, 'spec')?.['versions'];
    return (
      committed?.path === this.path ||
      isAlike(versionsIn(committed && committedCrdIn(committed)), versionsIn(this.current))
    );
  }

  private get hasAddedMetadata(): boolean {
    const [own, derived] = [recordAt(this.current, 'metadata'), this.crd.metadata];
    return ['labels', 'annotations'].some((key) =>
      Object.keys(recordAt(own, key) ?? {}).some((name) => recordAt(derived, key)?.[name] === undefined),
    );
  }

  private leave(baseline: Baseline | undefined): typeof ALL_BUT_REMOVALS {
    const isTrusted = !this.undescribed && this.isInStep && !this.target.hasVariants;
    const isPlain = isTrusted && !this.isScripted;
    return {
      addsFields: isPlain || (isTrusted && !baseline),
      setsKeywords: isPlain && !baseline && !this.isTemplate,
      removesFields: isPlain && !baseline && !this.hasAddedMetadata,
    };
  }

  /** What the write repairs. */
  private differences(wanted: Json): Discrepancy[] {
    const { crd, current = null } = this;
    const keyOf = ({ file, span, path, key }: Difference): string => `${file.path} ${span.start} ${path} ${key}`;
    const remaining = new Set(differencesFrom(crd, wanted).map(keyOf));
    const repaired = differencesFrom(crd, current).filter((each) => !remaining.has(keyOf(each)));
    const other = firstDifference(wanted, current);
    return repaired.length > 0 ? repaired.map(discrepancyOf) : [{ clause: other ? differsAt(other) : 'is stale' }];
  }

  /** Of the differences that stay, those that are faults unless a step that we cannot see made them. */
  private unexplained(
    wanted: Json,
    derived: JsonRecord,
    baseline?: Baseline,
  ): { faults: Discrepancy[]; unchecked?: string } {
    const { crd, target, undescribed, isScripted, isInStep } = this;
    if (isAlike(recordAt(wanted, 'spec'), derived['spec']) && this.hasMetadataOf(derived)) return { faults: [] };
    // It was committed with these very types, so the difference is the script's.
    if (isScripted && baseline?.snapshot === this.project.snapshot)
      return { faults: [], unchecked: 'a script edits it' };
    // What a file had when it was committed with these types is taken for a patch.
    const mayAdd = isScripted || (!undescribed && (this.hasAddedMetadata || (!!baseline && !baseline.isFirst)));
    const differences = differencesFrom(crd, wanted);
    // A step that adds keywords may change or drop others too.
    const isPatched = mayAdd && differences.some((each) => each.change === 'keyword' && isAddition(each));
    const isStrict = !undescribed && !isScripted && !isPatched && isInStep && !target.hasVariants;
    const countsFields = !target.hasVariants && crd.faults.length === 0 && (!undescribed || this.path === target.path);
    const isFault = (each: Difference): boolean => {
      if (each.change === 'added') return countsFields;
      if (each.change === 'removed') return countsFields && !mayAdd;
      return isStrict && !(mayAdd && isAddition(each));
    };
    const faults = differences.filter(isFault).map(discrepancyOf);
    const derivedPart = this.isTemplate ? { spec: derived['spec'] ?? null } : derived;
    const other = isStrict && firstDifference(completed(wanted, derivedPart, ALL_BUT_REMOVALS), wanted);
    const extra = versionNamesIn(wanted).find((name) => !crd.versions.some((each) => each.name === name));
    if (faults.length === 0 && other) faults.push({ clause: differsAt(other) });
    if (extra && isStrict && !mayAdd) faults.push({ clause: `still has the version ${extra as string}` });
    const unchecked = undescribed ?? 'it was changed after it was generated';
    return { faults, unchecked: faults.length > 0 ? undefined : unchecked };
  }

  /** Undefined unless the edited text is seen to read as it should. */
  private async textOf(wanted: Json): Promise<string | undefined> {
    if (JSON.stringify(wanted) === JSON.stringify(this.current)) return this.text;
    const write = writerLike(this.target, this.text);
    const exact = withDigitsOf(wanted, () => documentOf(this.crd, { ...this.options, exactIntegers: true }).json);
    const text = await editYaml(this.text, this.readable(this.text), exact, write);
    // Helm would take braces in a new description for a directive.
    const bracesIn = (each: string): number => each.split('{{').length;
    if (text === undefined || (/(^|\/)templates\//.test(this.path) && bracesIn(text) > bracesIn(this.text)))
      return undefined;
    return isAlike(this.read(text), wanted) ? text : undefined;
  }
}

/** A schema that was carried over in want of its type's declaration is none to go by. */
function withoutUnread(json: Json | undefined): Json | undefined {
  const text = JSON.stringify(json) as string | undefined;
  if (!text?.includes(UNREAD)) return json;
  return JSON.parse(text, (_, value: Json) => (isRecord(value) && UNREAD in value ? undefined : value)) as Json;
}

function discrepancyOf(difference: Difference): Discrepancy {
  return { clause: clauseOf(difference), at: difference };
}

/** The CRD has more than the types give, or a schema was replaced by one that takes anything. */
function isAddition({ derived, committed, key }: Difference): boolean {
  if (key === 'type' && committed === undefined) return true;
  return derived === undefined || (key === 'required' && !derived) || listOf(committed).length > listOf(derived).length;
}

/** The mark of an unread type is no key of the file. */
function differsAt(path: string): string {
  return `differs at ${path.replace(`.${UNREAD}`, '')}`;
}
