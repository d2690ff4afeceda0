import { posix } from 'node:path';
import { withLineEndingsOf } from '../../base/line-endings.js';
import { ChangeSet } from '../../edit/change-set.js';
import type { TextEdit } from '../../edit/text-edit.js';
import type { Import } from '../../syntax/go/file.js';
import { lineAround } from '../../base/span.js';
import type { Project } from '../../go/project.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Importer } from './copier.js';

/** Puts lines, declarations and imports into a change set. Texts come in with line feeds. */
export class SourceEditor {
  readonly changes = new ChangeSet();
  /** Those of the insertions whose place follows from the Kind's name. */
  readonly inSortedLists: TextEdit[] = [];
  /** Those that go before whatever was put there earlier. */
  readonly atHeads: TextEdit[] = [];

  constructor(private readonly project: Project) {}

  replace({ file, span }: Location, text: string): TextEdit {
    const edit = { file, span, newText: withLineEndingsOf(file, text) };
    this.changes.edit([edit]);
    return edit;
  }

  insert(file: SourceFile, offset: number, text: string): TextEdit {
    return this.replace({ file, span: { start: offset, end: offset } }, text);
  }

  addAbove({ file, span }: Location, lines: string): TextEdit {
    return this.insert(file, lineAround(file.text, span.start).start, `${lines}\n`);
  }

  addBelow({ file, span }: Location, lines: string): TextEdit {
    const { end } = lineAround(file.text, span.end);
    return end < file.text.length ? this.insert(file, end + 1, `${lines}\n`) : this.insert(file, end, `\n${lines}\n`);
  }

  append(file: SourceFile, declarations: string): void {
    this.insert(file, file.text.length, `${file.text.endsWith('\n') ? '' : '\n'}\n${declarations}\n`);
  }

  /** Uses the file's own name for a package, and imports one that it lacks. */
  importerInto(file: SourceFile): Importer {
    return (wanted, qualifier) => {
      const known = file.go.imports.find(({ path, alias }) => path === wanted.path && alias !== '_' && alias !== '.');
      if (known)
        return (
          known.alias ??
          this.project.packageAt(known.path, file)?.name ??
          (wanted.alias ? posix.basename(known.path) : qualifier)
        );
      const isTaken = this.project.importOf(file, qualifier) !== undefined;
      const alias = isTaken ? posix.basename(posix.dirname(wanted.path)).replace(/\W/g, '') + qualifier : wanted.alias;
      this.addImport(file, { ...wanted, alias });
      return alias ?? qualifier;
    };
  }

  /** Beside the import whose path starts most like it; gofmt then sorts the group. */
  private addImport(file: SourceFile, wanted: Import): void {
    const likeness = ({ path }: Import): number => {
      const shared = [...path].findIndex((letter, index) => letter !== wanted.path[index]);
      return (shared < 0 ? path.length : shared) + (isStandard(path) === isStandard(wanted.path) ? 1000 : 0);
    };
    const [nearest] = file.go.imports.toSorted((a, b) => likeness(b) - likeness(a));
    const section = nearest && file.go.sectionAt(nearest.start);
    if (!nearest || !section?.text.includes('('))
      this.addBelow(
        { file, span: section ?? file.go.packageClause ?? { start: 0, end: 0 } },
        `${section ? '' : '\n'}import ${importSpec(wanted)}`,
      );
    else if (isStandard(wanted.path) && !isStandard(nearest.path))
      this.addAbove({ file, span: file.go.imports[0] ?? nearest }, `\t${importSpec(wanted)}\n`);
    else this.addBelow({ file, span: nearest }, `\t${importSpec(wanted)}`);
  }
}

function isStandard(path: string): boolean {
  return !/^[^/]*\./.test(path);
}

export function importSpec({ alias, path }: Import): string {
  return `${alias ? `${alias} ` : ''}"${path}"`;
}
