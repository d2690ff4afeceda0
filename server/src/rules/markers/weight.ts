import type { Marker } from '../../api/markers.js';
import type { Generator, MarkerDefinition } from '../../catalog/types.js';
import type { Project } from '../../go/project.js';
import type { Use } from '../../layers/usage.js';
import { GENERATED } from '../needs.js';
import type { Finding, Needs } from '../rule.js';
import { whyRepairIsIdle } from './idle-repair.js';

/** A generator that is not here runs wherever any of the others does. */
const USES: Partial<Record<Generator, readonly Use[]>> = {
  crd: ['crd-gen'],
  object: ['deepcopy', 'crd-gen'],
  'deepcopy-gen': ['deepcopy', 'crd-gen', 'client'],
  rbac: ['rbac'],
  webhook: ['webhook'],
  'client-gen': ['client'],
  'informer-gen': ['client'],
  'lister-gen': ['client'],
  'applyconfiguration-gen': ['client'],
  'openapi-gen': ['openapi'],
};

const TURNS_GENERATOR_ON = /^(genclient|k8s:[\w-]+-gen)$/;

/** Gives a finding on a marker the weight of what the marker would do, were it right. */
export function withWeight(
  finding: Finding,
  marker: Marker,
  meant: MarkerDefinition | undefined,
  project: Project,
): Finding {
  if (finding.severity !== 'error' && finding.severity !== 'warning') return finding;
  const isSkipped = marker.readBy.length === 0 || marker.ignored || !marker.attachment.controllerGen;
  const reason =
    meant &&
    isSkipped &&
    finding.severity === 'warning' &&
    whyRepairIsIdle({ project, file: finding.file, marker, meant });
  return reason
    ? {
        ...finding,
        severity: 'hint',
        message: `${finding.message} This is harmless: fixing it would change no schema or code, since ${reason}.`,
      }
    : { ...finding, needs: needsOf(finding, marker, meant) };
}

function needsOf(
  { severity }: Finding,
  { name, definition }: Marker,
  meant: MarkerDefinition | undefined,
): Needs | null {
  if (meant?.grammar === 'calico-lsp') return null;
  if (!meant || meant.generators.length === 0)
    return /rbac|webhook/i.test(name) ? { uses: ['rbac', 'webhook'], ofPackage: true } : GENERATED;
  // The slip may be just what keeps the generator away.
  if (!definition && TURNS_GENERATOR_ON.test(meant.name)) return GENERATED;
  // An error stops the generator even on a type that it would not have used.
  const isAboutType = severity === 'warning' && meant.generators.includes('crd') && meant.targets.join() !== 'package';
  return { uses: meant.generators.flatMap((generator) => USES[generator] ?? GENERATED.uses), ofPackage: !isAboutType };
}
