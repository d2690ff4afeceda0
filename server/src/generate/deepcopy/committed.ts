// Reads a committed deepcopy file, and writes the functions that it leaves no doubt about.
import { declarationsIn } from '../go/declarations.js';
import { aliasesIn, withPaths } from '../go/qualifiers.js';
import { ABOUT_TYPE } from './foreign.js';
import type { DeepCopyFunction, Piece, Plan } from './functions.js';
import { FIELD } from './statements.js';
import { Evidence } from './variants.js';

/** The file with import paths in place of aliases, also in the comments that name an interface. */
export function withImportPaths(text: string): string {
  const aliases = aliasesIn(text);
  return withPaths(text, aliases).replace(/(?<=^\/\/ DeepCopy.* a new )\w+\.\w+/gm, (name) => withPaths(name, aliases));
}

/** By key, with import paths. */
export function functionsIn(text: string): Map<string, string> {
  return new Map(declarationsIn(withImportPaths(text)).map(({ key, text: each }) => [key, each]));
}

/** By the name of the field. */
function statementsIn(text: string): Map<string, string> {
  const statements = text.matchAll(/^\t(?:if in\.([^ .]+) != nil \{$[^]*?^\t\}|(?:out|in)\.([^ .]+)[ .].*)$/gm);
  return new Map(
    Array.from(statements, ([statement, inBlock, field = inBlock ?? '']) => [
      field,
      statement.replace(/^\t+/gm, '').replace(new RegExp(`(?<=\\b(?:in|out)\\.)${field}(?![\\p{L}\\d_])`, 'gu'), FIELD),
    ]),
  );
}

/** Whether two texts of a function copy the same fields. */
export function copySameFields(a: string, b: string): boolean {
  return [...statementsIn(a).keys()].join() === [...statementsIn(b).keys()].join();
}

/** What these functions show, given that they were generated for this plan. */
export function evidenceOf(
  plan: Plan,
  committed: ReadonlyMap<string, string>,
  presumed: ReadonlyMap<string, string>,
): Evidence {
  const evidence = new Evidence(presumed);
  for (const { key, pieces } of plan.functions) {
    const open = pieces.filter(({ variants }) => variants.length > 1);
    const text = open.length > 0 && committed.get(key);
    if (!text) continue;
    const [statements, lines] = [statementsIn(text), text.replace(/^\t+/gm, '')];
    for (const { field, variants } of open) {
      const observed = field
        ? (statements.get(field) ?? '')
        : variants.find((each) => each.text && `${lines}\n`.includes(`${each.text}\n`))?.text;
      if (observed !== undefined) evidence.observe(variants, observed);
    }
  }
  return evidence;
}

/** A function's text, which is empty if there is to be no such function; or why it is not certain. */
export function written({ pieces, type }: DeepCopyFunction, evidence: Evidence): string | { readonly cause: string } {
  const lines: string[] = [];
  for (const piece of pieces) {
    const text = evidence.textOf(piece.variants);
    if (text === undefined) return { cause: causeOf(piece, piece.field ? `${type}.${piece.field}` : type) };
    if (text) lines.push(...text.replaceAll(FIELD, piece.field ?? '').split('\n'));
  }
  let depth = 0;
  const indented = lines.map((line) => {
    if (line.startsWith('}')) depth--;
    return '\t'.repeat(Math.max(0, line.endsWith('{') ? depth++ : depth)) + line;
  });
  return indented.join('\n');
}

/** A type of a module that is not on disk, on which a piece depends. */
export function unknownTypeIn({ variants }: Piece): string | undefined {
  const question = [...(variants[0]?.answers.keys() ?? [])].find((each) => each.startsWith(ABOUT_TYPE));
  return question?.split(' ')[1];
}

function causeOf(piece: Piece, name: string): string {
  const type = unknownTypeIn(piece);
  if (type) return `copying ${name} depends on ${type}, whose module is not on disk`;
  const cause = piece.variants.find((variant) => variant.cause)?.cause;
  return `the code that copies ${name} is not certain, since ${cause ?? "it depends on the generator's release"}`;
}
