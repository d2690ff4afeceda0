import { typeMarkers } from '../../../api/type-markers.js';
import { deepCopyLayer } from '../../../layers/common/generated.js';
import { staleGap } from '../../../layers/common/stale-gap.js';
import { matchesIn } from '../../../layers/common/sites.js';
import { hasNoClient, lacksVerbs } from '../../../layers/common/type-evidence.js';
import type { LayerPath } from '../../../layers/layer-path.js';
import {
  whenAbsent,
  type Exemption,
  type Kind,
  type Layer,
  type Requirement,
  type Site,
} from '../../../layers/layer.js';
import { internalOnly } from '../exemptions.js';
import { APPLY_CONFIGURATIONS, CLIENTSET, INFORMERS, LISTERS, OPENAPI } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

/** One target makes all that is derived from the API module's types. */
export const apiCommand = ({ type }: Kind, registry: CalicoRegistry): string => registry.commandFor(type.file);

export function regeneration(
  what: string,
  commandOf: (kind: Kind, registry: CalicoRegistry) => string,
  ...exemptions: Exemption<CalicoRegistry>[]
): Requirement<CalicoRegistry, Site> {
  return {
    code: 'stale-generated',
    severity: 'warning',
    exemptions,
    gap: whenAbsent((kind, registry) => staleGap(what, commandOf(kind, registry))),
  };
}

/** Generators write one fixed form, so a pattern whose group is the Kind's name finds it without parsing. */
function generatedSites(registry: CalicoRegistry, directory: LayerPath, pattern: RegExp): Site[] {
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
  directory: LayerPath,
  pattern: RegExp,
  ...exemptions: Exemption<CalicoRegistry>[]
): Layer<CalicoRegistry> {
  return {
    id: `generated-${id}`,
    title: `Generated ${title}`,
    step: 3,
    directory,
    find: (registry) => generatedSites(registry, directory, pattern),
    required: regeneration(title, apiCommand, internalOnly, hasNoClient, ...exemptions),
  };
}

export const generatedDeepCopy: Layer<CalicoRegistry> = {
  ...deepCopyLayer<CalicoRegistry>(internalOnly),
  step: 3,
};

export const generatedClientset = clientLayer('clientset', 'clientset', CLIENTSET, /^type (\w+)Interface interface/dgm);

export const generatedInformer = clientLayer(
  'informer',
  'informer',
  INFORMERS,
  /^type (\w+)Informer interface/dgm,
  lacksVerbs('list', 'watch'),
);

export const generatedLister = clientLayer(
  'lister',
  'lister',
  LISTERS,
  /^type (\w+)Lister interface/dgm,
  lacksVerbs('get', 'list'),
);

export const generatedApplyConfiguration = clientLayer(
  'apply-configuration',
  'apply configuration',
  APPLY_CONFIGURATIONS,
  /^type (\w+)ApplyConfiguration struct/dgm,
);

export const generatedOpenApi: Layer<CalicoRegistry> = {
  id: 'generated-openapi',
  title: 'Generated OpenAPI',
  step: 3,
  directory: OPENAPI,
  find: (registry) => generatedSites(registry, OPENAPI, /^func schema_\w*projectcalico_v3_(\w+)\(/dgm),
  required: regeneration('OpenAPI schema', apiCommand, internalOnly, ({ type }) =>
    typeMarkers(type, 'gengo', 'k8s:openapi-gen').some(({ text }) => text.endsWith('=false'))
      ? 'It opts out with +k8s:openapi-gen=false.'
      : undefined,
  ),
};
