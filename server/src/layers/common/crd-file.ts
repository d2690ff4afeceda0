import { crdNamesIn, type CrdNames } from '../../api/crd-files.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { noteParseError, yamlParseError } from '../parse-errors.js';
import type { Kind, Layer, Site, Spelling } from '../layer.js';
import { isScope } from './api-type.js';
import { staleGap } from './stale-gap.js';
import type { GroupRegistry } from './group-registry.js';
import { versionsKey } from './sites.js';
import { spelled } from '../spellings.js';

interface CrdSite extends Site {
  readonly byControllerGen: boolean;
  readonly versions: readonly string[];
}

function hasVersion({ kind, versions }: CrdSite): boolean {
  return versions.includes(kind.version);
}

export function crdSite(kind: Kind, file: SourceFile, names: CrdNames): Site {
  const { name, plural, scope, group } = names;
  const plurals: Spelling[] = [plural, name].flatMap((span) =>
    span ? [{ form: 'plural', file, span, value: span.value.replace(`.${group}`, ''), of: names.kind.value }] : [],
  );
  const scopes = scope && isScope(scope.value) ? [{ file, span: scope, value: scope.value }] : [];
  return { kind, file, span: names.kind, spellings: [spelled('name', file, names.kind), ...plurals], scopes };
}

/** Read by pattern, so that a bundle of CRDs, or another group's, is never parsed. */
const outlineOf = memoizeWeakly(({ text }: SourceFile) => ({
  isSingle: text.match(/^kind: CustomResourceDefinition/gm)?.length === 1,
  group: /^ {2}group: ["']?([\w.-]+)/m.exec(text)?.[1],
  versions: versionsIn(text),
}));

/** A formatter may have indented the list. */
function versionsIn(text: string): string[] {
  const indent = /^ {2}versions:\r?\n( +)- /m.exec(text)?.[1] ?? '  ';
  const pattern = new RegExp(String.raw`^(?:${indent}[- ] name|  version): ["']?(v\d\w*)`, 'gm');
  return [...text.matchAll(pattern)].map((match) => match[1] ?? '');
}

const generatedCrdsOf = memoizeWeakly((registry: GroupRegistry) => {
  const all = registry.sites(crdFile).filter((site) => site.byControllerGen && hasVersion(site));
  return { last: all.at(-1), lastByPackage: new Map(all.map((site) => [site.kind.type.package, site])) };
});

function neighbourCrd(kind: Kind, registry: GroupRegistry): CrdSite | undefined {
  const { last, lastByPackage } = generatedCrdsOf(registry);
  return lastByPackage.get(kind.type.package) ?? (registry.isScaffolded(kind) ? last : undefined);
}

export const crdFile: Layer<GroupRegistry, CrdSite> = {
  id: 'crd',
  title: 'Generated CRD',
  find: (registry) =>
    registry.yamlWith(/crd|\.[^/]*_[^/]*$/, 'kind: CustomResourceDefinition').flatMap((file) => {
      const groups = new Set(registry.packages.map(({ group }) => group));
      if (![...groups].some((group) => file.includes(`.${group}`)) || !file.includes('  names:')) return [];
      const { isSingle, group = '', versions } = outlineOf(file);
      if (!isSingle || !groups.has(group)) return [];
      const { names, error } = crdNamesIn(file);
      noteParseError(yamlParseError(file, error));
      if (!names) return [];
      const byControllerGen = file.head.includes('controller-gen.kubebuilder.io/version');
      return registry.kindsNamedIn(file, group, names.kind.value).map((kind) => ({
        ...crdSite(kind, file, names),
        byControllerGen,
        versions,
      }));
    }),
  required: {
    code: 'stale-generated',
    severity: 'warning',
    sharedBy: versionsKey,
    exemptions: [
      (kind, registry) => (registry.yieldsCrd(kind) ? undefined : 'No CRD is generated from its type.'),
      (kind, registry) => (neighbourCrd(kind, registry) ? undefined : 'Its package has no generated CRDs.'),
    ],
    home: (kind, registry) => registry.sites(crdFile, kind)[0] ?? neighbourCrd(kind, registry),
    gap: ({ type }, sites, registry) =>
      sites.some(hasVersion) ? undefined : staleGap('CRD', registry.commandFor(type.file, 'manifests')),
  },
};
