import type { Purpose } from '../commands.js';
import type { Kind } from '../layer.js';
import { crdFile } from './crd-file.js';
import { GroupRegistry } from './group-registry.js';
import { hasCrdMarkers, isSkipped } from './type-evidence.js';
import { isUnserved } from './unserved.js';

/** What a GroupRegistry reads from its CRDs. That layer sees only the GroupRegistry; a layout extends this. */
export abstract class CrdRegistry extends GroupRegistry {
  protected override get purposes(): readonly Purpose[] {
    return this.has(crdFile) ? ['code', 'manifests'] : ['code'];
  }

  yieldsCrd(kind: Kind): boolean {
    if (isSkipped(kind.type) || isUnserved(kind, this)) return false;
    const own = this.sites(crdFile, kind);
    if (own.length > 0 && !own.some((site) => site.byControllerGen)) return false;
    // A package with no such markers at all is a copy of the types that the CRD was generated from.
    if (own.some((site) => site.versions.includes(kind.version)))
      return this.kindsIn(kind.type.package).some(({ type }) => hasCrdMarkers(type));
    return hasCrdMarkers(kind.type) && !this.isLeftOut(kind);
  }

  isLeftOut(kind: Kind): boolean {
    const generated = this.sites(crdFile).filter((site) => site.byControllerGen);
    return (
      generated.length > 0 && !generated.some((site) => site.kind.group === kind.group) && !this.isScaffolded(kind)
    );
  }
}
