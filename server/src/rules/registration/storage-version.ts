import { storageVersion as markers } from '../../layers/common/declarations.js';
import { GroupRegistry } from '../../layers/common/group-registry.js';
import { crdFile } from '../../layers/common/crd-file.js';
import { nameLocation } from '../../go/package.js';
import { inWords, type Rule } from '../rule.js';
import { forEachKind } from '../units.js';

export const storageVersion: Rule = {
  code: 'storage-version',
  summary: 'A CRD with several versions has no storage version, or more than one.',
  needs: { uses: ['crd-gen'] },
  check: forEachKind(function* ({ kind, registry }) {
    if (!(registry instanceof GroupRegistry)) return;
    // Without a generated CRD, nothing shows that controller-gen reads these versions together.
    const crd = registry.sites(crdFile, kind).find((site) => site.byControllerGen);
    if (!crd) return;
    const versions = registry.versionsOf(kind).filter((each) => registry.yieldsCrd(each));
    const hasOthers = crd.versions.some((name) => !versions.some(({ version }) => version === name));
    if (versions.length < 2 || versions.some(({ type }) => type.file.go.unclosed)) return;
    const stored = versions.filter((each) => registry.has(markers, each));
    const concerned = stored.length > 0 ? stored : versions;
    if (stored.length === 0 && hasOthers) return;
    if (stored.length === 1 || kind !== concerned.at(-1)) return;
    const names = inWords(concerned.map(({ version }) => version));
    const [problem, remedy] =
      stored.length > 0
        ? [`is marked as stored in ${names}`, 'Keep +kubebuilder:storageversion on only one.']
        : [`has the versions ${names} but none is marked as stored`, 'Add +kubebuilder:storageversion to one.'];
    const { file, span } = registry.sites(markers, kind)[0] ?? nameLocation(kind.type);
    yield {
      file,
      span,
      kind: kind.name,
      severity: 'error',
      message: `${kind.name} ${problem}, so the API server rejects its CRD. ${remedy}`,
      related: concerned
        .slice(0, -1)
        .map(({ type, version }) => ({ ...nameLocation(type), message: `Version ${version}.` })),
    };
  }),
};
