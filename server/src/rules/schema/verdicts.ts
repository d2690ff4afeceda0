// What controller-gen and the API server make of each whole CRD, where no rule on a single marker has said it already.
import { isEditedByScript } from '../../api/crd/invocations.js';
import { kindsMadeOf } from '../../api/kind-parts.js';
import { fieldsOf } from '../../api/kind-types.js';
import { markersIn } from '../../api/markers.js';
import { releaseFor } from '../../api/cel/release.js';
import { isOnMarker, placedRefusalsOf, type PlacedRefusal } from '../../api/verdict/derived.js';
import { APPROVAL } from '../../api/verdict/names.js';
import { messageOf } from '../../api/verdict/refusal.js';
import { groupBy } from '../../base/group-by.js';
import type { Span } from '../../base/span.js';
import { flatMapInSteps } from '../../base/steps.js';
import { crdQuery } from '../../generate/crd/crd-query.js';
import { crdOf } from '../../generate/crd/render.js';
import { crdTargetsOf, isHandWritten, whyBuiltOtherwise, type CrdTarget } from '../../generate/crd/targets.js';
import type { Project } from '../../go/project.js';
import { usageIn, type Use } from '../../layers/usage.js';
import { listing } from '../../workspace/listing.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Check, Finding, Rule } from '../rule.js';
import { checkOf, run } from '../units.js';
import { verdictOn } from './crd-contents.js';

type Topic = 'type' | 'generator' | 'server';

interface Verdict extends Finding {
  readonly topic: Topic;
  /** Whether it is that no marker approves a protected group. */
  readonly isOfApproval?: boolean;
}

const verdictsOn = crdQuery((project: Project, target: CrdTarget): Verdict[] => {
  const { kind, versions } = target;
  const crd = crdOf(project, target);
  const faults = crd.faults.filter(({ isOpaque, isElsewhere }) => !isOpaque && !isElsewhere);
  // Where the generator fails, there is no CRD to refuse.
  if (faults.length === 0) {
    const contents = { release: releaseFor(project, versions[0].type.file), isOnMarker };
    return placedRefusalsOf(crd, (json) => verdictOn(json, contents)).map((refusal) => verdictOf(refusal, kind));
  }
  return faults.flatMap(({ file, span, problem, remedy, isOfType }) => {
    const message = `controller-gen fails on the CRD of ${kind}, because ${problem}. ${remedy}`;
    return remedy ? { topic: isOfType ? 'type' : 'generator', file, span, kind, message, severity: 'error' } : [];
  });
});

function verdictOf(refusal: PlacedRefusal, kind: string): Verdict {
  const { file, span, path } = refusal;
  const severity = refusal.isDoubtful ? 'warning' : 'error';
  const message = messageOf(refusal, true);
  return {
    topic: 'server',
    file,
    span,
    kind,
    message,
    severity,
    isOfApproval: !refusal.marker && path.at(-1) === APPROVAL,
  };
}

/** A patch or a script may add the annotation after the generator has run. */
const filesWithApproval = listing(
  (file) => (file.isYaml || /(Makefile|\.mk|\.sh)$/.test(file.path)) && file.includes(APPROVAL),
);

function findingsOn(project: Project, target: CrdTarget, topic: Topic): Finding[] {
  const use: Use = topic === 'server' ? 'crd' : 'crd-gen';
  const isUsed = target.versions.some(({ type }) => usageIn(project).ofKind(type, use));
  // Only a Makefile or a CRD with its stamp shows that the generator is run on a Kind.
  if (isHandWritten(target) || whyBuiltOtherwise(target) || !isUsed) return [];
  const { snapshot } = project;
  const found = verdictsOn(project, target).filter(
    (each) => each.topic === topic && !(each.isOfApproval && filesWithApproval(snapshot).length > 0),
  );
  const mayBeRepaired =
    found.length > 0 && topic === 'server' && !!target.path && isEditedByScript(snapshot, target.path);
  return found.map(({ file, span, kind, message, severity }) =>
    mayBeRepaired
      ? {
          file,
          span,
          kind,
          severity: 'info',
          message: `${message} A script edits the CRD afterwards, and may fix this.`,
        }
      : { file, span, kind, severity, message },
  );
}

function targetsIn(project: Project, file: SourceFile): readonly CrdTarget[] {
  const kinds = file.isGo ? kindsMadeOf(project, file) : [];
  const namesPackage = file.isGo && (file.includes('+groupName') || file.includes('+versionName'));
  return crdTargetsOf(project).filter(({ versions }) =>
    versions.some(({ type }) => kinds.includes(type) || (namesPackage && type.file.directory === file.directory)),
  );
}

/** The check of one topic. It leaves out what one of the `closer` rules, which have fixes, reports as an error. */
export function verdictCheck(topic: Topic, closer: readonly Rule[]): Check {
  return checkOf(function* (index, only) {
    const { project } = index;
    const targets = only ? new Set(only.flatMap((file) => targetsIn(project, file))) : crdTargetsOf(project);
    const all = yield* flatMapInSteps(targets, (target) => findingsOn(project, target, topic));
    return [...groupBy(all, ({ file }) => file)].flatMap(([file, findings]) => {
      const errors = closer
        .flatMap(({ check }) => run(check, index, [file]))
        .filter((each) => each.file === file && each.severity === 'error');
      // Kinds share types, and the first speaks for the others.
      return [...groupBy(findings, ({ span }) => span.start).values()]
        .map(([first]) => first)
        .filter((finding) => !errors.some(({ span }) => overlaps(span, declarationAround(finding))));
    });
  });
}

function overlaps(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** The field or the head of the type that a place belongs to, with its markers. */
function declarationAround({ file, span }: Location): Span {
  const markers = markersIn(file);
  for (const node of file.go.types.flatMap((type) => [type, ...fieldsOf(type)])) {
    const start = markers.on(node, 'controllerGen')[0]?.start ?? node.start;
    const whole = { start, end: 'alias' in node && node.type.kind === 'struct' ? node.name.end : node.end };
    if (overlaps(whole, span)) return whole;
  }
  return span;
}
