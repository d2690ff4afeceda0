import { clientPlural } from '../../catalog/plurals.js';
import { lowerFirst } from '../../generate/clients/shapes.js';
import { markerTextOf } from '../../syntax/go/comments.js';
import { contains, lineAround, type Span } from '../../base/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { commentAt, qualifierBefore, textAt } from './regions.js';
import type { Renaming } from './renaming.js';

const OTHER_OWNER = /\b(kubernetes|k8s)('s?)?\s+$/i;
/** Kubebuilder ends this sentence with the plural. */
const SCAFFOLDED_DOC = ' is the Schema for the ';
const DEEPCOPY_DOC = 'creating a new ';
/** What stands before or after an object's name where the client generators document a function. */
const BEFORE_OBJECT =
  /(?:(?:name|representation) of (?:the|a)|the (?:corresponding|requested|patched|applied)|are found in) $/;
const AFTER_OBJECT = /^(?: for the \w+ subresource| must be a unmodified|\. If no managedFields)/;

/** Go names in comments, and in the descriptions that generators copy from them. Other prose is left to a person. */
export class Comments {
  private readonly newNames: ReadonlyMap<string, string>;
  /** The words around each name that was changed in the documentation of the API. */
  private readonly phrases = new Set<string>();

  constructor(
    private readonly renaming: Renaming,
    private readonly declared: readonly Location[],
  ) {
    const { from, to } = renaming.spelling;
    this.newNames = new Map([
      [from.plural, to.plural],
      ...renaming.declarations.all.map(({ name, newName }) => [name, newName] as const),
      [clientPlural(from.name), clientPlural(to.name)],
    ]);
  }

  renameIn(file: SourceFile): void {
    const { oldKind, declarations, project, decisions } = this.renaming;
    const { text } = file;
    const isOwn = oldKind.ownFiles.has(file) || declarations.generatedFiles.has(file);
    const docs = this.declared
      .filter((each) => each.file === file)
      .map(({ span }) => ({ ...docAbove(file, span), of: span }));
    for (const span of this.renaming.search.wordsIn(file, this.newNames)) {
      const comment = commentAt(file, span.start);
      if (!comment || markerTextOf(text, comment)) continue;
      const name = textAt({ file, span });
      const before = text.slice(comment.start, span.start);
      const qualifier = before.endsWith('.') ? qualifierBefore(file, span.start) : undefined;
      const doc = docs.find((each) => contains(each, span));
      const opensDoc =
        doc?.start === comment.start && /^\/\/\s*$/.test(before) && textAt({ file, span: doc.of }) === name;
      let newName: string | undefined;
      if (qualifier !== undefined) {
        const imported = project.importOf(file, qualifier);
        newName = imported && declarations.in(project.packageAt(imported.path, file)?.directory, name)?.newName;
      } else if (opensDoc || (/^[A-Z]/.test(name) && (isOwn || doc) && !OTHER_OWNER.test(before))) {
        newName = declarations.in(file.directory, name)?.newName ?? this.newNames.get(name);
      } else if (doc && before.endsWith(SCAFFOLDED_DOC)) {
        newName = this.newNames.get(name);
      } else if (file.isGenerated && before.endsWith(DEEPCOPY_DOC)) {
        newName = declarations.in(file.directory, name)?.newName;
      }
      if (newName === undefined || (!doc && documentsField(file, comment, name))) continue;
      decisions.edit(file, span, newName);
      if (oldKind.declaresTypesIn(file.directory)) for (const each of phrasesAt(text, span)) this.phrases.add(each);
    }
    if (declarations.generatedFiles.has(file)) this.renameObjectsIn(file);
  }

  private renameObjectsIn(file: SourceFile): void {
    const { spelling, search, decisions } = this.renaming;
    const formsOf = ({ name }: { name: string }): string[] => [name, clientPlural(name)].map(lowerFirst);
    const newForms = formsOf(spelling.to);
    const names = new Map(formsOf(spelling.from).map((form, index) => [form, newForms[index]]));
    for (const span of search.wordsIn(file, names)) {
      const comment = commentAt(file, span.start);
      const newName = names.get(textAt({ file, span }));
      if (!comment || !newName || !/^(?:.*\r?\n\/\/)*.*\r?\nfunc /.test(file.text.slice(comment.start))) continue;
      const [before, after] = [file.text.slice(comment.start, span.start), file.text.slice(span.end, comment.end)];
      if (BEFORE_OBJECT.test(before) || AFTER_OBJECT.test(after)) decisions.edit(file, span, newName);
    }
  }

  /** To be called after the comments are done. A description follows the comment that it was made from. */
  renameInDescriptions(file: SourceFile, isDescription: (span: Span) => boolean): void {
    for (const span of this.renaming.search.wordsIn(file, this.newNames)) {
      const newName = this.newNames.get(textAt({ file, span }));
      if (newName && phrasesAt(file.text, span).some((each) => this.phrases.has(each)) && isDescription(span))
        this.renaming.decisions.edit(file, span, newName);
    }
  }
}

/** The comment lines right above the line of a name. */
function docAbove(file: SourceFile, name: Span): Span {
  const end = lineAround(file.text, name.start).start;
  let start = end;
  for (let line = end; line > 0;) {
    const above = lineAround(file.text, line - 1);
    const comment = commentAt(file, above.start + file.text.slice(above.start, above.end).search(/\S|$/));
    if (!comment) break;
    start = comment.start;
    line = lineAround(file.text, start).start;
  }
  return { start, end };
}

/** A field keeps its name, and so does the comment above it. */
function documentsField({ text }: SourceFile, comment: Span, name: string): boolean {
  const code = /\n[ \t]+(\w+) +[^ =]/y;
  const rest = /(?:\r?\n[ \t]*\/\/.*)*\r?/y;
  rest.lastIndex = comment.end;
  code.lastIndex = comment.end + (rest.exec(text)?.[0].length ?? 0);
  return code.exec(text)?.[1] === name;
}

/** A word with the two before it, and with the two after it, however the lines are wrapped and quoted. */
function phrasesAt(text: string, { start, end }: Span): string[] {
  const wordsIn = (from: number, to: number): string[] =>
    text.slice(Math.max(0, from), to).replaceAll('\\n', ' ').match(/\w+/g) ?? [];
  return [
    wordsIn(start - 120, end)
      .slice(-3)
      .join(' '),
    wordsIn(start, end + 120)
      .slice(0, 3)
      .join(' '),
  ];
}
