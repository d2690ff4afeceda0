import type { Diagnostic } from '../../service/index.js';
import { placeOf } from '../open.js';
import { printable } from '../terminal.js';
import { pathsInRepository, worstFirst, type FormatContext } from './format.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. It shows only the first few. */
export function asGitHubAnnotations(diagnostics: readonly Diagnostic[], { root }: FormatContext): string {
  const inRepository = pathsInRepository(root);
  const annotations = worstFirst(diagnostics).map((diagnostic) => {
    const { path, line, column, endLine, endColumn } = placeOf(diagnostic);
    const properties = {
      file: inRepository(path),
      line,
      endLine,
      col: column,
      ...(line === endLine && { endColumn }),
      title: diagnostic.code,
    };
    const listed = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
    const remarks = (diagnostic.related ?? []).map(
      (remark) => `${inRepository(remark.file.path)}:${placeOf(remark).line}: ${remark.message}`,
    );
    return `::${COMMANDS[diagnostic.severity]} ${listed.join(',')}::${escaped([diagnostic.message, ...remarks].join('\n'), /[%\r\n]/g)}`;
  });
  return annotations.join('\n');
}
