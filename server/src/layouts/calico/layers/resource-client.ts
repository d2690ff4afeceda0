import { fieldValue, nameOf } from '../../../syntax/go/ast.js';
import type { Kind, Layer, Site } from '../../../layers/layer.js';
import { mostMentioned, roleSlips, slipsAmong } from '../../../layers/mentions.js';
import { backendRegistrations } from '../backend-registrations.js';
import { namespacedFlag, scopeClaim } from '../claims.js';
import { internalOnly } from '../exemptions.js';
import { assignedValues, functionOf, literalBuiltBy, type BuiltLiteral } from '../functions.js';
import { RESOURCE_CLIENTS } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

const GENERIC_CLIENT = /^custom(K8s)?ResourceClient$/;

interface ClientSite extends Site {
  readonly constructorName: string;
  /** Built on the generic client for custom resources, as opposed to written by hand. */
  readonly generic: boolean;
}

function claimsOf(registry: CalicoRegistry, kind: Kind, { file, builder, literal }: BuiltLiteral): Partial<Site> {
  const { mentions, project } = registry;
  const type = mentions.of(file, fieldValue(literal, 'k8sResourceType'));
  const resource = fieldValue(literal, 'resource');
  const names = resource ? assignedValues(file, builder, resource) : [];
  // With several values, the resource depends on the API group.
  const of = names.length > 1 ? undefined : type?.kind === kind ? type.type.name : kind.name;
  const namespaced = fieldValue(literal, 'namespaced');
  return {
    spellings: names.flatMap((name) => {
      const plural = project.stringOf(file, name);
      // A constant that belongs to another Kind is right where it is declared, and wrong here.
      const isBorrowed =
        plural &&
        plural.file !== file &&
        registry.mentions.spelledIn(nameOf(name), /^(\w+?)ResourceName/) !== kind &&
        names.length === 1;
      return plural
        ? [{ ...(isBorrowed ? { file, span: name } : plural), form: 'plural', value: plural.value.toLowerCase(), of }]
        : [];
    }),
    scopes: namespaced
      ? namespacedFlag(file, namespaced)
      : [{ ...scopeClaim({ file, span: literal.type ?? literal }, false), implied: true }],
    slips: [
      ...slipsAmong(mentions.within(file, builder), kind),
      ...roleSlips(type, kind, 'type'),
      ...roleSlips(mentions.of(file, fieldValue(literal, 'k8sListType')), kind, 'list'),
      ...roleSlips(mentions.of(file, fieldValue(literal, 'kind')), kind, 'constant'),
    ],
  };
}

export const resourceClient: Layer<CalicoRegistry, ClientSite> = {
  id: 'resource-client',
  title: 'Kubernetes resource client',
  step: 7,
  directory: RESOURCE_CLIENTS,
  own: 'file',
  find: (registry) =>
    registry
      .scan(
        RESOURCE_CLIENTS,
        'K8sResourceClient',
        ({ keyword, receiver, name }) => keyword === 'func' && !receiver && name.startsWith('New'),
      )
      .flatMap((scanned) => {
        const { file, section } = scanned;
        if (nameOf(functionOf(scanned)?.results[0]) !== 'K8sResourceClient') return [];
        const built = literalBuiltBy(registry, scanned, GENERIC_CLIENT);
        const kind =
          registry.mentions.spelledIn(section.name, /^New(\w+)Client(?:V\d+)?$/) ??
          (built && mostMentioned(registry.mentions.within(built.file, built.literal)));
        if (!kind) return [];
        const claims = built && claimsOf(registry, kind, built);
        return [
          {
            ...claims,
            kind,
            file,
            span: section.nameSpan,
            constructorName: section.name,
            generic: built !== undefined,
          },
        ];
      }),
  scaffold: (writer) => writer.addFile(writer.others.filter(({ generic }) => generic)),
  required: {
    severity: 'error',
    exemptions: [internalOnly],
    gap(kind, sites, registry) {
      const declared = new Set(registry.sites(resourceClient).map((site) => site.constructorName));
      const wanted = registry.sites(backendRegistrations, kind);
      const undeclared = wanted.find(
        ({ constructorName }) => constructorName && !declared.has(constructorName),
      )?.constructorName;
      if (sites.length > 0 && !undeclared) return undefined;
      return {
        problem: sites.length > 0 ? `lacks the resource client ${undeclared}` : 'has no Kubernetes resource client',
        effect: 'the Kubernetes backend cannot read or write it',
        remedy: `Declare ${undeclared ?? `New${kind.name}Client`} in ${registry.pathOf(RESOURCE_CLIENTS)}.`,
      };
    },
  },
};
