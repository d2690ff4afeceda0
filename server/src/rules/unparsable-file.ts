import { damageOf, type Damage } from '../layouts/damage.js';
import { mayDeclareKind } from '../model/kind-types.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Rule } from './rule.js';

export const unparsableFile: Rule = {
  code: 'unparsable-file',
  summary: 'A file that the checks depend on cannot be read or parsed.',
  *check({ project, registries }) {
    const byFile = new Map<SourceFile, Damage>();
    for (const file of [...project.packages.values()].flatMap((each) => each.files)) {
      // A broken declaration may be hiding a Kind.
      const damage =
        file.problem || mayDeclareKind(file)
          ? damageOf(
              file,
              file.go.sections.filter(({ keyword }) => keyword === 'type'),
            )
          : undefined;
      if (damage) byFile.set(file, damage);
    }
    for (const { damage } of registries) damage.byFile.forEach((each, file) => byFile.set(file, each));
    for (const { file, span, message, certain } of byFile.values()) {
      yield {
        file,
        span,
        severity: certain ? 'warning' : 'info',
        message: `${message}. What depends on the file is not checked until that is mended.`,
      };
    }
  },
};
