import { literalErrorIn } from '../../api/cel/literals.js';
import type { CelArgument } from '../../api/cel/validations.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import { parseFieldPath } from '../../syntax/cel/field-path.js';
import { parseCel, type ParsedCel } from '../../syntax/cel/parser.js';
import { GOFMT_QUOTE, tokenize } from '../../syntax/cel/tokens.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Fix, Rule } from '../rule.js';
import { REFUSED, type CelFault } from './check.js';
import { forEachValidation } from './validations.js';

export const celSyntax: Rule = {
  code: 'cel-syntax',
  summary: 'A CEL rule, message expression or field path does not parse.',
  check: forEachValidation(function* ({ file, expressions, fieldPath }) {
    for (const expression of expressions) {
      const { name, written } = expression;
      const fault = syntaxFault(name, expression);
      if (!fault) continue;
      const span = fault.span.start < fault.span.end ? spanInFile(written, fault.span) : written;
      yield { ...fault, file, span, fix: expression.error && emptyStringsRestored(file, expression) };
    }
    const error = fieldPath && parseFieldPath(fieldPath.value).error;
    if (error) yield { file, span: spanInFile(fieldPath, error), ...refusal('fieldPath', error.message) };
  }),
};

export function syntaxFault(part: string, { root, error = literalErrorIn(root) }: ParsedCel): CelFault | undefined {
  return error && { span: error, ...refusal(part, error.message) };
}

export function refusal(part: string, reason: string): Pick<CelFault, 'severity' | 'message'> {
  return { severity: 'error', message: `This ${part} does not parse, ${REFUSED}. ${reason}` };
}

/** Double quotes, since gofmt would turn apostrophes back. Curly quotes typed around a word do not then parse. */
function emptyStringsRestored(file: SourceFile, { written }: CelArgument): Fix | undefined {
  const quotes = tokenize(written.value).filter(({ text }) => text === GOFMT_QUOTE);
  const repaired = quotes.reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}""${text.slice(end)}`,
    written.value,
  );
  if (parseCel(repaired).error) return undefined;
  const newText = written.quoting === 'quoted' ? String.raw`\"\"` : '""';
  return {
    title: 'Write the empty string with double quotes',
    edits: quotes.map((quote) => ({ file, span: spanInFile(written, quote), newText })),
  };
}
