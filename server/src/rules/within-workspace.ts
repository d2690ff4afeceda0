import { isInDependency } from '../api/dependencies.js';
import type { Finding, Fix } from './rule.js';

/** Rules read dependencies, but a finding neither points into one nor changes one. */
export function withinWorkspace(finding: Finding): Finding[] {
  const { file, related, fix, findFix } = finding;
  if (isInDependency(file)) return [];
  return [
    {
      ...finding,
      ...(related && { related: related.filter((remark) => !isInDependency(remark.file)) }),
      ...(fix && { fix: unlessOutside(fix) }),
      ...(findFix && { findFix: () => unlessOutside(findFix()) }),
    },
  ];
}

function unlessOutside(fix: Fix | undefined): Fix | undefined {
  return fix?.edits.some(({ file }) => isInDependency(file)) ? undefined : fix;
}
