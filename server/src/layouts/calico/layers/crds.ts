import { crdNamesIn } from '../../../api/crd-files.js';
import { crdSite } from '../../common/crd-file.js';
import { noteParseError, yamlParseError } from '../../parse-errors.js';
import type { Layer, Site } from '../../layer.js';
import { internalOnly, notCrdBacked, without } from '../excuses.js';
import type { CalicoRegistry } from '../registry.js';
import { API_TARGET, regeneration } from './generated.js';
import { v1Wrapper } from './v1-wrapper.js';

const V3_DIRECTORY = 'api/config/crd';
const V1_DIRECTORY = 'libcalico-go/config/crd';

function crdSites(registry: CalicoRegistry, directory: string, group: string): Site[] {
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
  directory: V3_DIRECTORY,
  find: (registry) => crdSites(registry, V3_DIRECTORY, registry.group),
  required: regeneration('v3 CRD', API_TARGET, internalOnly, notCrdBacked),
};

export const crdV1: Layer<CalicoRegistry> = {
  id: 'crd-v1',
  title: 'Generated v1 CRD',
  step: 20,
  directory: V1_DIRECTORY,
  find: (registry) => crdSites(registry, V1_DIRECTORY, registry.storageGroup),
  required: regeneration(
    'v1 CRD',
    'make -C libcalico-go gen-crds',
    notCrdBacked,
    without(() => v1Wrapper),
  ),
};
