import { NEWEST_CONTROLLER_GEN } from '../catalog/index.js';
import { generatorProfileOf, isBeyondCatalogue } from '../api/generator-profile.js';
import { apiPackagesOf } from '../api/kind-types.js';
import { nameLocation } from '../go/package.js';
import { projectOf } from '../go/project.js';
import type { Rule } from './rule.js';

export const generatorTooNew: Rule = {
  code: 'generator-too-new',
  summary: "The repository's controller-gen is newer than any whose markers are known.",
  *check({ project: { snapshot } }) {
    const told = new Set<string>();
    for (const kind of apiPackagesOf(projectOf(snapshot)).flatMap(({ kindTypes }) => kindTypes.slice(0, 1))) {
      const profile = generatorProfileOf(kind.file);
      const { version, source = '' } = profile;
      if (!isBeyondCatalogue(profile) || told.has(version) || snapshot.settings.excludes(kind.file.path)) continue;
      told.add(version);
      const file = snapshot.file(source);
      const start = file?.text.indexOf(version.slice(1)) ?? -1;
      yield {
        ...(file && start >= 0 ? { file, span: { start, end: start + version.length - 1 } } : nameLocation(kind)),
        severity: 'info',
        message: `${source} has controller-gen ${version}, but calico-lsp knows the markers only up to ${NEWEST_CONTROLLER_GEN}. A marker or an argument that it does not know may be a new one, so it is not reported. Upgrade calico-lsp to have those checked.`,
      };
    }
  },
};
