import type { Index } from '../../layers/index.js';
import { servedIn, servedNear } from '../../layers/served.js';
import { manifestFilesOf, manifestsIn, type Manifest } from '../../api/manifests.js';
import { scalarAt } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding } from '../rule.js';

const KIND = /\bkind["']?: *["']?(\w+)/g;

/** The objects of the workspace's own API versions that no one Go type stands for, so that their fields go unchecked. */
export function unmatchedResourcesIn(index: Index): Finding[] {
  const { snapshot } = index.project;
  const served = servedIn(index);
  const versions = [...new Set(served.map(({ apiVersion }) => apiVersion.toLowerCase()))];
  const kinds = new Set(served.map(({ kind }) => kind));
  const folded = new Set(served.map(({ kind }) => kind.toLowerCase()));
  const hasMiscasedKind = (text: string): boolean =>
    [...text.matchAll(KIND)].some(([, kind = '']) => !kinds.has(kind) && folded.has(kind.toLowerCase()));

  return manifestFilesOf(snapshot).flatMap((file) => {
    const isRequested = snapshot.isRequested(file);
    if (!isRequested && !hasMiscasedKind(file.text)) return [];
    return manifestsIn(file, (text) => versions.some((version) => text.toLowerCase().includes(version)))
      .filter(({ apiVersion }) => versions.includes(apiVersion.toLowerCase()))
      .flatMap((manifest) => miscased(index, file, manifest) ?? (isRequested ? unchecked(index, file, manifest) : []));
  });
}

function miscased(index: Index, file: SourceFile, manifest: Manifest): Finding | undefined {
  const nameOf = ({ apiVersion, kind }: Pick<Manifest, 'apiVersion' | 'kind'>): string =>
    `${apiVersion} ${kind}`.toLowerCase();
  if (servedNear(index, manifest, file.directory).length > 0) return undefined;
  const meant = servedIn(index).find((each) => nameOf(each) === nameOf(manifest));
  const key = meant?.kind === manifest.kind ? 'apiVersion' : 'kind';
  const span = scalarAt(manifest.node, key);
  if (!meant || !span) return undefined;
  const message = `"${manifest[key]}" is in the wrong letter case, so applying the file fails with "no matches for kind". Write ${meant[key]}.`;
  return { file, span, kind: meant.kind, severity: 'error', message };
}

function unchecked(index: Index, file: SourceFile, manifest: Manifest): Finding[] {
  const { apiVersion, kind, node } = manifest;
  const { length } = servedNear(index, manifest, file.directory);
  const span = scalarAt(node, 'kind');
  if (length === 1 || !span || !/^\w+$/.test(kind)) return [];
  const reason = length === 0 ? 'No Go type here declares' : 'Several Go types here declare';
  return [
    { file, span, severity: 'info', message: `${reason} ${kind} in ${apiVersion}, so this object is not checked.` },
  ];
}
