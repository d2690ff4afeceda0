// Files of generators that we do not have. They are never written, and are named when a change affects them.
import { posix } from 'node:path';
import { apiPackagesOf, mayDeclareKind } from '../../api/kind-types.js';
import { lazy } from '../../base/memoize.js';
import { withGetter } from '../../base/with-getter.js';
import { projectOf } from '../../go/project.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { directoryOf, isWithin, type SourceFile } from '../../workspace/source-file.js';
import { commandFor, type Purpose } from '../../layers/commands.js';
import type { Generator, History, Outcome, Output } from '../generator.js';
import { isSource, sourcesIn } from '../history.js';
import * as shapes from './shapes.js';

interface Sort {
  /** Completes "calico-lsp does not generate …". */
  readonly what: string;
  readonly shape: shapes.Shape;
  readonly purpose?: Purpose;
}

/** By the name of a file that lies beside the types. */
const BESIDE_TYPES: readonly (Sort & { readonly name: RegExp })[] = [
  { name: /generated.conversions?\.go$/, what: 'conversions', shape: shapes.conversions, purpose: 'conversions' },
  { name: /generated.defaults\.go$/, what: 'defaulters', shape: shapes.defaulters },
  { name: /^generated\.pb\.go$/, what: 'protobuf', shape: shapes.protobufCode, purpose: 'protobuf' },
  { name: /^generated\.protomessage/, what: 'protobuf', shape: shapes.protobufMessages, purpose: 'protobuf' },
  { name: /swagger_doc_generated\.go$/, what: 'Swagger docs', shape: shapes.swaggerDocs },
  { name: /generated.prerelease-lifecycle\.go$/, what: 'lifecycle methods', shape: shapes.lifecycle },
  { name: /generated.validations\.go$/, what: 'validations', shape: shapes.validations },
  { name: /generated.register\.go$/, what: 'scheme registrations', shape: shapes.kindNames },
];

const PROTOBUF_SCHEMA: Sort = { what: 'protobuf', shape: shapes.protobufSchema, purpose: 'protobuf' };
const REFERENCE: Sort = { what: 'API references', shape: shapes.apiReference, purpose: 'reference' };

/** Where kubebuilder's `make manifests` writes what the markers of a whole project give. */
const FROM_MARKERS = [
  { path: 'config/rbac/role.yaml', marker: '+kubebuilder:rbac:', what: 'roles', shape: shapes.roles },
  { path: 'config/webhook/manifests.yaml', marker: '+kubebuilder:webhook:', what: 'webhooks', shape: shapes.webhooks },
];

const sortOf = ({ path }: SourceFile): Sort | undefined =>
  path.includes('generated') ? BESIDE_TYPES.find(({ name }) => name.test(posix.basename(path))) : undefined;

const besideTypesIn = listing((file) => file.isGo && !!sortOf(file));
const projectFilesIn = listing(({ path }) => posix.basename(path) === 'PROJECT');
const documentingIn = listing(
  (file) => /(?:Makefile|\.mk|\.sh)$/.test(file.path) && /crd-ref-docs|api-reference-docs/i.test(file.text),
);

export const otherGenerators: Generator = {
  outputsOf: (snapshot) => [...besideTypes(snapshot), ...fromMarkers(snapshot), ...references(snapshot)],
};

function besideTypes(snapshot: Snapshot): Output[] {
  return besideTypesIn(snapshot).flatMap((file) => {
    const sort = sortOf(file);
    const inputs = (): string[] => [file.directory, ...peersOf(snapshot, file)];
    const proto = file.path.endsWith('/generated.pb.go') && snapshot.anyFile(`${file.directory}/generated.proto`);
    return [
      ...(sort ? [outputOf(snapshot, file, sort, inputs)] : []),
      ...(proto ? [outputOf(snapshot, proto, PROTOBUF_SCHEMA, inputs)] : []),
    ];
  });
}

