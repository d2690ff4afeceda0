import { groupBy } from '../base/group-by.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import type { Located } from './layer-path.js';
import { parseErrorNear } from './layer-status.js';
import type { Layer } from './layer.js';
import { withParseErrors } from './parse-errors.js';
import type { Registry } from './registry.js';

/** The layers of one path that the repository should have, and in which nothing is found. */
export interface LostLayers {
  readonly layers: readonly Layer[];
  /** The key under `paths` in the settings that moves them. */
  readonly setting?: string;
  readonly path: string;
  readonly cause: string;
  readonly remedy: string;
}

export function lostLayersOf(registry: Registry): LostLayers[] {
  const lost = registry.layers.filter((layer) => isLost(registry, layer));
  return [...groupBy(lost, ({ directory }) => directory)].map(([directory, layers]) => {
    const setting = typeof directory === 'object' ? directory.name : undefined;
    const located = locatedOf(registry, layers[0]);
    const named = `\`${setting}\` under \`paths\` in ${SETTINGS_FILE}`;
    const remedy = !setting
      ? 'If the code was restructured, this version of calico-lsp cannot read it.'
      : located.isSet
        ? `Correct ${named}.`
        : `If the files have moved, give their path as ${named}.`;
    return { layers, setting, path: located.path, cause: causeOf(registry, located), remedy };
  });
}

function locatedOf(registry: Registry, { directory }: Layer): Located {
  if (typeof directory === 'object') return registry.locate(directory);
  return { path: directory ? registry.pathOf(directory) : (registry.kinds[0]?.type.package.directory ?? '') };
}

function causeOf({ project }: Registry, { path, candidates }: Located): string {
  if (candidates) return `it could be any of ${candidates.join(', ')}`;
  const exists = project.snapshot.filesIn(path).length > 0;
  return exists ? `nothing in ${path} registers a Kind in a known form` : `there is no ${path}`;
}

function isLost(registry: Registry, layer: Layer): boolean {
  const { required } = layer;
  const [kind] = registry.kinds;
  if (typeof required === 'string' || !kind) return false;
  const { value: isFound, parseErrors } = withParseErrors(() => registry.has(layer));
  if (isFound || parseErrors.length > 0) return false;
  const { path, isSet, candidates } = locatedOf(registry, layer);
  const isMisplaced =
    candidates !== undefined || (isSet === true && registry.project.snapshot.filesIn(path).length === 0);
  // A list may be there, and empty.
  const hasHome = (): boolean => layer.isFound?.(registry) ?? false;
  const isSecondary = required.code === 'status-plumbing';
  return (
    !isSecondary && (isMisplaced || registry.expects(layer)) && !hasHome() && !parseErrorNear(registry, layer, kind)
  );
}
