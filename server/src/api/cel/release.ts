import type { Project } from '../../go/project.js';
import type { SourceFile } from '../../workspace/source-file.js';

/** The oldest Kubernetes that the rules must suit. */
export interface Release {
  readonly minor: number;
  /** Where it is stated, for a message. */
  readonly source: string;
}

/** The `kubernetes` setting, or else the release of the libraries that the file's module is built with. */
export function releaseFor(project: Project, file: SourceFile): Release | undefined {
  const { kubernetes } = project.snapshot.settings;
  if (kubernetes !== undefined) return { minor: kubernetes, source: 'the kubernetes setting' };
  const module = project.modules.moduleOf(file.directory);
  const [provider] = module ? project.modules.providersOf(module, 'k8s.io/apimachinery') : [];
  const minor = /@v0\.([1-9]\d*)\./.exec(provider?.release ?? '')?.[1];
  return minor ? { minor: Number(minor), source: 'go.mod' } : undefined;
}
