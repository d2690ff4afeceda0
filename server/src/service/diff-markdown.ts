// An API diff as a pull request comment.
import { counted } from '../base/counted.js';
import { groupBy } from '../base/group-by.js';
import { bullets, code, escaped, paragraphs } from '../features/markdown.js';
import { listed } from '../rules/schema/wording.js';
import type { ApiDiff, DiffChange, GeneratedFile } from './diff.js';

/** With these, the longest text stays below the 65,536 characters of a comment on GitHub. */
const MAX_CHANGES = 50;
const MAX_ITEMS = 10;
const MAX_LINE = 500;
const MAX_PATHS = 3;

/** Gravest first. */
const LABELS: Record<DiffChange['status'], string> = {
  breaking: '**Breaking:** ',
  accepted: '**Breaking, accepted:** ',
  notable: '',
  unreleased: 'Unreleased: ',
  compatible: '',
};

export function diffAsMarkdown({ base, releases, changes, layers, generated, uncompared, notes }: ApiDiff): string {
  const rankOf = ({ status }: DiffChange): number => Object.keys(LABELS).indexOf(status);
  const shown = changes.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_CHANGES);
  const sections = [...groupBy(shown, headingOf)].map(([heading, group]) =>
    paragraphs(`### ${heading}`, bullets(group.map(lineOf))),
  );
  const stale = [
    ...runsFor(generated, 'stale generated file'),
    ...runsFor(uncompared, 'possibly stale generated file'),
  ];
  const gaps = layers.map(({ path, line, message }) => `${code(cut(`${path}:${line}`))}: ${prose(message)}`);
  const toDo = paragraphs(fewOf(gaps), ...stale);
  return paragraphs(
    `## API changes since ${code(base.slice(0, 10))}`,
    headlineOf(changes, releases),
    ...notes.map(prose),
    ...sections,
    changes.length > shown.length && `And ${changes.length - shown.length} more, which \`--format json\` lists.`,
    toDo ? paragraphs('### Still to do', toDo) : changes.length > 0 && 'No layer or generated file is left to do.',
  );
}

function runsFor(all: readonly GeneratedFile[], noun: string): string[] {
  return [...groupBy(all, ({ command }) => command)].map(([command, files]) =>
    paragraphs(
      `${command ? `Run ${code(command)} for` : 'Edit by hand'} ${counted(files.length, noun)}:`,
      fewOf(files.map(({ path }) => code(cut(path)))),
    ),
  );
}

function headlineOf(changes: readonly DiffChange[], releases: readonly string[]): string {
  if (changes.length === 0) return 'No Kind or field has changed.';
  const breaking = changes.filter((each) => each.breaking).length;
  const accepted = changes.filter(({ status }) => status === 'accepted').length;
  const of = releases.length > 0 ? ` for users of ${listed(releases.map(code))}` : '';
  const verdict = breaking > 0 ? `**${breaking} breaking**${of}` : 'none breaking';
  return `${counted(changes.length, 'change')}, ${verdict}${accepted > 0 ? ` (${accepted} accepted)` : ''}.`;
}

function headingOf({ affects }: DiffChange): string {
  const kinds = [...new Set(affects.map(({ kind }) => kind))].sort();
  const versions = [...new Set(affects.map(({ apiVersion }) => apiVersion))];
  return `${escaped(cut(listed(kinds)))} (${listed(versions.map((each) => code(cut(each))))})`;
}

function lineOf({ affects, status, description, effect, breaking }: DiffChange): string {
  const paths = [...new Set(affects.map(({ jsonPath }) => jsonPath))].map((path) =>
    path ? code(cut(path.slice(1))) : 'The Kind',
  );
  const others = [
    ...paths.slice(1, MAX_PATHS),
    ...(paths.length > MAX_PATHS ? [`${paths.length - MAX_PATHS} more`] : []),
  ];
  const also = others.length > 0 ? ` Also at ${listed(others)}.` : '';
  return `${LABELS[status]}${paths[0]} ${prose(breaking ? `${description}, so ${effect}` : description)}.${also}`;
}

function fewOf(items: readonly string[]): string {
  return bullets([...items.slice(0, MAX_ITEMS), items.length > MAX_ITEMS && `and ${items.length - MAX_ITEMS} more`]);
}

function cut(text: string): string {
  return text.length > MAX_LINE ? `${text.slice(0, MAX_LINE)}…` : text;
}

/** A sentence with workspace text in it. Values go into code, where a forge links no name, address or issue. */
function prose(text: string): string {
  return cut(text)
    .split(/(`[^`]+`|"(?:\\.|[^"\\])*(?:"|…)|\S*[@#]\S+)/)
    .map((part, index) => (index % 2 === 1 ? code(part.replace(/^`(.+)`$/s, '$1')) : escaped(part)))
    .reduce((line, part) => line + (line.endsWith('`') && part.startsWith('`') ? ' ' : '') + part);
}
