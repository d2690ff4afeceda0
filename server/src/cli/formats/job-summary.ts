import { counted } from '../../base/counted.js';
import { markdownText, type Diagnostic } from '../../service/index.js';
import { placeOf } from '../open.js';
import { printable } from '../terminal.js';
import { pathsInRepository, worstFirst } from './format.js';

/** GitHub drops a summary of over 1 MiB. */
const MAX_ROWS = 300;
const MAX_CELL_LENGTH = 1000;

/** Markdown for the page of a GitHub Actions run, which has room for the findings that get no annotation. */
export function asJobSummary(diagnostics: readonly Diagnostic[], root: string, headline: string): string {
  const inRepository = pathsInRepository(root);
  const cell = (text: string): string => markdownText(printable(text.slice(0, MAX_CELL_LENGTH)));
  const rows = worstFirst(diagnostics)
    .slice(0, MAX_ROWS)
    .map((each) => {
      const place = `${inRepository(each.file.path)}:${placeOf(each).line}`;
      return `| ${each.severity} | ${cell(place)} | ${cell(each.message)} | ${each.code} |`;
    });
  const table = rows.length > 0 ? ['', '| Severity | Place | Finding | Rule |', '|---|---|---|---|', ...rows] : [];
  const left = diagnostics.length - rows.length;
  const rest = left > 0 ? ['', `The log has ${counted(left, 'more finding')}.`] : [];
  return ['## calico-lsp', '', cell(headline), ...table, ...rest, ''].join('\n');
}
