// The one place where a finding loses its weight because nothing is served or generated from where it is.
import type { DeclaredType } from '../go/package.js';
import { projectOf } from '../go/project.js';
import { typeAt, usageIn, type Verdict } from '../layers/usage.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Finding, Needs } from './rule.js';

/** For what an API server does with a CRD's schema. */
export const IN_CRD: Needs = { uses: ['crd'], isOtherwiseFalse: true };

/** For what happens to the objects of a Kind, however they are served. */
export const SERVED: Needs = { uses: ['served'], isOtherwiseFalse: true };

/** The same, for a finding that is not on the Kind's own type. */
export function served(of: DeclaredType | undefined): Needs {
  return { ...SERVED, of };
}

/** For the options of client-gen. */
export const IN_CLIENT: Needs = { uses: ['client'], ofPackage: true };

/** For a +kubebuilder:rbac marker. */
export const IN_ROLE: Needs = { uses: ['rbac'], ofPackage: true };

/** For a marker that any generator may read. */
export const GENERATED: Needs = { uses: ['crd-gen', 'client', 'openapi', 'deepcopy'], ofPackage: true };

function verdictOn(finding: Finding, { uses, of, ofPackage }: Needs, snapshot: Snapshot): Verdict {
  const project = projectOf(snapshot);
  if (!of && usageIn(project).isPassedOver(project.packageOf(finding.file), uses)) return 'ruled-out';
  const type = of ?? (ofPackage ? undefined : typeAt(finding));
  if (type) return usageIn(project).ofType(type, uses);
  return usageIn(project).ofPackage(project.packageOf(finding.file), uses) ? 'used' : 'unused';
}

/** The finding as it is, as info or a hint, or not at all. One outside Go code is judged only by a type that it names. */
export function weighed(finding: Finding, ofRule: Needs | undefined, snapshot: Snapshot): Finding[] {
  const needs = finding.needs === undefined ? ofRule : finding.needs;
  const isMild = finding.severity === 'info' || finding.severity === 'hint';
  if (!needs || !(needs.of ?? finding.file.isGo) || (isMild && !needs.isOtherwiseFalse)) return [finding];
  const verdict = verdictOn(finding, needs, snapshot);
  if (verdict === 'ruled-out' && needs.isOtherwiseFalse) return [];
  if (verdict === 'used' || isMild) return [finding];
  const severity = needs.isOtherwiseHint || verdict === 'ruled-out' ? 'hint' : 'info';
  return [{ ...finding, severity, message: `${finding.message} ${WITHOUT_EFFECT}` }];
}

const WITHOUT_EFFECT =
  'It has no effect yet, because no generator or server that uses this was found in the repository.';
