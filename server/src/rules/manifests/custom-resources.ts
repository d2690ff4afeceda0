// The two rules share one walk, as the API server prunes and validates in one request.
import type { Index } from '../../layers/index.js';
import { namesServedVersion, servedAs } from '../../layers/served.js';
import { isPatch, manifestFilesOf, manifestsIn } from '../../api/manifests.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Finding, Rule } from '../rule.js';
import { Admission } from './admission.js';
import { celFindingsIn } from './cel-rules.js';
import { unmatchedResourcesIn } from './unmatched-resources.js';

const findingsIn = memoizeWeakly((index: Index): Finding[] => {
  const { project } = index;
  const { snapshot } = project;
  return manifestFilesOf(snapshot)
    .filter((file) => snapshot.isRequested(file))
    .flatMap((file) => {
      return manifestsIn(file, (text) => namesServedVersion(index, text)).flatMap((manifest) => {
        const served = servedAs(index, manifest, file.directory);
        const isWhole = !manifest.isTemplate && !isPatch(snapshot, file);
        if (!served) return [];
        const findings = new Admission(project, served, file, isWhole).findingsIn(manifest.node);
        const isValid = findings.every(({ severity }) => severity !== 'error');
        return isWhole && served.hasCrd
          ? [...findings, ...celFindingsIn(manifest.node, served, file, isValid)]
          : findings;
      });
    });
});

export const prunedField: Rule = {
  code: 'pruned-field',
  summary: 'A custom resource has a field that its Go type lacks.',
  check: (index) => findingsIn(index).filter(({ severity }) => severity === 'warning'),
};

export const invalidResource: Rule = {
  code: 'invalid-resource',
  summary: 'A custom resource fails the schema of its Go type.',
  check: (index) => [
    ...findingsIn(index).filter(({ severity }) => severity !== 'warning'),
    ...unmatchedResourcesIn(index),
  ],
};
