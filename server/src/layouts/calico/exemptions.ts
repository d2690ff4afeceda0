// Layers use these as they load, so this file imports no layer: what rests on layers is asked of the registry.
import { invocationsOf } from '../../api/crd/invocations.js';
import type { Exemption, Layer } from '../../layers/layer.js';
import type { CalicoRegistry } from './registry.js';

export const internalOnly: Exemption<CalicoRegistry> = (kind, { evidence }) =>
  evidence.isInternal(kind) ? 'It is declared only in the internal package.' : undefined;

export const notCrdBacked: Exemption<CalicoRegistry> = (kind, { evidence }) =>
  evidence.isCrdBacked(kind) ? undefined : 'A hand-written resource client serves it, not a CRD.';

/** The API module alone has no backend to show that a Kind needs no CRD. */
export const crdIsDeleted: Exemption<CalicoRegistry> = (kind, registry) =>
  invocationsOf(registry.project.snapshot).some(
    (each) =>
      each.covers(kind.type.package.directory) &&
      each.removed.includes(`${registry.group}_${registry.pluralOf(kind)}.yaml`),
  )
    ? 'The build deletes its CRD after generating it.'
    : undefined;

export const storageOnly: Exemption<CalicoRegistry> = (kind, { evidence }) =>
  evidence.isStorageOnly(kind) ? 'It is reached only through a backend key of its own, not as a resource.' : undefined;

export const sharesStorageWithStatus: Exemption<CalicoRegistry> = (_kind, { evidence }) =>
  evidence.storesStatusApart()
    ? undefined
    : 'This repository writes status through the storage of the resource itself.';

export const isClusterScoped: Exemption<CalicoRegistry> = (kind, registry) =>
  registry.scopeOf(kind) === 'Cluster' ? 'It is cluster-scoped.' : undefined;

/** For a layer that has nothing to do until another is there. */
export function without(layer: () => Layer<CalicoRegistry>): Exemption<CalicoRegistry> {
  return (kind, registry) => (registry.has(layer(), kind) ? undefined : `It has no site in "${layer().title}".`);
}
