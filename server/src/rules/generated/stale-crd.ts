import { counted } from '../../base/counted.js';
import { differencesOf } from '../../generate/crd/staleness.js';
import { crdTargetsOf, isHandWritten, whyUndescribed, type CrdTarget } from '../../generate/crd/targets.js';
import type { Index } from '../../layers/index.js';
import { isStatusPart, type Remark } from '../../layers/layer.js';
import { crdNamesIn } from '../../api/crd-files.js';
import type { Difference } from '../../generate/crd/differences.js';
import { nameLocation } from '../../go/package.js';
import { groupBy } from '../../base/group-by.js';
import { flatMapInSteps } from '../../base/steps.js';
import { checkOf } from '../units.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { clauseOf } from '../../generate/crd/wording.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { effectOf, isCertain, whyInexact } from './wording.js';

interface Stale {
  readonly target: CrdTarget;
  readonly difference: Difference;
}

const MAX_CLAUSES = 3;

export const staleCrd: Rule = {
  code: 'stale-crd',
  summary: 'A committed CRD is not what the Go types now give.',
  check: checkOf(function* (index) {
    // It needs no unit: only the CRDs that an edit has touched are compared again.
    const { project } = index;
    const found = yield* flatMapInSteps(crdTargetsOf(project), (target) =>
      differencesOf(project, target).map((difference) => ({ target, difference })),
    );
    const all = found.filter((stale) => !isBrokenStatus(index, stale));
    const isFault = ({ target, difference }: Stale): boolean => isCertain(project.snapshot, target, difference);
    const byPlace = groupBy(
      all.filter(isFault),
      ({ difference }) => `${difference.file.path} ${difference.span.start}`,
    );
    const [first, ...others] = all.filter((stale) => !isFault(stale));
    return [...[...byPlace.values()].map(findingOf), ...(first ? [noticeOf(project.snapshot, first, others)] : [])];
  }),
};

/** Half-removed status plumbing has a finding of its own, and regenerating is not the cure. */
function isBrokenStatus(index: Index, { target, difference: { key, path, change } }: Stale): boolean {
  if (key !== 'subresources' && !(path === '.status' && change === 'removed')) return false;
  return index.entries.some(
    ({ kind, checklist }) =>
      [kind.name, kind.twin?.name].includes(target.kind) &&
      checklist.some(({ layer, gap }) => gap && isStatusPart(layer)),
  );
}

/** A field that several CRDs share, or that one has in several places, gets one finding. */
function findingOf(group: readonly [Stale, ...Stale[]]): Finding {
  const [{ target, difference }] = group;
  const targets = [...new Set(group.map((stale) => stale.target))];
  const own = group.filter((stale) => stale.target === target).map((stale) => stale.difference);
  const clauses = [...groupBy(own, ({ change, key }) => change + key).values()].map(([first]) => clauseOf(first));
  const listed =
    clauses.length > MAX_CLAUSES ? [...clauses.slice(0, 2), `${clauses.length - 2} more differences`] : clauses;
  const others = targets.length > 1 ? ` The same is true of ${counted(targets.length - 1, 'other CRD')}.` : '';
  const commands = inWords([...new Set(targets.map((each) => `\`${each.command}\``))]);
  const generate = targets.some(whyUndescribed) ? commands : `\`calico-lsp crd --write\`, or ${commands}`;
  const remedy = targets.every((each) => isHandWritten(each)) ? 'Edit the CRD to match' : `Run ${generate}`;
  return {
    file: difference.file,
    span: difference.span,
    severity: 'warning',
    kind: target.kind,
    message: `The CRD ${target.path ?? ''} ${inWords(listed)}, so ${effectOf(difference)}.${others} ${remedy}.`,
    related: targets.flatMap(remarkOn),
  };
}

function noticeOf(snapshot: Snapshot, { target, difference }: Stale, others: readonly Stale[]): Finding {
  const scope = target.hasVariants ? 'it is one of several variants' : 'only added and removed fields are reported';
  const more = others.length > 0 ? `, and there are ${others.length} more such differences` : '';
  return {
    ...nameLocation(target.versions[0].type),
    severity: 'info',
    kind: target.kind,
    message:
      `The CRD ${target.path ?? ''} ${clauseOf(difference)}${more}. That may be intended, since ` +
      `${whyInexact(snapshot, target)}; ${scope}.${isHandWritten(target) ? '' : ` Run \`${target.command}\` to be sure.`}`,
    related: remarkOn(target),
  };
}

function remarkOn({ committed: file }: CrdTarget): Remark[] {
  const span = file && crdNamesIn(file).names?.kind;
  return file && span ? [{ file, span, message: 'The committed CRD.' }] : [];
}
