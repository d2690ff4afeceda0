import type { ApiPackage } from '../../api/kind-types.js';
import { lazy, memoize } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import type { Conventions } from '../../layers/conventions.js';
import type { Finder, Kind, Layer } from '../../layers/layer.js';
import { type ResourceType } from '../../layers/registry.js';
import { checklist } from './checklist.js';
import { codeNamesOf } from './code-names.js';
import { consumers } from './consumers.js';
import { LayerEvidence } from './evidence.js';
import { crdV3 } from './layers/crds.js';
import { generatedClientset } from './layers/generated.js';
import { v1Wrapper } from './layers/v1-wrapper.js';
import { isExpected } from './lost-layers.js';
import { PATCHES } from './paths.js';
import { CalicoRegistry, type CalicoPackages } from './registry.js';
import { pairTwins } from './twins.js';

/** Puts the layers together. They see it as a CalicoRegistry, which knows none of them. */
export class CalicoCheckout extends CalicoRegistry {
  readonly kinds: readonly Kind[];
  readonly areas = checklist;
  readonly evidence: LayerEvidence = new LayerEvidence(this);
  private readonly twins = lazy(() => pairTwins(this));

  constructor(project: Project, directory: string, parts: CalicoPackages) {
    super(project, directory, parts);
    const { api, internal } = parts;
    const twins = this.twins();
    const paired = new Set(twins.values());
    this.kinds = [
      ...api.kindTypes.map((type) => ({
        name: type.name,
        group: this.group,
        version: api.version,
        type,
        twin: twins.get(type),
      })),
      ...internal.flatMap(({ group, version, kindTypes }) =>
        kindTypes.filter((type) => !paired.has(type)).map((type) => ({ name: type.name, group, version, type })),
      ),
    ];
  }

  protected override readAll(kinds: readonly Kind[]): void {
    this.twins();
    super.readAll(kinds);
  }

  yieldsCrd(kind: Kind): boolean {
    return !this.evidence.isInternal(kind) && this.has(crdV3) && this.evidence.isCrdBacked(kind);
  }

  getsClient(kind: Kind): boolean | undefined {
    return this.evidence.isInternal(kind) ? false : this.has(generatedClientset) || undefined;
  }

  needsDeepCopy(): boolean {
    return true;
  }

  override get finders(): readonly Finder[] {
    return [...super.finders, consumers];
  }

  override get homesOfNewKinds(): readonly ApiPackage[] {
    return [this.parts.api];
  }

  override readonly expects = memoize((layer: Layer): boolean => isExpected(this, layer));

  override readonly conventions: Conventions = {
    usualScope: 'Cluster',
    marksScopeOfLists: true,
    generatorInputs: [PATCHES],
    // The authorizer asks about a policy under this prefix, whatever any Kind is called.
    resourcePrefixes: ['tier.'],
  };

  override readonly codeNamesOf = memoize((kind: Kind): Record<string, string> => codeNamesOf(this, kind));

  override resourceTypesOf(kind: Kind): ResourceType[] {
    const wrappers = this.sites(v1Wrapper, kind).map(({ wrapper }) => ({
      group: this.storageGroup,
      version: wrapper.package.name,
      type: wrapper,
      hasCrd: true,
    }));
    return [...super.resourceTypesOf(kind), ...wrappers];
  }
}
