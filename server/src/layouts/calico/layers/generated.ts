import { typeMarkers } from '../../../api/type-markers.js';
import { deepCopyLayer, staleGap } from '../../common/generated.js';
import { matchesIn } from '../../common/sites.js';
import { hasNoClient, lacksVerbs } from '../../common/type-evidence.js';
import { whenAbsent, type Excuse, type Layer, type Requirement, type Site } from '../../layer.js';
import { internalOnly } from '../excuses.js';
import type { CalicoRegistry } from '../registry.js';

export const API_TARGET = 'make -C api gen-files';

export function regeneration(
  what: string,
  target: string,
  ...excuses: Excuse<CalicoRegistry>[]
): Requirement<CalicoRegistry, Site> {
  return {
    code: 'stale-generated',
    severity: 'warning',
    excuses,
    gap: whenAbsent(() => staleGap(what, target)),
  };
}

/** Generators write one fixed form, so a pattern whose group is the Kind's name finds it without parsing. */
function generatedSites(registry: CalicoRegistry, directory: string, pattern: RegExp): Site[] {
  const files = registry.filesIn(directory).filter((file) => file.isGo && !file.isTest);
  return files.flatMap((file) =>
    matchesIn(file, pattern).flatMap(({ span, value }) => {
      const kind = registry.mentions.named(value);
      return kind?.name === value && !internalOnly(kind, registry) ? [{ kind, file, span }] : [];
    }),
  );
}

function clientLayer(
  id: string,
  title: string,
  directory: string,
  pattern: RegExp,
  ...excuses: Excuse<CalicoRegistry>[]
): Layer<CalicoRegistry> {
  return {
    id: `generated-${id}`,
    title: `Generated ${title}`,
    step: 3,
    directory,
    find: (registry) => generatedSites(registry, directory, pattern),
    required: regeneration(title, API_TARGET, internalOnly, hasNoClient, ...excuses),
  };
}

export const generatedDeepCopy: Layer<CalicoRegistry> = {
  ...deepCopyLayer<CalicoRegistry>(() => API_TARGET, internalOnly),
  step: 3,
};

export const generatedClientset = clientLayer(
  'clientset',
  'clientset',
  'api/pkg/client/clientset_generated',
  /^type (\w+)Interface interface/dgm,
);

export const generatedInformer = clientLayer(
  'informer',
  'informer',
  'api/pkg/client/informers_generated',
  /^type (\w+)Informer interface/dgm,
  lacksVerbs('list', 'watch'),
);

export const generatedLister = clientLayer(
  'lister',
  'lister',
  'api/pkg/client/listers_generated',
  /^type (\w+)Lister interface/dgm,
  lacksVerbs('get', 'list'),
);

export const generatedApplyConfiguration = clientLayer(
  'apply-configuration',
  'apply configuration',
  'api/pkg/client/applyconfiguration_generated',
  /^type (\w+)ApplyConfiguration struct/dgm,
);

export const generatedOpenApi: Layer<CalicoRegistry> = {
  id: 'generated-openapi',
  title: 'Generated OpenAPI',
  step: 3,
  directory: 'api/pkg/openapi',
  find: (registry) => generatedSites(registry, 'api/pkg/openapi', /^func schema_\w*projectcalico_v3_(\w+)\(/dgm),
  required: regeneration('OpenAPI schema', API_TARGET, internalOnly, ({ type }) =>
    typeMarkers(type, 'gengo', 'k8s:openapi-gen').some(({ text }) => text.endsWith('=false'))
      ? 'It opts out with +k8s:openapi-gen=false.'
      : undefined,
  ),
};
