import type { Kind, Layer, LayerStatus, SiteSource } from './layer.js';
import { noteParseError, parseErrorOf, withParseErrors, type ParseError } from './parse-errors.js';

const NOT_FOUND = 'The layer was not found, so it is not checked.';

type Status = Omit<LayerStatus, 'area'>;

/** An absence proves nothing in a broken file, so a gap that was read from one is held back. */
export function layerStatusOf(registry: SiteSource, layer: Layer, kind: Kind): Status {
  const { value: status, parseErrors } = withParseErrors(() => statusOf(registry, layer, kind));
  const cause = status.gap && (parseErrors[0] ?? parseErrorNear(registry, layer, kind));
  return cause ? { ...status, gap: undefined, reason: `Not reported until ${cause.file.path} can be parsed.` } : status;
}

function statusOf(registry: SiteSource, layer: Layer, kind: Kind): Status {
  const sites = registry.sites(layer, kind);
  const exempt = (reason: string): Status =>
    sites.length > 0 ? { layer, sites, status: 'present' } : { layer, sites, status: 'not-needed', reason };

  const { required } = layer;
  if (typeof required === 'string') return exempt(required);
  for (const exemption of required.exemptions) {
    const reason = exemption(kind, registry);
    if (reason) return exempt(reason);
  }
  const home = required.home?.(kind, registry) ?? registry.sites(layer).at(-1);
  if (!home) return exempt(registry.expects(layer) ? NOT_FOUND : 'This repository does not have the layer.');
  const gap = required.gap(kind, sites, registry);
  return gap
    ? { layer, sites, status: 'missing', gap: { ...gap, at: gap.at ?? home } }
    : { layer, sites, status: 'present' };
}

/** A file that is half typed may have lost the very text that a layer looks for. */
export function parseErrorNear(registry: SiteSource, layer: Layer, kind: Kind): ParseError | undefined {
  const files = layer.directory === undefined ? kind.type.package.files : registry.filesIn(layer.directory);
  const error = files
    .filter((file) => !file.isTest)
    .map((file) => parseErrorOf(file, layer.directory === undefined && !file.isGenerated ? file.go.sections : []))
    .find(Boolean);
  noteParseError(error);
  return error;
}
