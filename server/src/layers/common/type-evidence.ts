// What a type's own markers say about the generators that run on it.
import { INTERNAL_VERSION, kindTypesIn, type KindType } from '../../api/kind-types.js';
import type { GoPackage } from '../../go/package.js';
import { allowsVerb, deepCopyMarkerOf, hasGenclient, typeMarkers } from '../../api/type-markers.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Kind } from '../layer.js';
import { hasScheme } from './scheme-entries.js';

export const isPackageSkipped = memoizeWeakly(({ files }: GoPackage) =>
  files.some((file) => file.includes('+kubebuilder:skip') && /\+kubebuilder:skip\s/.test(file.text)),
);

export function isSkipped(type: KindType): boolean {
  return typeMarkers(type, 'controllerGen', 'kubebuilder:skipversion').length > 0 || isPackageSkipped(type.package);
}

export function hasCrdMarkers(type: KindType): boolean {
  return typeMarkers(type, 'controllerGen').some(({ definition }) =>
    /^kubebuilder:(object:root|resource|subresource|printcolumn|storageversion)/.test(definition?.name ?? ''),
  );
}

export function hasDeepCopyMarkers(type: KindType): boolean {
  return [type, type.list].some((each) => each && (deepCopyMarkerOf(each) ?? hasGenclient(each)));
}

/** Several Kinds, of which none has a List, a deep copy or a scheme: nothing but their CRDs is made from them. */
export const holdsOnlySchemas = memoizeWeakly((goPackage: GoPackage): boolean => {
  const kinds = kindTypesIn(goPackage);
  const isObject = ({ name, list }: KindType): boolean => !!(list ?? goPackage.method(name, 'DeepCopyObject'));
  return kinds.length > 1 && !kinds.some(isObject) && kinds.some(hasCrdMarkers) && !hasScheme(goPackage);
});

export function hasNoClient(kind: Kind): string | undefined {
  return hasGenclient(kind.type) ? undefined : 'It has no +genclient marker.';
}

/** Such as a provider's configuration, which travels inside another object and is decoded by hand. */
export function isPayload({ type, version }: Kind): string | undefined {
  if (type.spec ?? type.origin ?? (hasCrdMarkers(type) || hasGenclient(type))) return undefined;
  // A List alone shows nothing where the served Kinds have clients. Internal types have them only by accident.
  const isListed = type.list && (version === INTERNAL_VERSION || !kindTypesIn(type.package).some(hasGenclient));
  return isListed ? undefined : 'It has no spec, client or CRD, so nothing serves it.';
}

export function lacksVerbs(...needed: string[]): (kind: Kind) => string | undefined {
  return (kind) => {
    const isLeftOut =
      needed.some((verb) => !allowsVerb(kind.type, verb)) ||
      typeMarkers(kind.type, 'gengo').some(
        ({ name, text }) => name === 'genclient:noVerbs' || text === '+noMethods=true',
      );
    if (!isLeftOut) return undefined;
    return needed.length > 0 ? `Its client does not have the verbs ${needed.join(', ')}.` : 'Its client has no verbs.';
  };
}
