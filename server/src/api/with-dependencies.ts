import { projectOfBuild } from './dependencies.js';
import type { Project } from '../go/project.js';
import type { SourceFile } from '../workspace/source-file.js';
import { generatorProfileOf } from './generator-profile.js';

/** The project in which the generator would read a file: with the other modules that are on disk. */
export function withDependencies(project: Project, file: SourceFile): Project {
  return projectOfBuild(project, file, generatorProfileOf(file));
}
