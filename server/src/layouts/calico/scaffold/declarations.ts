import { declarationOf, giveUp, type Writer } from '../../../layers/writer.js';
import type { CalicoRegistry } from '../registry.js';

/** Both constants at once, since they share a group. */
export function writeConstants(writer: Writer<CalicoRegistry>): void {
  const { name, file, package: goPackage } = writer.kind.type;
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
    writer.addBelow({ file: other.file, span: other.declaration }, lines);
  } else {
    const head = file.go.sections.findLast(({ keyword }) => keyword === 'import' || keyword === 'package');
    writer.addAtHead({ file, span: head ?? giveUp('its file has no package clause') }, `\nconst (\n${lines}\n)`);
  }
}

export function writeConstructor(writer: Writer<CalicoRegistry>): void {
  const model = writer.plainest(writer.others.map(declarationOf));
  const { file, declaration } = writer.kind.type;
  writer.addBelow({ file, span: file.go.sections.at(-1) ?? declaration }, `\n${writer.copy(model, file)}`);
}
