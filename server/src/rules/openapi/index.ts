// openapi-gen's API rules, in the repositories whose scripts fail on them.
import { withLineEndingsOf } from '../../base/line-endings.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import { partsOf } from '../../generate/openapi/definition.js';
import { definitionFilesOf, definitionsOf, type Definitions } from '../../generate/openapi/definitions.js';
import { reportOf, type Report } from '../../generate/openapi/report.js';
import { typeIn, VIOLATION } from '../../generate/openapi/violations.js';
import { nameLocation } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { linesAbove } from '../../refactor/comment-edits.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding, Fix, Rule } from '../rule.js';
import { forEachOf } from '../units.js';
import { ADVICE } from './advice.js';

interface Gate {
  readonly report: Report;
  readonly definitions: Definitions;
}

const gatesOf = memoizeWeakly(({ snapshot }: Project): Gate[] =>
  definitionFilesOf(snapshot).flatMap((file) => {
    const report = reportOf(snapshot, file);
    return report && report.use !== 'written' ? { report, definitions: definitionsOf(snapshot, file) } : [];
  }),
);

const checkedTypesOf = memoizeWeakly((project: Project) =>
  gatesOf(project).flatMap((gate) =>
    Array.from(gate.definitions.types(), ([name, { file, declaration }]) => ({ gate, name, file, declaration })),
  ),
);

/** Each span takes in the line's ending. */
function entriesIn(list: SourceFile): { line: string; span: Span }[] {
  return [...list.text.matchAll(/([^\r\n]+)\r?\n?/g)].flatMap(({ 0: text, 1: line = '', index }) =>
    line.startsWith(VIOLATION) ? { line, span: { start: index, end: index + text.length } } : [],
  );
}

/** In sorted order, which a list that is compared with the report must keep. */
function listing(list: SourceFile, line: string): Fix {
  const { text } = list;
  const next = entriesIn(list).find((entry) => entry.line > line)?.span.start;
  const end = { start: text.length, end: text.length };
  const ending = withLineEndingsOf(list, '\n');
  const last = { file: list, span: end, newText: (/[^\n]$/.test(text) ? ending : '') + line + ending };
  return {
    title: 'Add it to the known violations',
    edits: [next === undefined ? last : linesAbove(list, next, [line])],
  };
}

const openApiViolation: Rule = {
  code: 'openapi-violation',
  summary: "A field breaks one of openapi-gen's API rules, on which the repository's generator script fails.",
  check: forEachOf(
    ({ project }) => checkedTypesOf(project),
    function* ({ gate: { report, definitions }, name, file, declaration }): Iterable<Finding> {
      if (isBroken(file, declaration)) return;
      const { script, list } = report;
      for (const { rule, field, line } of definitions.violationsOf(name) ?? []) {
        if (report.allows(line)) continue;
        const { fault, remedy, fix } = ADVICE[rule](field);
        // A type that is defined as another has that one's fields, but its own violations.
        const isOwn = declaration.type.kind === 'struct';
        yield {
          ...(isOwn ? { file, span: field.declaration.name } : nameLocation({ file, declaration })),
          severity: 'error',
          message: `${fault}, so ${script.path} fails on openapi-gen's rule ${rule}. ${remedy}${list ? `, or add "${line}" to ${list.path}` : ''}.`,
          fix: (isOwn ? fix : undefined) ?? (list && listing(list, line)),
        };
      }
    },
  ),
};

function isBroken({ go }: SourceFile, { start }: Span): boolean {
  return !!go.unclosed || !!go.sectionAt(start)?.parsed.error;
}

const staleKnownViolation: Rule = {
  code: 'stale-known-violation',
  summary: "A known violation of openapi-gen's API rules is gone, and the generator script wants an exact list.",
  check: forEachOf(
    ({ project }) =>
      gatesOf(project).flatMap((gate) =>
        gate.report.use === 'compared' && gate.report.list ? { ...gate, file: gate.report.list } : [],
      ),
    function* ({ report, definitions, file }): Iterable<Finding> {
      const sources = [...definitions.packages.values()].flatMap(({ generatorFiles }) => generatorFiles);
      const hasBrokenType = (each: SourceFile): boolean =>
        each.go.sections.some((section) => section.keyword === 'type' && isBroken(each, section));
      for (const { line, span } of entriesIn(file)) {
        const type = typeIn(line);
        if (!type || !definitions.packages.has(partsOf(type).importPath)) continue;
        if (definitions.violationsOf(type)?.some((violation) => violation.line === line) ?? true) continue;
        if (sources.some(hasBrokenType)) return;
        yield {
          file,
          span: { start: span.start, end: span.start + line.length },
          severity: 'error',
          message: `${partsOf(type).name} no longer has this violation, and ${report.script.path} fails unless the list is exact. Remove the line.`,
          fix: { title: 'Remove the line', edits: [{ file, span, newText: '' }] },
        };
      }
    },
  ),
};

export const openApiRules: readonly Rule[] = [openApiViolation, staleKnownViolation];
