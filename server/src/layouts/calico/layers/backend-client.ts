import { nameOf, typeNameIn, type Node } from '../../../syntax/go/ast.js';
import { memoizeWeakly } from '../../../base/memoize.js';
import type { Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Layer, type Site } from '../../layer.js';
import { slipAt } from '../../mentions.js';
import { internalOnly, notCrdBacked, storageOnly, without } from '../excuses.js';
import { callsTo } from '../functions.js';
import { BACKEND } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { resourceClient } from './resource-client.js';
import { asEntry } from '../../writer.js';

const REGISTER = 'registerResourceClient';

interface BackendSite extends Site {
  /** The value of the constant: the Kind's name or its twin's. */
  readonly name: string;
  readonly constructorName: string | undefined;
  /** The type of the options that list it, where that is its own. */
  readonly listOptions: string | undefined;
}

interface Registration {
  readonly file: SourceFile;
  readonly extent: Span;
  readonly constant: Node | undefined;
  readonly client: Node | undefined;
  readonly ownKey?: string;
  readonly listOptions?: string;
}

const registrationsIn = memoizeWeakly((file: SourceFile): Registration[] =>
  file.go.sections
    .filter((section) => section.text.includes(`${REGISTER}(`))
    .flatMap((section) => [
      // The rows of a table that a loop registers.
      ...file.go
        .find('composite', section)
        .filter((row) => !row.type && row.elements.length === 2)
        .map((row) => ({ file, extent: row, constant: row.elements[0]?.value, client: row.elements[1]?.value })),
      ...callsTo(file, section, REGISTER).map((call) => {
        const [key, listOptions] = call.args.map((argument) => typeNameIn(argument)?.name);
        const [, , constant, client] = call.args;
        const own = key && !/resourceKey/i.test(key) ? { ownKey: key, listOptions } : {};
        return { file, extent: call, constant, client: client?.kind === 'call' ? client.callee : client, ...own };
      }),
    ]),
);

function backendSites(registry: CalicoRegistry, withOwnKey: boolean): BackendSite[] {
  const files = new Set(registry.scan(BACKEND, `${REGISTER}(`).map(({ file }) => file));
  return [...files].flatMap(registrationsIn).flatMap(({ file, extent, constant, client, ownKey, listOptions }) => {
    const key = registry.mentions.ofConstant(file, constant);
    if (!key || withOwnKey !== (ownKey !== undefined)) return [];
    const { kind, span, type } = key;
    const constructorName =
      client?.kind === 'name' && client.qualifier !== undefined && /^New/.test(client.name)
        ? nameOf(client)
        : undefined;
    const other = registry.sites(resourceClient).find((site) => site.constructorName === constructorName)?.kind;
    const slips = client && other && other !== kind ? [slipAt({ file, span: client }, other)] : [];
    return [
      { kind, file, span, extent, slips, name: type.name, constructorName, listOptions, identity: ownKey ?? type.name },
    ];
  });
}

export const backendClient: Layer<CalicoRegistry, BackendSite> = {
  id: 'backend-client',
  title: 'Kubernetes backend registration',
  step: 8,
  directory: BACKEND,
  find: (registry) => backendSites(registry, false),
  scaffold: asEntry,
  required: {
    severity: 'error',
    excuses: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }) => ({
      problem: 'is not registered with the Kubernetes backend client',
      effect: 'every operation on it fails as unsupported',
      remedy: `Register Kind${name} with its resource client (${REGISTER}).`,
    })),
  },
};

export const keyedBackendClient: Layer<CalicoRegistry, BackendSite> = {
  id: 'backend-own-key',
  title: 'Backend registration under its own key',
  step: 8,
  directory: BACKEND,
  find: (registry) => backendSites(registry, true),
  required: {
    severity: 'error',
    excuses: [
      (kind, registry) => {
        const hasKeyType = kind.twin && registry.hasLegacyKey(kind.twin.name);
        return hasKeyType || storageOnly(kind, registry) ? undefined : 'It is reached through ResourceKey alone.';
      },
    ],
    home: (_kind, registry) => [...registry.sites(backendClient), ...registry.sites(keyedBackendClient)].at(-1),
    gap: whenAbsent(() => ({
      problem: 'is not registered with the Kubernetes backend client under its own key type',
      effect: 'operations that use that key fail as unsupported',
      remedy: `Call ${REGISTER} with its key and list options.`,
    })),
  },
};

export const backendCleanup: Layer<CalicoRegistry> = {
  id: 'backend-cleanup',
  title: 'Backend cleanup list',
  step: 8,
  directory: BACKEND,
  find: (registry) =>
    registry
      .scan(BACKEND, 'Clean(', ({ name }) => name === 'Clean')
      .flatMap(({ file, section }) =>
        file.go
          .find('composite', section)
          .filter((literal) => literal.type?.kind === 'slice' || literal.type?.kind === 'array')
          .flatMap((literal) =>
            literal.elements.flatMap(({ value }) => registry.mentions.ofConstant(file, value) ?? []),
          )
          .map(({ kind, span, type }) => ({ kind, file, span, identity: type.name })),
      ),
  scaffold: asEntry,
  required: {
    severity: 'warning',
    excuses: [notCrdBacked, without(() => backendClient)],
    gap: whenAbsent(({ name }) => ({
      problem: "is not in the cleanup list of the backend's Clean",
      effect: 'tests leave its objects behind for the next test',
      remedy: `Add Kind${name} to the list.`,
    })),
  },
};
