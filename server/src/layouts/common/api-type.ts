import { clientPlural, crdPlural } from '../../catalog/plurals.js';
import { generatorProfileOf } from '../../api/generator-profile.js';
import type { KindType } from '../../api/kind-types.js';
import { nameLocation } from '../../go/package.js';
import { resourceSettingsOf, typeMarkers, type Scope } from '../../api/type-markers.js';
import { isAtLeast } from '../../syntax/markers/versions.js';
import type { Claim, Kind, Layer, Site } from '../layer.js';

export function isScope(value: string | undefined): value is Scope {
  return value === 'Cluster' || value === 'Namespaced';
}

/** Older releases of controller-gen inflect some irregular words differently. */
function isPluralCertain({ name, file }: KindType): boolean {
  const { known, version } = generatorProfileOf(file);
  return crdPlural(name) === clientPlural(name).toLowerCase() || (known && isAtLeast(version, 'v0.17.0'));
}

/** A type that controller-gen may read, with the plural and scope that its CRD would get. */
export function crdSourceSite(kind: Kind, type: KindType, yieldsCrd: boolean): Site {
  const { file, name } = type;
  const { marker, scope, path, shortNames } = resourceSettingsOf(type);
  const byDefault = { file, span: marker ?? type.declaration.name, implied: true, voteOnly: !yieldsCrd };
  const scopes: Claim<Scope>[] = [];
  if (scope && isScope(scope.value)) scopes.push({ file, span: scope, value: scope.value });
  if (!scope && yieldsCrd) scopes.push({ ...byDefault, value: 'Namespaced' });
  const plural = path
    ? { file, span: path, value: path.value }
    : { ...byDefault, value: crdPlural(name), voteOnly: !yieldsCrd || !isPluralCertain(type) };
  return { ...nameLocation(type), kind, plurals: [{ ...plural, of: name }], scopes, shortNames };
}

function clientScopes(type: KindType): Claim<Scope>[] {
  const [nonNamespaced] = typeMarkers(type, 'gengo', 'genclient:nonNamespaced');
  if (nonNamespaced) return [{ file: type.file, span: nonNamespaced, value: 'Cluster' }];
  // The missing marker has a rule of its own.
  const [genclient] = typeMarkers(type, 'gengo', 'genclient');
  return genclient ? [{ file: type.file, span: genclient, value: 'Namespaced', implied: true, voteOnly: true }] : [];
}

export const apiType: Layer = {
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
