// The one place where a finding loses its weight because nothing is served or generated from where it is.
import { typeAt, usageIn, type Use, type Verdict } from '../layouts/usage.js';
import { projectOf } from '../model/project.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Finding } from './rule.js';

/** What must come of a place for a finding there to be more than info. */
export interface Needs {
  /** Any one is enough. */
  readonly uses: readonly Use[];
  /** The package counts, and not the type: for what stops a generator wherever it stands. */
  readonly ofPackage?: boolean;
  /** The finding is untrue of a type that has another purpose, such as a configuration file's or a map key's. */
  readonly isOtherwiseFalse?: boolean;
}

/** For what an API server does with a CRD's schema. */
export const IN_CRD: Needs = { uses: ['crd'], isOtherwiseFalse: true };

/** For what happens to the objects of a Kind, however they are served. */
export const SERVED: Needs = { uses: ['served'] };

/** For a marker that any generator may read. */
export const GENERATED: Needs = { uses: ['crd-gen', 'client', 'openapi', 'deepcopy'], ofPackage: true };

function verdictOn(finding: Finding, { uses, ofPackage }: Needs, snapshot: Snapshot): Verdict {
  const project = projectOf(snapshot);
  const type = ofPackage ? undefined : typeAt(finding);
  if (type) return usageIn(project).ofType(type, uses);
  return usageIn(project).ofPackage(project.packageOf(finding.file), uses) ? 'used' : 'unused';
}

/** The finding as it is, as info, or not at all. Only those in Go files are judged. */
export function weighed(finding: Finding, ofRule: Needs | undefined, snapshot: Snapshot): Finding[] {
  const needs = finding.needs === undefined ? ofRule : finding.needs;
  const isMild = finding.severity === 'info' || finding.severity === 'hint';
  if (!needs || !finding.file.isGo || (isMild && !needs.isOtherwiseFalse)) return [finding];
  const verdict = verdictOn(finding, needs, snapshot);
  if (verdict === 'ruled-out' && needs.isOtherwiseFalse) return [];
  if (verdict === 'used' || isMild) return [finding];
  return [{ ...finding, severity: 'info', message: `${finding.message} ${WITHOUT_EFFECT}` }];
}

const WITHOUT_EFFECT = 'It has no effect yet: nothing in this repository is seen to serve or generate this.';
