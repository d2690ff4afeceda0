import { memoize } from '../base/memoize.js';
import type { Span } from '../base/span.js';
import type { Steps } from '../base/steps.js';
import { editsTo } from '../edit/text-edit.js';
import { planNewKind, type NewKind } from '../refactor/scaffold/index.js';
import { rulesInSteps, type Diagnostic } from '../rules/diagnose.js';
import { generatedRules } from '../rules/generated/index.js';
import { rulesOf } from '../rules/index.js';
import { placeAt } from '../workspace/place.js';
import type { SourceFile } from '../workspace/source-file.js';

/** Plans a new Kind and checks the result, so that `check` has nothing to say about the new code that `new` did not say. */
export function* checkedNewKind(...task: Parameters<typeof planNewKind>): Steps<NewKind> {
  const before = task[0].snapshot;
  const planned = yield* planNewKind(...task);
  const changed = planned.snapshot.files.filter((file) => file.version !== before.file(file.path)?.version);
  const newSpansIn = memoize((file: SourceFile): Span[] =>
    editsTo(file, before.file(file.path)?.text ?? '').map(({ span }) => span),
  );
  const isNew = ({ file, span: { start } }: Diagnostic): boolean =>
    newSpansIn(file).some((span) => span.start <= start && start < span.end);
  // The generators have yet to run, and the gaps in the Kind's layers are listed already.
  const chosen = rulesOf(planned.snapshot).filter(
    (rule) => !generatedRules.includes(rule) && rule.code !== 'stale-generated',
  );
  const remedies = planned.registry.checklistOf(planned.kind).flatMap(({ gap }) => gap?.remedy ?? []);
  const findings = (yield* rulesInSteps(planned.snapshot, chosen, changed))
    .filter((finding) => /error|warning/.test(finding.severity) && isNew(finding))
    .filter(({ message }) => !remedies.some((remedy) => message.includes(remedy)))
    .map(({ file, span, code, message }) => ({
      file,
      span,
      reason: code,
      message: `${placeAt({ file, span })}: ${message} (${code})`,
    }));
  return { ...planned, leftovers: [...planned.leftovers, ...findings] };
}
