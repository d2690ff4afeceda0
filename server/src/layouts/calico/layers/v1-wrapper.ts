import type { KindType } from '../../../api/kind-types.js';
import { typeMarkers } from '../../../api/type-markers.js';
import { withArticle } from '../../../base/article.js';
import { crdSourceSite } from '../../../layers/common/api-type.js';
import { STATUS_MARKER, statusMarker } from '../../../layers/common/status-marker.js';
import { whenAbsent, type Layer, type Site } from '../../../layers/layer.js';
import { slipsAmong } from '../../../layers/mentions.js';
import { notCrdBacked } from '../exemptions.js';
import { LIBRARY_APIS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { writeWrapperStatus } from '../scaffold/status.js';
import { statusRequirement } from '../status.js';

interface WrapperSite extends Site {
  readonly wrapper: KindType;
}

export const v1Wrapper: Layer<CalicoRegistry, WrapperSite> = {
  id: 'crd-v1-type',
  title: 'CRD v1 type',
  own: 'file',
  readsTypes: true,
  step: 4,
  directory: LIBRARY_APIS,
  find: (registry) =>
    registry.parts.wrappers
      .flatMap((each) => each.kindTypes)
      .flatMap((wrapper) => {
        const parts = [wrapper.spec, wrapper.status].map((field) => registry.mentions.of(wrapper.file, field?.type));
        const kind = registry.mentions.named(wrapper.name);
        return kind ? [{ ...crdSourceSite(kind, wrapper, true), wrapper, slips: slipsAmong(parts, kind) }] : [];
      }),
  scaffold: (writer) => writer.addType(writer.others.map(({ kind, wrapper }) => ({ ...wrapper, kind }))),
  required: {
    severity: 'error',
    exemptions: [notCrdBacked],
    gap: whenAbsent((kind, registry) => ({
      problem: `has no CRD v1 wrapper type in ${registry.storageGroup}/v1`,
      effect: 'no CRD is generated for clusters that store Calico resources in that group',
      remedy: `Declare ${withArticle((kind.twin ?? kind).name)} struct there that reuses its Spec.`,
    })),
  },
};

export const wrapperStatusField: Layer<CalicoRegistry> = {
  id: 'crd-v1-status-field',
  title: 'Status field of the v1 type',
  directory: LIBRARY_APIS,
  find: (registry) =>
    registry
      .sites(v1Wrapper)
      .flatMap(({ kind, file, wrapper }) => (wrapper.status ? [{ kind, file, span: wrapper.status.name }] : [])),
  scaffold: (writer) => writeWrapperStatus(writer, writer.registry.sites(v1Wrapper, writer.kind)[0]?.wrapper),
  required: statusRequirement(
    () => v1Wrapper,
    () => ({ problem: 'has no Status field in its v1 wrapper type', remedy: 'Add the field to the wrapper.' }),
  ),
};

export const wrapperStatusMarker: Layer<CalicoRegistry> = {
  id: 'crd-v1-status-marker',
  title: 'Status subresource marker of the v1 type',
  directory: LIBRARY_APIS,
  find: (registry) =>
    registry
      .sites(v1Wrapper)
      .flatMap(({ kind, file, wrapper }) =>
        typeMarkers(wrapper, 'controllerGen', STATUS_MARKER).map((span) => ({ kind, file, span })),
      ),
  scaffold(writer) {
    for (const { wrapper } of writer.registry.sites(v1Wrapper, writer.kind)) writer.addMarker(wrapper, STATUS_MARKER);
  },
  required: statusRequirement(
    () => v1Wrapper,
    () => ({ problem: `has no +${STATUS_MARKER} marker on its v1 wrapper type`, remedy: 'Mark the wrapper.' }),
    (_kind, registry) =>
      registry.has(statusMarker) || registry.has(wrapperStatusMarker)
        ? undefined
        : 'No CRD of this repository has a status subresource.',
  ),
};
