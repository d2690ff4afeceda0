import type { Diagnostic } from '../../service/index.js';
import { placeOf } from '../open.js';
import { colors, printable } from '../terminal.js';

const COLORS = { error: colors.red, warning: colors.yellow, info: colors.blue, hint: colors.cyan };
const MAX_SOURCE_WIDTH = 160;
const MAX_RELATED = 8;

export function asText(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map(describe).join('\n\n');
}

function describe(diagnostic: Diagnostic): string {
  const { severity, code, message, related = [] } = diagnostic;
  const { path, line, column } = placeOf(diagnostic);
  const heading = `${colors.bold(`${printable(path)}:${line}:${column}:`)} ${COLORS[severity](`${severity}:`)} ${printable(message)} ${colors.dim(`[${code}]`)}`;
  // A remedy that the message gives is not repeated; its place is what is new.
  const remarks = related
    .slice(0, MAX_RELATED)
    .map(
      (remark) =>
        `${remark.file.path}:${placeOf(remark).line}${message.endsWith(remark.message) ? '' : `: ${remark.message}`}`,
    );
  if (related.length > MAX_RELATED)
    remarks.push(`${related.length - MAX_RELATED} more places, which --format json lists`);
  return [heading, ...excerpt(diagnostic), ...remarks.map((remark) => colors.dim(`  see ${printable(remark)}`))].join(
    '\n',
  );
}

function excerpt(diagnostic: Diagnostic): string[] {
  const { file, span, severity } = diagnostic;
  const { line, column } = placeOf(diagnostic);
  const from = span.start - Math.min(column - 1, MAX_SOURCE_WIDTH / 2);
  const source = printable(file.text.slice(from, from + MAX_SOURCE_WIDTH).replace(/[\r\n][^]*/, ''));
  const indent = source.slice(0, span.start - from).replace(/[^\t]/gu, ' ');
  const width = Math.max(1, [...source.slice(span.start - from, span.end - from)].length);
  const gutter = `  ${line} | `;
  return [
    colors.dim(gutter) + source,
    colors.dim(gutter.replace(/\d/g, ' ')) + indent + COLORS[severity]('^'.repeat(width)),
  ];
}
