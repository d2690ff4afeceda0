import { lostLayersOf } from '../layers/lost-layers.js';
import { nameLocation } from '../go/package.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import { inWords, type Rule } from './rule.js';

export const layerNotFound: Rule = {
  code: 'layer-not-found',
  summary: 'A layer that the repository should have cannot be found, so it is not checked.',
  *check({ registries, project: { snapshot } }) {
    for (const registry of registries) {
      const kind = registry.kinds.find(({ type }) => !snapshot.settings.excludes(type.file.path));
      if (!kind) continue;
      for (const { layers, setting, path, cause, remedy } of lostLayersOf(registry)) {
        if (snapshot.settings.excludes(path)) continue;
        const file = snapshot.file(SETTINGS_FILE);
        const span = setting && snapshot.settings.paths.get(setting)?.span;
        const titles = inWords(layers.map(({ title }) => `"${title}"`));
        const [subject, object] = layers.length > 1 ? [`layers ${titles} were`, 'them'] : [`layer ${titles} was`, 'it'];
        yield {
          ...(file && span ? { file, span } : nameLocation(kind.type)),
          severity: 'warning',
          message: `The ${subject} not found: ${cause}. No Kind is checked against ${object}, and a new Kind is not added to ${object}. ${remedy}`,
        };
      }
    }
  },
};
