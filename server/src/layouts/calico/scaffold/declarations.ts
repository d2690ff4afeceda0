import { declarationOf, giveUp, type Scribe } from '../../scribe.js';
import type { CalicoRegistry } from '../registry.js';

/** Both constants at once, since they share a group. */
export function writeConstants(scribe: Scribe<CalicoRegistry>): void {
  const { name, file, package: goPackage } = scribe.kind.type;
  const constants = [name, `${name}List`].map((value) => ({
    line: `\tKind${value} = "${value}"`,
    declared: goPackage.declared(`Kind${value}`),
  }));
  const lines = constants
    .filter(({ declared }) => !declared)
    .map(({ line }) => line)
    .join('\n');
  const [other] = constants.flatMap(({ declared }) => declared ?? []);
  if (other && other.file.go.sectionAt(other.declaration.start)?.name === '') {
    scribe.addBelow({ file: other.file, span: other.declaration }, lines);
  } else {
    const head = file.go.sections.findLast(({ keyword }) => keyword === 'import' || keyword === 'package');
    scribe.addBelow({ file, span: head ?? giveUp('its file has no package clause') }, `\nconst (\n${lines}\n)`);
  }
}

export function writeConstructor(scribe: Scribe<CalicoRegistry>): void {
  const model = scribe.plainest(scribe.others.map(declarationOf));
  const { file, declaration } = scribe.kind.type;
  scribe.addBelow({ file, span: file.go.sections.at(-1) ?? declaration }, `\n${scribe.copy(model, file)}`);
}
