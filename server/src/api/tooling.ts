export const TOOLING_NAMES = ['internal/tools', 'hack', 'tools', 'build', 'scripts', 'script', 'make', 'makefiles'];
const TOOLING = new RegExp(`(?:^|/)(?:${TOOLING_NAMES.join('|')})(?:/.*)?$`);

/** Scripts, included makefiles and tool modules in a directory such as `hack` serve the project above it. */
export function projectServedBy(directory: string): string {
  return directory.replace(TOOLING, '');
}
