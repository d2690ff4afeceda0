import { generatorProfileOf } from '../../api/generator-profile.js';
import type { KindType } from '../../api/kind-types.js';
import { resourceSettingsOf, stringsIn, typeMarkers, type Scope } from '../../api/type-markers.js';
import { clientPlural, crdPlural } from '../../catalog/plurals.js';
import { nameLocation } from '../../go/package.js';
import { isAtLeast } from '../../syntax/markers/versions.js';
import type { Claim, Kind, Layer, Site, Spelling } from '../layer.js';
import type { Registry } from '../registry.js';
import { spelled } from '../spellings.js';

export function isScope(value: string | undefined): value is Scope {
  return value === 'Cluster' || value === 'Namespaced';
}

/** Older releases of controller-gen inflect some irregular words differently. */
function isPluralCertain({ name, file }: KindType): boolean {
  const { known, version } = generatorProfileOf(file);
  return crdPlural(name) === clientPlural(name).toLowerCase() || (known && isAtLeast(version, 'v0.17.0'));
}

/** The plural that the first generation of Kubebuilder, or client-gen, is told to use. */
export function olderPluralsOf(type: KindType): Spelling[] {
  return typeMarkers(type, 'gengo').flatMap(({ text, start }) => {
    const match = /^\+(?:resource:path|resourceName)=([\w-]+)/d.exec(text);
    const [from = 0, to = 0] = match?.indices?.[1] ?? [];
    const span = { start: start + from, end: start + to };
    return match?.[1] ? [{ form: 'plural', file: type.file, span, value: match[1], voteOnly: true }] : [];
  });
}

/** The names that a type's markers state. They are neither votes nor reported. */
export function markerSpellingsOf(type: KindType): Spelling[] {
  const { marker, path } = resourceSettingsOf(type);
  return [
    ...(path ? [{ ...spelled('plural', type.file, path), voteOnly: true }] : []),
    ...olderPluralsOf(type),
    ...(['singular', 'shortName'] as const).flatMap((form) =>
      stringsIn(marker, form).map((each) => spelled(form, type.file, each)),
    ),
  ];
}

/** A type that controller-gen may read, with the plural and scope that its CRD would get. */
export function crdSourceSite(kind: Kind, type: KindType, yieldsCrd: boolean): Site {
  const { file, name } = type;
  const { marker, scope, path } = resourceSettingsOf(type);
  const byDefault = { file, span: marker ?? type.declaration.name, implied: true, voteOnly: !yieldsCrd };
  const scopes: Claim<Scope>[] = [];
  if (scope && isScope(scope.value)) scopes.push({ file, span: scope, value: scope.value });
  if (!scope && yieldsCrd) scopes.push({ ...byDefault, value: 'Namespaced' });
  const plural = path
    ? { file, span: path, value: path.value }
    : { ...byDefault, value: crdPlural(name), voteOnly: !yieldsCrd || !isPluralCertain(type) };
  const others = markerSpellingsOf(type).filter(({ span }) => span !== path);
  return { ...nameLocation(type), kind, spellings: [{ ...plural, form: 'plural', of: name }, ...others], scopes };
}

function clientScopes(type: KindType): Claim<Scope>[] {
  const [nonNamespaced] = typeMarkers(type, 'gengo', 'genclient:nonNamespaced');
  if (nonNamespaced) return [{ file: type.file, span: nonNamespaced, value: 'Cluster' }];
  // The missing marker has a rule of its own.
  const [genclient] = typeMarkers(type, 'gengo', 'genclient');
  return genclient ? [{ file: type.file, span: genclient, value: 'Namespaced', implied: true, voteOnly: true }] : [];
}

export const apiType: Layer<Registry> = {
  id: 'api-type',
  title: 'API type',
  own: 'file',
  readsTypes: true,
  step: 1,
  find: (registry) =>
    registry.kinds.map((kind) => {
      const site = crdSourceSite(kind, kind.type, registry.yieldsCrd(kind));
      return { ...site, scopes: [...(site.scopes ?? []), ...clientScopes(kind.type)] };
    }),
  required: 'It is what makes a Kind.',
};
