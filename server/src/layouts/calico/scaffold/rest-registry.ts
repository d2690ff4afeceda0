import { typeNameIn } from '../../../syntax/go/ast.js';
import type { Site } from '../../layer.js';
import { giveUp, type Writer } from '../../writer.js';
import { statusRest } from '../layers/rest-registry.js';
import type { CalicoRegistry } from '../registry.js';
import { constructionOf } from './rest-provider.js';

/** The REST provider has to be able to call the copy of NewREST, and to get /status from it if the Kind has that. */
export function writeRegistry(writer: Writer<CalicoRegistry>): void {
  const { registry, kind } = writer;
  const built = constructionOf(registry, kind);
  if (built && built.call.args.length > built.options.length + 1) giveUp('its NewREST takes arguments of its own');
  const isCallable = (site: Site): boolean => {
    const [declaration] = site.file.go.sectionAt(site.span.start)?.parsed.declarations ?? [];
    const isPlain =
      declaration?.kind === 'func' &&
      declaration.parameters.every((type) => /^(Scheme|Options)$/.test(typeNameIn(type)?.name ?? ''));
    return isPlain && (registry.has(statusRest, site.kind) || !registry.has(statusRest, kind));
  };
  writer.addFile(writer.others.filter(isCallable));
}

/** One word states a strategy's scope, so a Kind of either scope can be followed. */
export function writeStrategy(writer: Writer<CalicoRegistry>): void {
  const newText = String(writer.shape.scope === 'Namespaced');
  writer.addFile(writer.others, ({ scopes = [] }) => scopes.map(({ span }) => ({ span, newText })));
}
