// These rules differ only in which layers they speak for; each layer says itself what is missing and why it matters.
import { ruleCodeOf, type Gap, type Kind, type Layer, type Requirement } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import { nameLocation } from '../../go/package.js';
import { addressOf } from '../../refactor/scaffold/fill.js';
import { SERVED } from '../needs.js';
import { inWords, type Rule } from '../rule.js';
import { forEachKind } from '../units.js';
import { hasPlaceholderStatus } from './empty-status.js';

type Code = NonNullable<Requirement<never, never>['code']> | 'missing-layer';

interface Wording {
  /** Gaps of one Kind with the same key make one finding. */
  keyOf(gap: Gap): unknown;
  message(kind: Kind, gaps: readonly [Gap, ...Gap[]]): string;
}

/** A consumer that waits in vain may be the mistake itself, and generated files are the generators' to write. */
export const WRITTEN: readonly string[] = ['missing-layer', 'missing-rbac', 'status-plumbing'];

const ONE_BY_ONE: Wording = {
  keyOf: (gap) => gap,
  message: ({ name }, [gap]) => `${name} ${gap.problem}, so ${gap.effect}. ${gap.remedy}`,
};

/** A gap that several Kinds share is reported on the first of them, by name and version. */
function isReportedOnAnother(kind: Kind, layer: Layer, registry: Registry): boolean {
  const keyOf = (each: Kind): string | undefined =>
    typeof layer.required === 'string' ? undefined : layer.required.sharedBy?.(each, registry);
  const key = keyOf(kind);
  return (
    key !== undefined &&
    registry.kinds.some(
      (other) =>
        `${other.name} ${other.version}` < `${kind.name} ${kind.version}` &&
        keyOf(other) === key &&
        registry.checklistOf(other).some((status) => status.layer === layer && status.gap),
    )
  );
}

function gapRule(code: Code, summary: string, wording = ONE_BY_ONE): Rule {
  return {
    code,
    summary,
    // Generated Go code is stale whether or not anything is served.
    needs: code === 'stale-generated' ? { uses: ['served', 'deepcopy'] } : SERVED,
    check: forEachKind(function* ({ kind, checklist, registry }, { project }) {
      const groups = new Map<unknown, { severity: 'error' | 'warning'; gaps: [Gap, ...Gap[]]; layers: Layer[] }>();
      for (const { layer, gap } of checklist) {
        if (!gap || typeof layer.required === 'string' || ruleCodeOf(layer) !== code) continue;
        if (gap.at && project.snapshot.settings.excludes(gap.at.file.path)) continue;
        if (isReportedOnAnother(kind, layer, registry)) continue;
        const group = groups.get(wording.keyOf(gap));
        group?.gaps.push(gap);
        group?.layers.push(layer);
        if (!group) groups.set(wording.keyOf(gap), { severity: layer.required.severity, gaps: [gap], layers: [layer] });
      }
      for (const { severity, gaps, layers } of groups.values()) {
        const related = gaps.flatMap(({ at, remedy, related = [] }) => [
          ...(at ? [{ file: at.file, span: at.span, message: remedy }] : []),
          ...related,
        ]);
        const isIdle = code === 'status-plumbing' && hasPlaceholderStatus(kind, registry);
        yield {
          ...nameLocation(kind.type),
          kind: kind.name,
          severity: isIdle ? 'info' : severity,
          message: wording.message(kind, gaps) + (isIdle ? ' That can wait until the status has a field.' : ''),
          related,
          lacks:
            WRITTEN.includes(code) && layers.every((layer) => 'scaffold' in layer)
              ? { address: addressOf(kind), layers }
              : undefined,
        };
      }
    }),
  };
}

export const missingLayer = gapRule('missing-layer', 'A Kind is not registered in a layer that it needs.');

export const missingRbac = gapRule(
  'missing-rbac',
  'A component serves or watches a Kind that its role does not grant.',
);

export const syncerMissingKind = gapRule(
  'syncer-missing-kind',
  'A consumer waits for a Kind that its syncer never lists.',
);

export const staleGenerated = gapRule('stale-generated', 'A Kind is missing from generated files.', {
  keyOf: (gap) => gap.remedy,
  message: ({ name }, gaps) =>
    `${name} is missing from the generated ${inWords(gaps.map((gap) => gap.problem))}, so ${gaps[0].effect}. ${gaps[0].remedy}`,
});

export const statusPlumbing = gapRule(
  'status-plumbing',
  'A Kind has a Status field without the whole /status plumbing.',
  {
    keyOf: () => undefined,
    message: ({ name }, gaps) => {
      const problems = inWords(gaps.map((gap, index) => (index > 0 ? gap.problem.replace(/^has /, '') : gap.problem)));
      const remedy =
        gaps.length > 2
          ? 'Add each part, as a Kind with a status subresource has them.'
          : gaps.map((gap) => gap.remedy).join(' ');
      return `${name} has a Status field but ${problems}, so ${gaps[0].effect}. ${remedy}`;
    },
  },
);
