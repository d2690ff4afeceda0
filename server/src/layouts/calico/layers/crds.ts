import { crdNamesIn } from '../../../api/crd-files.js';
import { crdSite } from '../../../layers/common/crd-file.js';
import type { LayerPath } from '../../../layers/layer-path.js';
import type { Layer, Site } from '../../../layers/layer.js';
import { noteParseError, yamlParseError } from '../../../layers/parse-errors.js';
import { crdIsDeleted, internalOnly, notCrdBacked, without } from '../exemptions.js';
import { V1_CRDS, V3_CRDS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { apiCommand, regeneration } from './generated.js';
import { v1Wrapper } from './v1-wrapper.js';

function crdSites(registry: CalicoRegistry, directory: LayerPath, group: string): Site[] {
  const files = registry.filesIn(directory).filter((file) => file.isYaml);
  return files.flatMap((file) => {
    const { names, error } = crdNamesIn(file);
    noteParseError(yamlParseError(file, error));
    const kind = names?.group === group ? registry.mentions.named(names.kind.value) : undefined;
    return names && kind ? [crdSite(kind, file, names)] : [];
  });
}

export const crdV3: Layer<CalicoRegistry> = {
  id: 'crd-v3',
  title: 'Generated v3 CRD',
  step: 3,
  directory: V3_CRDS,
  find: (registry) => crdSites(registry, V3_CRDS, registry.group),
  required: regeneration('v3 CRD', apiCommand, internalOnly, notCrdBacked, crdIsDeleted),
};

export const crdV1: Layer<CalicoRegistry> = {
  id: 'crd-v1',
  title: 'Generated v1 CRD',
  step: 20,
  directory: V1_CRDS,
  find: (registry) => crdSites(registry, V1_CRDS, registry.storageGroup),
  required: regeneration(
    'v1 CRD',
    (kind, registry) => registry.commandFor(registry.sites(v1Wrapper, kind)[0]?.file ?? kind.type.file, 'manifests'),
    notCrdBacked,
    without(() => v1Wrapper),
  ),
};
