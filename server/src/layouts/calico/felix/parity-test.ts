// What Felix's own test of parity between the API and the parameters says.
import { memoizeWeakly } from '../../../base/memoize.js';
import type { Span } from '../../../base/span.js';
import type { DeclaredType } from '../../../go/package.js';
import { nameOf, type Composite } from '../../../syntax/go/ast.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { CalicoRegistry } from '../registry.js';
import type { Parameter } from './parameter.js';

export interface ParityTest {
  readonly file: SourceFile;
  readonly span: Span;
  /** The names that it skips, and the prefixes of more. */
  readonly names: ReadonlySet<string>;
  readonly prefixes: readonly string[];
  /** Its table from the name of a parameter to that of its field. */
  readonly renamed: Composite | undefined;
}

export function parityTestOf(
  registry: CalicoRegistry,
  { struct, spec }: Record<'struct' | 'spec', DeclaredType>,
): ParityTest | undefined {
  const needles = [spec, struct].map(({ declaration }) => `${declaration.name.name}{}`);
  const files = registry.project.snapshot.search(struct.file.directory, needles[0] ?? '', (file) => file.isTest);
  for (const file of files) {
    const section = file.go.sections.find(({ text }) => needles.every((needle) => text.includes(needle)));
    if (section) return testIn(file)(section);
  }
  return undefined;
}

const testIn = memoizeWeakly((file: SourceFile) =>
  memoizeWeakly((section: SourceFile['go']['sections'][number]): ParityTest => {
    const literals = file.go.find('composite', section);
    const lists = literals.filter(({ type }) => type?.kind === 'slice');
    const sets = file.go.find('call', section).filter(({ callee }) => nameOf(callee) === 'From');
    const listed = [
      ...lists.flatMap(({ elements }) => elements.map(({ value }) => value)),
      ...sets.flatMap(({ args }) => args),
    ].flatMap((node) => (node.kind === 'string' ? node.value : []));
    const captured = (pattern: RegExp): string[] => [...section.text.matchAll(pattern)].map(([, text = '']) => text);
    return {
      file,
      span: section,
      names: new Set([...listed, ...captured(/ == "(\w+)" \{\s*continue/g)]),
      prefixes: captured(/HasPrefix\(\w+, "(\w+)"\) \{\s*continue/g),
      renamed: literals.find(({ type, elements }) => type?.kind === 'map' && elements[0]?.key?.kind === 'string'),
    };
  }),
);

/** Without the test, only what it has always skipped is exempt. */
export function needsNoField({ name, isLocal }: Parameter, test: ParityTest | undefined): boolean {
  return isLocal || !!test?.names.has(name) || (test?.prefixes ?? ['Debug']).some((prefix) => name.startsWith(prefix));
}
