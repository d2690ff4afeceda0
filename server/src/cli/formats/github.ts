import type { Diagnostic } from '../../rules/diagnose.js';
import { placeOf } from '../open.js';
import { printable } from '../terminal.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function asGitHubAnnotations(diagnostics: readonly Diagnostic[]): string {
  const annotations = diagnostics.map((diagnostic) => {
    const { path, line, column, endLine, endColumn } = placeOf(diagnostic);
    const properties = {
      file: path,
      line,
      endLine,
      col: column,
      ...(line === endLine && { endColumn }),
      title: diagnostic.code,
    };
    const listed = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
    const remarks = (diagnostic.related ?? []).map(
      (remark) => `${remark.file.path}:${placeOf(remark).line}: ${remark.message}`,
    );
    return `::${COMMANDS[diagnostic.severity]} ${listed.join(',')}::${escaped([diagnostic.message, ...remarks].join('\n'), /[%\r\n]/g)}`;
  });
  return annotations.join('\n');
}
