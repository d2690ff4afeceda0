import { posix } from 'node:path';
import { clientPlural } from '../../catalog/plurals.js';
import { nameOf } from '../../syntax/go/ast.js';
import { camelCase } from '../../syntax/go/words.js';
import type { Kind } from '../../layers/layer.js';
import { backendClient } from './layers/backend-client.js';
import { clientAccessor, clientInterface } from './layers/client-accessors.js';
import { typedClient } from './layers/client-interface.js';
import { resourceClient } from './layers/resource-client.js';
import { restOptions, statusOptions } from './layers/rest-provider.js';
import { restRegistry, restStrategy } from './layers/rest-registry.js';
import { storageAdapter } from './layers/storage-adapter.js';
import type { CalicoRegistry } from './registry.js';
import { constructionOf, variablesOf } from './rest.js';

/** The names by which one layer calls on another. Many Kinds spell them irregularly, so they are read where they exist. */
export function codeNamesOf(registry: CalicoRegistry, kind: Kind): Record<string, string> {
  const { name } = kind;
  const [local, plural] = [camelCase(name), clientPlural(name)];
  const [accessor] = [...registry.sites(clientInterface, kind), ...registry.sites(clientAccessor, kind)];
  const [client] = [...registry.sites(backendClient, kind), ...registry.sites(resourceClient, kind)];
  const [served] = [...registry.sites(restRegistry, kind), ...registry.sites(restStrategy, kind)];
  const registries = posix.dirname(registry.sites(restRegistry)[0]?.file.directory ?? '');
  const [lookup, options] = variablesOf(registry.sites(restOptions, kind)[0]);
  const [statusLookup, optionsOfStatus] = variablesOf(registry.sites(statusOptions, kind)[0]);
  const built = constructionOf(registry, kind);
  const servedWith = (pattern: RegExp): string | undefined =>
    served &&
    registry.project
      .packageOf(served.file)
      .files.map(({ text }) => pattern.exec(text)?.[1])
      .find(Boolean);
  const strategy = servedWith(/^func NewStrategy\(.*\) \*?([a-z]\w*) \{/m);
  return {
    ...(strategy && { strategy }),
    matcher: servedWith(/(?:^func |PredicateFunc: +)(Match\w+)/m) ?? `Match${name}`,
    accessor: `${accessor?.accessor ?? plural}()`,
    clientStruct: clientStructOf(registry, kind) ?? camelCase(plural),
    resourceClient: client?.constructorName ?? `New${name}Client`,
    converter: registry.sites(storageAdapter, kind)[0]?.converter ?? `${name}Converter`,
    registry: `${served?.file.directory ?? posix.join(registries, name.toLowerCase())}/`,
    lookup: lookup ?? `${local}RESTOptions`,
    options: options ?? built?.options[0] ?? `${local}Opts`,
    statusLookup: statusLookup ?? `${local}StatusRESTOptions`,
    statusOptions: optionsOfStatus ?? built?.options[1] ?? `${local}StatusOpts`,
    storage: built?.results[0] ?? `${local}Storage`,
    statusStorage: built?.results[1] ?? `${local}StatusStorage`,
  };
}

function clientStructOf(registry: CalicoRegistry, kind: Kind): string | undefined {
  const [declared] = registry.sites(typedClient, kind);
  const [accessor] = registry.sites(clientAccessor, kind);
  const method = accessor?.file.go.sectionAt(accessor.span.start);
  const constructed = method && nameOf(accessor?.file.go.find('composite', method)[0]?.type);
  return constructed ?? declared?.file.go.sections.find(({ receiver, name }) => receiver && name === 'Get')?.receiver;
}
