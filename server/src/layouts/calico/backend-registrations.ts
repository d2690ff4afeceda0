import { nameOf, typeNameIn, type Node } from '../../syntax/go/ast.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finder, Site } from '../../layers/layer.js';
import { callsTo } from './functions.js';
import { BACKEND } from './paths.js';
import type { CalicoRegistry } from './registry.js';

export const REGISTER = 'registerResourceClient';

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

/** Each resource client that the Kubernetes backend registers. */
export const backendRegistrations: Finder<CalicoRegistry, BackendSite> = {
  find(registry) {
    const files = new Set(registry.scan(BACKEND, `${REGISTER}(`).map(({ file }) => file));
    return [...files].flatMap(registrationsIn).flatMap(({ file, extent, constant, client, ownKey, listOptions }) => {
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
