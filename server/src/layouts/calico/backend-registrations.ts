import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { Finder, Site } from '../../layers/layer.js';
import { nameOf, typeNameIn, type Node } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { callsTo, registrarName } from './functions.js';
import { BACKEND } from './paths.js';
import type { CalicoRegistry } from './registry.js';

export function registrarOf(registry: CalicoRegistry): string {
  const call = /\.(\w+)\(\s*(?:resourceKeyType,|reflect\.Type\w+[[(]model\.\w+Key\b)/g;
  return registrarName(registry, BACKEND, 'registerResourceClient', call);
}

export interface BackendSite extends Site {
  /** The value of the constant: the Kind's name or its twin's. */
  readonly name: string;
  readonly hasOwnKey: boolean;
  readonly client: Node | undefined;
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

const registrationsIn = memoizeWeakly((file: SourceFile) =>
  memoize((registrar: string): Registration[] =>
    file.go.sections
      .filter((section) => section.text.includes(`${registrar}(`))
      .flatMap((section) => [
        // The rows of a table that a loop registers.
        ...file.go
          .find('composite', section)
          .filter((row) => !row.type && row.elements.length === 2)
          .map((row) => ({ file, extent: row, constant: row.elements[0]?.value, client: row.elements[1]?.value })),
        ...callsTo(file, section, registrar).map((call) => {
          const [key, listOptions] = call.args.map((argument) => typeNameIn(argument)?.name);
          const [, , constant, client] = call.args;
          const own = key && !/resourceKey/i.test(key) ? { ownKey: key, listOptions } : {};
          return { file, extent: call, constant, client: client?.kind === 'call' ? client.callee : client, ...own };
        }),
      ]),
  ),
);

/** Each resource client that the Kubernetes backend registers. */
export const backendRegistrations: Finder<CalicoRegistry, BackendSite> = {
  find(registry) {
    const registrar = registrarOf(registry);
    const files = new Set(registry.scan(BACKEND, `${registrar}(`).map(({ file }) => file));
    return [...files]
      .flatMap((file) => registrationsIn(file)(registrar))
      .flatMap(({ file, extent, constant, client, ownKey, listOptions }) => {
        const key = registry.mentions.ofConstant(file, constant);
        if (!key) return [];
        const {
          kind,
          span,
          type: { name },
        } = key;
        const isConstructor = client?.kind === 'name' && client.qualifier !== undefined && /^New/.test(client.name);
        const constructorName = isConstructor ? nameOf(client) : undefined;
        const hasOwnKey = ownKey !== undefined;
        return [
          { kind, file, span, extent, name, hasOwnKey, client, constructorName, listOptions, identity: ownKey ?? name },
        ];
      });
  },
};
