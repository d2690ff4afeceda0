import type { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Finder } from '../../layers/layer.js';
import { type Kind, type Site } from '../../layers/layer.js';
import { nameOf, type Node } from '../../syntax/go/ast.js';

export interface BuilderSite extends Site {
  /** The type whose method builds it. */
  readonly receiver: string | undefined;
}

/** The Kinds that a builder is for: in `For`, in the builder's own call, or as the receiver that is passed to either. */
export function builderSites(registry: GroupRegistry, builder: string): BuilderSite[] {
  return registry.scan('', builder).flatMap(({ file, section }) =>
    file.go.find('call', section).flatMap((call) => {
      const name = nameOf(call.callee);
      const subject: Node | undefined = name === 'For' ? call.args[0] : name === builder ? call.args[1] : undefined;
      if (!subject) return [];
      const { receiver } = section;
      const own = registry.kindsIn(registry.project.packageOf(file)).find((kind) => kind.name === receiver);
      const mention =
        subject.kind === 'name' ? own && { kind: own, span: section.nameSpan } : registry.mentions.of(file, subject);
      return mention ? [{ kind: mention.kind, file, span: mention.span, receiver }] : [];
    }),
  );
}

/** Before there was a builder, a controller watched the Kind that it enqueues as itself. */
function watchSites(registry: GroupRegistry): BuilderSite[] {
  return registry.scan('', 'source.Kind{').flatMap(({ file, section }) =>
    file.go
      .find('call', section)
      .filter(
        ({ callee, start, end }) => nameOf(callee) === 'Watch' && file.text.slice(start, end).includes('ForObject{'),
      )
      .flatMap((call) => registry.mentions.within(file, call))
      .map(({ kind, span }) => ({ kind, file, span, receiver: undefined })),
  );
}

export const controllers: Finder<GroupRegistry, BuilderSite> = {
  find: (registry) => [...builderSites(registry, 'NewControllerManagedBy'), ...watchSites(registry)],
};

export function reconcilerOf(kind: Kind, registry: GroupRegistry): string | undefined {
  return registry.sites(controllers, kind).find(({ receiver }) => receiver?.startsWith(kind.name))?.receiver;
}
