import { posix } from 'node:path';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { Span } from '../base/span.js';
import { mapsIn } from '../syntax/yaml-values.js';
import {
  at,
  documentSpans,
  itemsAt,
  parseYaml,
  scalarAt,
  type Yaml,
  type YamlMap,
  type YamlNode,
} from '../syntax/yaml.js';
import { isArchive } from '../workspace/archives.js';
import { isTestData, mayBeManifest } from '../workspace/requested.js';
import { listing } from '../workspace/listing.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../workspace/source-file.js';
import { yamlDocuments } from './resource-rules.js';

export const CRD = 'CustomResourceDefinition';

/** A Kubernetes object in a YAML file. */
export interface Manifest {
  readonly node: YamlMap;
  readonly apiVersion: string;
  readonly kind: string;
  /** Whether its document has Helm directives, which may add or remove any part. */
  readonly isTemplate: boolean;
}

/** Larger files are bundles, put together from sources that are checked themselves. */
const MAX_UNASKED_BYTES = 16 * 1024;
/** Among more YAML files than this, one is opened only if its name suggests a role or a CRD. */
const MAX_UNASKED_FILES = 200;
const TELLING_NAME = /(?:role|rbac|crds?(?![a-z]|\.\w+\.))[^/]*$/i;
const BUNDLE_NAME = /[/_.-](?:crds|install|bundle|components)\.ya?ml$/;
/** Sketches that nobody installs. */
const PROPOSAL = /(?:^|\/)(?:designs?|design-docs|proposals?|enhancements|keps|geps|rfcs?)\//;

const CRD_DOCUMENT = /^kind: *["']?CustomResourceDefinition\b/m;
const SCHEMA_BODY = /(?<=^( +)openAPIV3Schema:)\r?\n\1 +[^\s#].*(?:\r?\n(?:\1 .*|[ \t]*(?=\r?\n)))*/gm;
/** Also in UTF-16. */
const API_VERSION = /a\0?p\0?i\0?V/;
const EMPTY_SCHEMA = ' {} #';

const isSmallManifest = memoizeWeakly(
  (file: SourceFile) =>
    file.size <= MAX_UNASKED_BYTES && (file.problem ? file.mayMatch(API_VERSION) : file.includes('apiVersion')),
);

/** The YAML files that are looked at: those that are requested, and as many others as cost next to nothing. */
export const manifestFilesOf = memoizeWeakly((snapshot: Snapshot): SourceFile[] => {
  const all = possibleManifestsOf(snapshot).filter((file) => file.isYaml || snapshot.isRequested(file));
  const isWorthReading = ({ path }: SourceFile): boolean =>
    (all.length <= MAX_UNASKED_FILES || TELLING_NAME.test(path)) && isInstalled(path);
  return all.filter((file) => snapshot.isRequested(file) || (isWorthReading(file) && isSmallManifest(file)));
});

export function isInstalled(path: string): boolean {
  return !isTestData(path) && !PROPOSAL.test(path) && !isArchive(path);
}

/** The files, of any size, whose names say that they put several CRDs or a whole installation together. */
export const bundlesOf = listing(({ path }) => BUNDLE_NAME.test(path) && isInstalled(path));

/** The objects in a document, with the items of a List. */
export function manifestsOf(document: YamlNode, isTemplate = false): Manifest[] {
  const itemsOf = (node: YamlMap): YamlMap[] =>
    scalarAt(node, 'kind')?.value.endsWith('List') && at(node, 'items')
      ? itemsAt(node, 'items').flatMap(mapsIn)
      : [node];
  return mapsIn(document)
    .flatMap(itemsOf)
    .flatMap((node) => {
      const [apiVersion, kind] = [scalarAt(node, 'apiVersion')?.value, scalarAt(node, 'kind')?.value];
      return apiVersion && kind ? [{ node, apiVersion, kind, isTemplate }] : [];
    });
}

/** The objects in those documents whose text is wanted, CRDs aside. A document that is not YAML has none. */
export function manifestsIn(file: SourceFile, wanted: (text: string) => boolean): Manifest[] {
  return documentsIn(file, wanted).flatMap((yaml) => manifestsAmong(file, yaml));
}

/** The documents whose text is wanted, CRDs aside. */
export function documentsIn(file: SourceFile, wanted: (text: string) => boolean): Yaml[] {
  return yamlDocuments(file, ({ start, end }) => {
    const text = file.text.slice(start, end);
    return !CRD_DOCUMENT.test(text) && wanted(text);
  });
}

/** The documents that may be CRDs. Their schemas, which are nearly all of the text, are left empty. */
export const crdDocumentsIn = memoizeWeakly((file: SourceFile): Yaml[] => {
  if (!file.includes(CRD)) return [];
  const text = file.text.replace(SCHEMA_BODY, (body) => EMPTY_SCHEMA.padEnd(body.length));
  return documentSpans(text)
    .filter(({ start, end }) => text.slice(start, end).includes(CRD))
    .map((span) => parseYaml(text, span));
});

export const crdsIn = memoizeWeakly((file: SourceFile): Manifest[] =>
  crdDocumentsIn(file)
    .flatMap((yaml) => manifestsAmong(file, yaml))
    .filter(({ kind, apiVersion }) => kind === CRD && apiVersion.startsWith('apiextensions.k8s.io/')),
);

function manifestsAmong(file: SourceFile, { documents, error }: Yaml): Manifest[] {
  // A directive on the last line lies beyond the end of the document's node.
  const textOf = ({ start, end }: Span): string => {
    const next = file.text.indexOf('\n---', end - 1);
    return file.text.slice(start, next < 0 ? undefined : next);
  };
  return error ? [] : documents.flatMap((document) => manifestsOf(document, textOf(document).includes('{{')));
}

/** Whether Kustomize lays the file over another, so that its objects need not be whole. */
export function isPatch(snapshot: Snapshot, file: SourceFile): boolean {
  return patchTestOf(snapshot)(file);
}

const patchTestOf = memoizeWeakly((snapshot: Snapshot) => {
  const kustomizations = snapshot.files.filter(({ path }) => /(?:^|\/)kustomization\.ya?ml$/.test(path));
  return memoize(
    (file: SourceFile) =>
      /(?:^|[/_.-])patch(?:es)?[/_.-]/.test(file.path) ||
      kustomizations.some(
        (each) =>
          (isWithin(each.directory, file.path) || each.includes('..')) &&
          each.includes(posix.basename(file.path)) &&
          patchesOf(each).includes(file.path),
      ),
  );
});

const patchesOf = memoizeWeakly((kustomization: SourceFile): string[] =>
  parseYaml(kustomization.text)
    .documents.flatMap((document) => [...itemsAt(document, 'patches'), ...itemsAt(document, 'patchesStrategicMerge')])
    .flatMap((patch) => scalarAt(patch) ?? scalarAt(patch, 'path') ?? [])
    .map(({ value }) => posix.join(kustomization.directory, value)),
);

const possibleManifestsOf = listing((file) => file.isYaml || mayBeManifest(file.path));
