import { manifestsIn } from '../../api/manifests.js';
import { scalarAt } from '../../syntax/yaml.js';
import type { Rule } from '../rule.js';
import { checkedCrdsOf } from './crds.js';

export const resourceWithItsCrd: Rule = {
  code: 'resource-with-its-crd',
  summary: 'A custom resource is in the same file as its CRD.',
  *check({ project }) {
    for (const { file, crd } of checkedCrdsOf(project.snapshot)) {
      const [group, kind] = [scalarAt(crd.node, 'spec', 'group'), scalarAt(crd.node, 'spec', 'names', 'kind')];
      if (!group || !kind) continue;
      const prefix = `${group.value}/`;
      const resource = manifestsIn(file, (text) => text.includes(prefix) && text.includes(kind.value)).find(
        (each) => each.kind === kind.value && each.apiVersion.startsWith(prefix),
      );
      const span = scalarAt(resource?.node, 'kind');
      if (!span) continue;
      yield {
        file,
        span,
        kind: kind.value,
        severity: 'warning',
        message: `This ${kind.value} is in the same file as its CRD, so applying the file to a new cluster fails with "no matches for kind". Move it to a file that is applied once the CRD is established.`,
        related: [{ file, span: kind, message: 'The CRD.' }],
      };
    }
  },
};