/** Conversions and defaulters may be for the types of the packages that their own package names in a marker. */
function peersOf(snapshot: Snapshot, file: SourceFile): string[] {
  const tag = /conversion/.test(posix.basename(file.path))
    ? /\+k8s:conversion-gen(?:-external-types)?=(\S+)/g
    : /\+k8s:(?:defaulter|validation)-gen-input=(\S+)/g;
  if (!/conversion|defaults|validations/.test(posix.basename(file.path))) return [];
  const paths = sourcesIn(snapshot, [file.directory]).flatMap(({ text }) => [...text.matchAll(tag)]);
  const peers = paths.flatMap(([, path = '']) => projectOf(snapshot).packageAt(path, file)?.directory ?? []);
  return [...new Set(peers)].filter((each) => each !== file.directory && snapshot.filesIn(each).length > 0);
}

function fromMarkers(snapshot: Snapshot): Output[] {
  const roots = projectFilesIn(snapshot).map(({ directory }) => directory);
  return roots.flatMap((root) =>
    FROM_MARKERS.flatMap(({ path, marker, ...sort }) => {
      const file = snapshot.file(posix.join(root, path));
      const isOwn = (each: SourceFile): boolean =>
        isSource(each) && !roots.some((other) => other.length > root.length && isWithin(other, each.path));
      const directories = file ? snapshot.search(root, marker, isOwn).map(({ directory }) => directory) : [];
      if (!file || directories.length === 0) return [];
      return outputOf(snapshot, file, { ...sort, purpose: 'manifests' }, () => [...new Set(directories)]);
    }),
  );
}

/** The pages that a Makefile or a script has a generator of API references write. */
function references(snapshot: Snapshot): Output[] {
  const paths = documentingIn(snapshot).flatMap(({ text, directory }) =>
    [
      ...text.matchAll(/-(?:out-file|output-path)[= ]+["']?(?:\$[({]?\w+[)}]?\/)?([\w./-]+\.(?:md|html|adoc))/g),
    ].flatMap(([, path = '']) => [directory, directoryOf(directory), ''].map((each) => posix.join(each, path))),
  );
  return [...new Set(paths)].flatMap((path) => {
    const file = snapshot.anyFile(path);
    const documented = apiPackagesOf(projectOf(snapshot)).filter(({ group, version }) =>
      file?.includes(`${group}/${version}`),
    );
    const inputs = (): string[] => documented.map((api) => api.package.directory);
    return file && documented.length > 0 ? outputOf(snapshot, file, REFERENCE, inputs) : [];
  });
}

function outputOf(snapshot: Snapshot, file: SourceFile, sort: Sort, directories: () => string[]): Output {
  const inputs = lazy(directories);
  const cause = `the change affects it, and calico-lsp does not generate ${sort.what}`;
  const shapeIn = (each: Snapshot): string => sort.shape(sourcesIn(each, inputs()), file).sort().join('\n');
  const reconcile = (current: string, history: History): Outcome => {
    const head = history.atHead();
    if (!head) return history.isNew() ? {} : { unchecked: 'no commit shows whether its types have changed' };
    const differs = (earlier: Snapshot): boolean => earlier !== snapshot && shapeIn(earlier) !== shapeIn(snapshot);
    if (!differs(head.snapshot)) return {};
    // Its generator has been run, but nothing shows that it saw the last of the change.
    if (head.text !== current) return { unchecked: `calico-lsp does not generate ${sort.what}` };
    return { cause, differences: [{ clause: 'is stale' }] };
  };
  const output: Omit<Output, 'source'> = {
    path: file.path,
    command: commandFor(snapshot, file.path, sort.purpose) ?? 'make generate',
    inputs,
    produce: () => ({ cause }),
    reconcile: (current, history) => Promise.resolve(reconcile(current, history)),
  };
  return withGetter(output, 'source', () => ({
    file: sourcesIn(snapshot, inputs()).find(mayDeclareKind) ?? file,
    span: { start: 0, end: 0 },
  }));
}
