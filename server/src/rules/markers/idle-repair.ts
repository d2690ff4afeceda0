// A marker that is skipped does no harm where the generators' output would be the same with it.
import { invocationsOf } from '../../api/crd/invocations.js';
import { apiPackagesOf } from '../../api/kind-types.js';
import { markersIn, named, type Marker } from '../../api/markers.js';
import { ruleOf } from '../../api/rbac-markers.js';
import { grants } from '../../api/resource-rules.js';
import { placesOf, schemasOf } from '../../api/schema/index.js';
import { isRequired, jsonTagOf } from '../../api/schema/presence.js';
import type { DeclaredField } from '../../api/schema/schema.js';
import { stringsIn } from '../../api/type-markers.js';
import type { MarkerDefinition } from '../../catalog/types.js';
import type { Project } from '../../go/project.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** A marker that no generator acts on, and the one that it was meant to be. */
export interface Slip {
  readonly project: Project;
  readonly file: SourceFile;
  readonly marker: Marker;
  readonly meant: MarkerDefinition;
}

const RBAC = 'kubebuilder:rbac';
const PRESENCE = /^(?:k8s:|kubebuilder:validation:)?(optional|required)$/i;

/** Why repairing the marker would change nothing, as a clause. */
export function whyRepairIsIdle(slip: Slip): string | undefined {
  return (
    hasNoSubject(slip) ??
    isInDiscardedCrd(slip) ??
    isPresenceMet(slip) ??
    isStatedAlready(slip) ??
    isImpliedByType(slip) ??
    isGrantedAlready(slip)
  );
}

function hasNoSubject({ marker: { attachment }, meant, file }: Slip): string | undefined {
  if (!meant.generators.some((generator) => generator === 'object' || generator === 'deepcopy-gen')) return undefined;
  const owner = attachment.controllerGen;
  if (owner?.target === 'type' && owner.node.type.kind === 'interface') return 'an interface gets no deep copy';
  const isOnValue = attachment.isDoc && /^\s*(var|const|func)\b/.test(file.text.slice(attachment.group.end));
  return isOnValue ? 'only types get a deep copy' : undefined;
}

/** A package without a group gives files such as `_nodes.yaml`, which no server accepts. */
function isInDiscardedCrd({ project, file, marker, meant }: Slip): string | undefined {
  const owner = marker.attachment.controllerGen;
  if (meant.generators.join() !== 'crd' || (owner?.target !== 'type' && owner?.target !== 'field')) return undefined;
  const discards = invocationsOf(project.snapshot).some(({ removed }) => removed.some((name) => name.startsWith('_')));
  const places = discards ? placesOf(project, file, owner.node) : [];
  const groupless = apiPackagesOf(project).flatMap((api) => (api.group ? [] : api.package));
  return places.length > 0 && places.every(({ kind }) => groupless.includes(kind.package))
    ? 'its package has no group, and its CRD is deleted as soon as it is generated'
    : undefined;
}

/** The field that the marker is on or, for a field's marker on a type, the fields that hold that type or a collection of it. */
function fieldsMeant({ project, file, marker, meant }: Slip): DeclaredField[] {
  const owner = marker.attachment.controllerGen;
  if (owner?.target === 'field') return [{ file, field: owner.node }];
  if (owner?.target !== 'type' || meant.targets.includes('type')) return [];
  return placesOf(project, file, owner.node).flatMap(
    ({ property, parent }) => (property ?? parent?.property)?.declared ?? [],
  );
}

function isPresenceMet(slip: Slip): string | undefined {
  const wanted = PRESENCE.exec(slip.meant.name)?.[1]?.toLowerCase();
  const fields = wanted ? fieldsMeant(slip) : [];
  const isMet = (declared: DeclaredField): boolean => {
    const tag = jsonTagOf(declared.field);
    return !!tag && isRequired(slip.project, declared, tag) === (wanted === 'required');
  };
  return fields.length > 0 && fields.every(isMet) ? `${subjectOf(slip)} is ${wanted} anyway` : undefined;
}

function isStatedAlready(slip: Slip): string | undefined {
  const { file, marker, meant } = slip;
  const owner = marker.attachment.controllerGen;
  const valueOf = ({ text }: Marker): string => (meant.arguments.kind === 'flag' ? '' : text.replace(/^[^=]*=?/, ''));
  const isSame = (other: Marker): boolean =>
    other !== marker && other.definition === meant && !other.ignored && valueOf(other) === valueOf(marker);
  const lists = fieldsMeant(slip).map((each) => markersIn(each.file).on(each.field, 'controllerGen'));
  if (owner?.target === 'type' && meant.targets.includes('type') && meant.grammar === 'controller-gen')
    lists.push(markersIn(file).on(owner.node, 'controllerGen'));
  return lists.length > 0 && lists.every((markers) => markers.some(isSame))
    ? `${subjectOf(slip)} has a working +${meant.name}`
    : undefined;
}

/** A Type or Format that the Go type gives anyway. */
function isImpliedByType(slip: Slip): string | undefined {
  const { project, file, marker, meant } = slip;
  const owner = marker.attachment.controllerGen;
  const [, ofItems, keyword] = /^(items\.)?(type|format)$/.exec(meant.crd ?? '') ?? [];
  if (!keyword || !owner || owner.target === 'package') return undefined;
  const schemas = schemasOf(project);
  const own =
    owner.target === 'field'
      ? schemas.ofField({ file, field: owner.node })
      : schemas.ofType({ file, declaration: owner.node });
  const value = (ofItems ? own.items : own)?.get(keyword as 'type' | 'format');
  const isSame = value !== undefined && value === /=\s*["`]?([\w-]+)["`]?$/.exec(marker.text)?.[1];
  return isSame ? `${subjectOf(slip)} has that ${keyword} anyway` : undefined;
}

function subjectOf({ marker, meant }: Slip): string {
  if (marker.attachment.controllerGen?.target === 'field') return 'the field';
  return meant.targets.includes('type') ? 'the type' : 'each field of this type';
}

/** The markers of a module add up to one role. */
function isGrantedAlready({ project, file, marker }: Slip): string | undefined {
  if (marker.definition?.name !== RBAC) return undefined;
  const { modules, packages } = project;
  const roleOf = (each: Marker): string =>
    ['namespace', 'roleName'].map((name) => stringsIn(each, name)[0]?.value).join();
  const rules = [...packages.values()]
    .filter(({ directory }) => modules.moduleOf(directory) === modules.moduleOf(file.directory))
    .flatMap(({ files }) => files.filter((each) => each.includes(`+${RBAC}`)))
    .flatMap((each) => named(markersIn(each).all, RBAC))
    .filter((each) => each.attachment.controllerGen?.target === 'package' && !each.args.has('resourceNames'))
    .filter((each) => roleOf(each) === roleOf(marker))
    .map(ruleOf);
  const { groups, resources, verbs } = ruleOf(marker);
  const asked = groups.flatMap((group) =>
    resources.flatMap(({ value }) => verbs.map((verb) => grants(rules, group, value, verb))),
  );
  return asked.length > 0 && asked.every(Boolean) ? 'other markers grant the same' : undefined;
}
