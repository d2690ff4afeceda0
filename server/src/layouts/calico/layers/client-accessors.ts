import { posix } from 'node:path';
import { nameOf, type Signature } from '../../../syntax/go/ast.js';
import type { Section } from '../../../syntax/go/file.js';
import { groupBy } from '../../../base/group-by.js';
import { lazy } from '../../../base/memoize.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Kind, type Layer, type Site } from '../../../layers/layer.js';
import type { Scanned } from '../../../layers/registry.js';
import type { Writer } from '../../../layers/writer.js';
import { declarationOf } from '../../../layers/writer.js';
import { internalOnly, storageOnly, without } from '../exemptions.js';
import { functionOf } from '../functions.js';
import { CLIENT } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { writeInterfaceAccessor } from '../scaffold/client.js';
import { CLIENT_INTERFACE } from './client-interface.js';

/** So few accessors never make a fake, unless the interface has hardly more. */
const MAX_NARROW = 2;

interface AccessorSite extends Site {
  readonly accessor: string;
}

interface ImplementationSite extends AccessorSite {
  /** The type that has the method, with its directory. */
  readonly receiver: string;
}

/** A method without parameters that returns a Kind's typed client. */
function accessorSite(registry: CalicoRegistry, file: SourceFile, method: Signature | undefined): AccessorSite[] {
  const [result] = method?.results ?? [];
  if (method?.parameters.length !== 0 || result?.kind !== 'name') return [];
  const kind = registry.mentions.spelledIn(result.name, CLIENT_INTERFACE);
  const isClient = registry.project.packageNamedBy(file, result)?.directory === registry.pathOf(CLIENT);
  return kind && isClient
    ? [{ kind, file, span: method.name, extent: { start: method.start, end: result.end }, accessor: method.name.name }]
    : [];
}

function implementations(registry: CalicoRegistry, files: readonly SourceFile[]): ImplementationSite[] {
  const mayBeAccessor = ({ receiver, text }: Section): boolean =>
    receiver !== undefined && /^[^\n]*\(\) [\w.]+Interface\b/.test(text);
  return registry.sectionsOf(files, mayBeAccessor).flatMap((scanned: Scanned) =>
    accessorSite(registry, scanned.file, functionOf(scanned)).map((site) => ({
      ...site,
      receiver: `${site.file.directory}/${scanned.section.receiver}`,
    })),
  );
}

function accessorName(kind: Kind, registry: CalicoRegistry): string {
  const known = [...registry.sites(clientInterface, kind), ...registry.sites(clientAccessor, kind)];
  return known[0] ? `${known[0].accessor}()` : 'an accessor';
}

export const clientInterface: Layer<CalicoRegistry, AccessorSite> = {
  id: 'clientv3-interface',
  title: 'clientv3 Interface',
  step: 11,
  directory: CLIENT,
  find: (registry) =>
    registry.scan(CLIENT, 'type Interface interface').flatMap(({ file }) => {
      const seen = new Set<string>();
      const reachable = (source: SourceFile, name: string): AccessorSite[] => {
        const found = seen.has(name) ? undefined : registry.project.packageOf(source).type(name);
        seen.add(name);
        if (found?.declaration.type.kind !== 'interface') return [];
        const { methods, embeds } = found.declaration.type;
        return [
          ...methods.flatMap((method) => accessorSite(registry, found.file, method)),
          ...embeds.flatMap((embed) => reachable(found.file, nameOf(embed) ?? '')),
        ];
      };
      return reachable(file, 'Interface');
    }),
  scaffold: writeInterfaceAccessor,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent((kind, registry) => ({
      problem: 'has no accessor in clientv3.Interface',
      effect: 'callers cannot get its typed client',
      remedy: `Add ${accessorName(kind, registry)} returning ${kind.name}Interface, directly or through an embedded interface.`,
    })),
  },
};

export const clientAccessor: Layer<CalicoRegistry, ImplementationSite> = {
  id: 'clientv3-accessor',
  title: 'clientv3 accessor',
  step: 11,
  directory: CLIENT,
  find: (registry) => implementations(registry, registry.sourcesWith(CLIENT, 'Interface {')),
  scaffold: (writer) => writer.addEntry(writer.others.map(declarationOf)),
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent((kind, registry) => ({
      problem: 'has no accessor method on the clientv3 client',
      effect: 'its typed client is never constructed',
      remedy: `Implement ${accessorName(kind, registry)} returning ${kind.name}Interface.`,
    })),
  },
};

/** The accessors of each type that implements most of them by hand. A narrower mock is of some other interface. */
function fakesAmong(registry: CalicoRegistry, sites: readonly ImplementationSite[]): ImplementationSite[][] {
  const byReceiver = groupBy(sites, (site) => site.receiver);
  const inherits = ({ file, receiver }: ImplementationSite): boolean => {
    const type = file.go.declared(receiver.slice(file.directory.length + 1));
    return (
      type?.kind === 'type' &&
      type.type.kind === 'struct' &&
      type.type.fields.some(({ embedded, name }) => embedded && /Interface|Client/i.test(name.name))
    );
  };
  const accessors = registry.sites(clientInterface);
  // Many new Kinds at once must not make a fake look narrow. They have no generated code yet.
  const settled = lazy(() => accessors.filter(({ kind }) => kind.type.package.method(kind.name, 'DeepCopyObject')));
  const isWide = ({ length }: readonly unknown[]): boolean =>
    length * 2 >= accessors.length || (length > MAX_NARROW && length * 2 >= (settled().length || Infinity));
  return [...byReceiver.values()].filter((methods) => isWide(methods) && !methods.slice(0, 1).some(inherits));
}

export const clientFakes: Layer<CalicoRegistry, ImplementationSite> = {
  id: 'clientv3-fakes',
  title: 'Fakes of clientv3.Interface',
  find(registry) {
    const candidates = registry
      .sourcesWith('', `/${posix.basename(registry.pathOf(CLIENT))}"`, { tests: true })
      .filter((file) => file.includes('Interface {'));
    return fakesAmong(registry, implementations(registry, candidates)).flat();
  },
  scaffold: writeFakes,
  required: {
    severity: 'error',
    exemptions: [without(() => clientInterface)],
    gap(kind, _sites, registry) {
      const lacking = fakesAmong(registry, registry.sites(clientFakes)).filter(
        (methods) => !methods.some((site) => site.kind === kind),
      );
      const [at, ...others] = lacking.flatMap((methods) => methods.slice(-1));
      if (!at) return undefined;
      return {
        problem: `has no accessor in ${others.length > 0 ? `${lacking.length} fakes` : 'a fake'} of clientv3.Interface`,
        effect: 'the code that uses the fake no longer compiles',
        remedy: `Implement ${accessorName(kind, registry)} in ${[at, ...others].map(({ file }) => file.path).join(', ')}.`,
        at,
        related: others.map(({ file, span }) => ({ file, span, message: 'This fake lacks it too.' })),
      };
    },
  },
};

function writeFakes(writer: Writer<CalicoRegistry>): void {
  for (const methods of fakesAmong(writer.registry, writer.registry.sites(clientFakes))) {
    if (!methods.some(({ kind }) => kind === writer.kind))
      writer.addEntry(methods.filter(({ kind }) => !kind.twin).map(declarationOf));
  }
}
