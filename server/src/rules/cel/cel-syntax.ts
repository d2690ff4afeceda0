import { literalErrorIn } from '../../api/cel/literals.js';
import type { CelArgument } from '../../api/cel/validations.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import { parseFieldPath } from '../../syntax/cel/field-path.js';
import { parseCel } from '../../syntax/cel/parser.js';
import { GOFMT_QUOTE, tokenize } from '../../syntax/cel/tokens.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding, Fix, Rule } from '../rule.js';
import { forEachValidation } from './validations.js';

export const celSyntax: Rule = {
  code: 'cel-syntax',
  summary: 'A CEL rule, message expression or field path does not parse.',
  check: forEachValidation(function* ({ file, expressions, fieldPath }) {
    for (const expression of expressions) {
      const { name, written, root, error = literalErrorIn(root, written.value) } = expression;
      if (!error) continue;
      const span = error.start < error.end ? spanInFile(written, error) : written;
      yield {
        file,
        span,
        ...refusal(name, error.message),
        fix: expression.error && emptyStringsRestored(file, expression),
      };
    }
    const error = fieldPath && parseFieldPath(fieldPath.value).error;
    if (error) yield { file, span: spanInFile(fieldPath, error), ...refusal('fieldPath', error.message) };
  }),
};

function refusal(argument: string, reason: string): Pick<Finding, 'severity' | 'message'> {
  return {
    severity: 'error',
    message: `This ${argument} does not parse, so the API server will refuse the CRD. ${reason}`,
  };
}

/** Double quotes, since gofmt would turn apostrophes back. Curly quotes typed around a word do not then parse. */
function emptyStringsRestored(file: SourceFile, { written }: CelArgument): Fix | undefined {
  const quotes = tokenize(written.value).filter(({ text }) => text === GOFMT_QUOTE);
  const mended = quotes.reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}""${text.slice(end)}`,
    written.value,
  );
  if (parseCel(mended).error) return undefined;
  const newText = written.quoting === 'quoted' ? String.raw`\"\"` : '""';
  return {
    title: 'Write the empty string with double quotes',
    edits: quotes.map((quote) => ({ file, span: spanInFile(written, quote), newText })),
  };
}
