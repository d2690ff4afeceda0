import { posix } from 'node:path';
import { GroupRegistry } from '../../layers/common/group-registry.js';
import { packageTags } from '../../layers/common/package-layers.js';
import { groupVersionOf } from '../../api/group-version.js';
import { VERSION_NAME } from '../../api/kind-types.js';
import { SERVED } from '../needs.js';
import type { Rule } from '../rule.js';

export const groupVersionMismatch: Rule = {
  code: 'group-version-mismatch',
  summary: "A package's group or version differs between its code, its +groupName tag and its path.",
  *check({ registries, project }) {
    for (const api of registries.flatMap((registry) => (registry instanceof GroupRegistry ? registry.packages : []))) {
      const stated = groupVersionOf(project, api.package);
      if (!stated?.isConventional) continue;
      const { group, version } = stated;
      const needs = { uses: SERVED.uses, of: api.kindTypes[0] };
      const [tag] = packageTags(api.package, 'groupName');
      if (group && tag && group.value !== api.group) {
        yield {
          file: group.file,
          span: group.span,
          severity: 'warning',
          needs,
          message: `The scheme's group is "${group.value}" but +groupName says "${api.group}", so the code registers its Kinds in one group and the generators use the other. Make them the same.`,
          related: [{ file: tag.file, span: tag.span, message: 'The generators read this tag.' }],
        };
      }
      const directory = posix.basename(api.package.directory);
      // Where the package's name or +versionName sides with the code, the directory is only a place.
      if (version && VERSION_NAME.test(directory) && ![directory, api.version].includes(version.value)) {
        yield {
          file: version.file,
          span: version.span,
          severity: 'warning',
          needs,
          message: `The scheme's version is "${version.value}" but the package is ${directory}, so the code registers its Kinds under one version and the generators use the other. Set it to "${directory}".`,
        };
      }
    }
  },
};
