import type { UnknownName } from '../../api/cel/typing.js';
import { subjectsOf, type Validation } from '../../api/cel/validations.js';
import type { Project } from '../../go/project.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import type { Location } from '../../workspace/source-file.js';
import { nearestTo } from '../markers/nearest.js';

/** Each once, however many values its rule applies to. */
export function* unknownNamesIn(
  project: Project,
  validation: Validation,
): Iterable<[UnknownName, Location & { readonly kind?: string }]> {
  for (const expression of validation.expressions) {
    const seen = new Set<number>();
    for (const subject of subjectsOf(project, validation)) {
      for (const name of subject.typingOf(expression)?.unknownNames ?? []) {
        if (seen.has(name.word.start)) continue;
        seen.add(name.word.start);
        const span = spanInFile(expression.written, name.word);
        yield [name, { file: validation.file, span, kind: subject.kind?.name }];
      }
    }
  }
}

/** "Did you mean …?", if one of the names is near. */
export function suggestion(written: string, names: readonly string[]): string | undefined {
  const nearest = nearestTo(written, names);
  return nearest && nearest.distance <= written.length / 3 ? `Did you mean ${nearest.word}?` : undefined;
}
