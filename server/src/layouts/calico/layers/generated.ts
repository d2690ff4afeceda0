import { deepCopyMarkerOf, typeMarkers } from '../../../model/type-markers.js';
import { whenAbsent, type Excuse, type Kind, type Layer, type Requirement, type Site } from '../../layer.js';
import { internalOnly } from '../excuses.js';
import type { CalicoRegistry } from '../registry.js';

export const API_TARGET = 'make -C api gen-files';

/** The problem is only the name of what is stale, since the rule joins all that one command mends. */
export function regeneration(
  what: string,
  target: string,
  ...excuses: Excuse<CalicoRegistry>[]
): Requirement<CalicoRegistry, Site> {
  return {
    code: 'stale-generated',
    severity: 'warning',
    excuses,
    gap: whenAbsent(() => ({ problem: what, effect: 'the generated files are stale', remedy: `Run \`${target}\`.` })),
  };
}

/** Generators write one fixed form, so a pattern whose group is the Kind's name finds it without parsing. */
function generatedSites(registry: CalicoRegistry, directory: string, pattern: RegExp): Site[] {
  const files = registry.filesIn(directory).filter((file) => file.isGo && !file.isTest);
  return files.flatMap((file) =>
    [...file.text.matchAll(pattern)].flatMap((match) => {
      const kind = registry.mentions.named(match[1]);
      const [start = 0, end = 0] = match.indices?.[1] ?? [];
      return kind && kind.name === match[1] && !internalOnly(kind, registry)
        ? [{ kind, file, span: { start, end } }]
        : [];
    }),
  );
}

function hasNoClient(kind: Kind): string | undefined {
  return typeMarkers(kind.type, 'gengo', 'genclient').length > 0 ? undefined : 'It has no +genclient marker.';
}

function lacksVerbs(...needed: string[]): Excuse<CalicoRegistry> {
  return (kind) => {
    const isLeftOut = typeMarkers(kind.type, 'gengo').some(({ name, text }) => {
      const verbs = text.slice(text.indexOf('=') + 1).split(',');
      if (name === 'genclient:onlyVerbs') return needed.some((verb) => !verbs.includes(verb));
      if (name === 'genclient:skipVerbs') return needed.some((verb) => verbs.includes(verb));
      return name === 'genclient:noVerbs';
    });
    return isLeftOut ? `Its client does not have the verbs ${needed.join(', ')}.` : undefined;
  };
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
  id: 'generated-deepcopy',
  title: 'Generated deepcopy',
  step: 3,
  find: (registry) =>
    registry.kinds.flatMap((kind) =>
      [kind.name, `${kind.name}List`].flatMap((receiver) => {
        const method = kind.type.package.method(receiver, 'DeepCopyObject');
        return method ? [{ ...method, kind }] : [];
      }),
    ),
  required: {
    ...regeneration('deepcopy', API_TARGET, internalOnly, ({ type }) =>
      deepCopyMarkerOf(type) ? undefined : 'It has no deepcopy marker.',
    ),
    gap(kind, sites, registry) {
      const marked = [kind.type, kind.type.list].filter((type) => type && deepCopyMarkerOf(type));
      return sites.length < marked.length ? regeneration('deepcopy', API_TARGET).gap(kind, [], registry) : undefined;
    },
  },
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
