// Versioned documents, old release manifests and changelogs record what was true then. No write touches them.

/** Has a dot, which no API version such as `v1beta1` does. */
const NUMBER = String.raw`v?\d+\.(?:\d+|x)`;
const PRERELEASE = String.raw`(?:[-.](?:alpha|beta|rc)[.\d]*)?`;

const RELEASE_DIRECTORY = new RegExp(String.raw`^(?:(?:version|release)[-_])?${NUMBER}(?:\.(?:\d+|x))?${PRERELEASE}$`);
const RELEASE_MANIFEST = new RegExp(String.raw`(?:^|[-_.])${NUMBER}\.\d+${PRERELEASE}(?:\.\w+)?\.(?:ya?ml|json)$`);
const HAS_NUMBER = new RegExp(NUMBER);
const RELEASES = /^(?:releases?|archived?|archives)$/i;
const HISTORY_DIRECTORY = /^(?:change-?logs?|release[-_]?notes|versioned_(?:docs|sidebars))$/i;
const HISTORY_FILE = /^(?:change-?log|release[-_]?notes)(?:[-_.]v?\d.*)?(?:\.(?:md|txt|rst|adoc))?$/i;
/** A number after one of these names is that platform's release, for which the file is still kept up to date. */
const PLATFORM = /(?:^|[-_./])(?:k8s|kube|kubernetes|openshift|ocp|istio)[-_./]v?\d+\.\d/i;

/**
 * The file or directory that makes a path an archive of a past release, if it is one. Go files never are, since they
 * have to compile. Nor is a directory that holds `types`, the path of the API types in question.
 */
export function archiveOf(path: string, types = ''): string | undefined {
  if (path.endsWith('.go')) return undefined;
  const steps = path.split('/');
  const isNumbered = !PLATFORM.test(path);
  for (const [index, step] of steps.entries()) {
    const prefix = steps.slice(0, index + 1).join('/');
    if (`${types}/`.startsWith(`${prefix}/`)) continue;
    const isFile = index === steps.length - 1;
    if ((isFile ? HISTORY_FILE : HISTORY_DIRECTORY).test(step)) return prefix;
    if (!isNumbered) continue;
    if (RELEASES.test(steps[index - 1] ?? '') && HAS_NUMBER.test(step)) return prefix;
    // A single fixture with a number in its name is still run against today's code.
    if (isFile ? RELEASE_MANIFEST.test(step) && !steps.includes('testdata') : RELEASE_DIRECTORY.test(step))
      return prefix;
  }
  return undefined;
}

export function isArchive(path: string, types = ''): boolean {
  return archiveOf(path, types) !== undefined;
}
