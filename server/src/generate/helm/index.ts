// Carries a change to a chart's template into the manifests that were rendered from it. Helm is not run.
import { posix } from 'node:path';
import { groupBy } from '../../base/group-by.js';
import { withLineFeeds } from '../../base/line-endings.js';
import type { Span } from '../../base/span.js';
import { projectOf } from '../../go/project.js';
import { documentSpans } from '../../syntax/yaml.js';
import { isArchive } from '../../workspace/archives.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import { commandFor } from '../../layers/commands.js';
import { copiesOf } from '../crd/copies.js';
import type { Generator, Outcome, Output, Past } from '../generator.js';
import { haveSameText } from '../history.js';
import { countOf, landmarksOf, replacementsOf, type Replacement } from './template.js';

const chartFilesIn = listing(({ path }) => posix.basename(path) === 'Chart.yaml');

const STALE = [{ clause: 'lacks a change to its template' }];

export const helmManifests: Generator = {
  outputsOf(snapshot, past) {
    const outputs = past ? chartFilesIn(snapshot).flatMap((chart) => outputsOfChart(snapshot, past, chart)) : [];
    // Two templates may be taken for the source of one unmarked document.
    return [...groupBy(outputs, ({ path, start }) => `${path} ${start}`).values()].map(([first]) => first);
  },
};

type Part = Output & { readonly start: number };

function outputsOfChart(snapshot: Snapshot, past: Past, chart: SourceFile): Part[] {
  const name = /^name: *["']?([\w.-]+)/m.exec(chart.text)?.[1];
  const prefix = posix.join(chart.directory, 'templates');
  // The copies of the repository's own CRDs have a generator of their own.
  const isCopy = (file: SourceFile): boolean =>
    file.includes('openAPIV3Schema') &&
    [...copiesOf(projectOf(snapshot)).values()].some((copies) => copies.some((copy) => copy.file === file));
  const changed = snapshot
    .filesIn(prefix)
    .filter((file) => past.sourcesIn(file.directory))
    .filter((file) => !haveSameText(file, past.file(file.path)) && !isCopy(file));
  if (!name || changed.length === 0) return [];
  const values = posix.join(chart.directory, 'values.yaml');
  const hasNewValues = !haveSameText(snapshot.file(values), past.file(values));
  const isManifest = (file: SourceFile): boolean =>
    file.isYaml &&
    !isWithin(chart.directory, file.path) &&
    !isArchive(file.path, chart.path) &&
    !/test/.test(file.path);
  const marked = snapshot.search('', `# Source: ${name}/templates/`, isManifest);
  // A script may strip the marks, as Calico's does for OpenShift.
  const homes = [...new Set(marked.map(({ directory }) => directory))].filter(Boolean);
  const unmarked = [...new Set(homes.flatMap((home) => snapshot.filesIn(home)))].filter(
    (file) => isManifest(file) && !file.includes('# Source: '),
  );
  return changed.flatMap((template) => {
    const mark = `# Source: ${name}/templates${template.path.slice(prefix.length)}\n`;
    const earlier = past.file(template.path);
    const [before, after] = [withLineFeeds(earlier?.text ?? ''), withLineFeeds(template.text)];
    const replacements = earlier && replacementsOf(before, after);
    const landmarks = [...landmarksOf(before), ...landmarksOf(after)];
    // A file that is written by hand may quote a part of a template, but does not have its name too.
    const namesake = unmarked.find(({ path }) => posix.basename(path) === posix.basename(template.path));
    const rendered = documentsOf(namesake).filter(({ text }) => landmarks.some((run) => countOf(run, text) > 0));
    const contentOf = ({ text }: Document): string => text.replace(/^---\n/, '').trim();
    const documents = [
      ...marked.flatMap(documentsOf).filter(({ text }) => text.includes(mark)),
      ...(rendered.length > 0 ? unmarked.flatMap(documentsOf) : []).filter((each) =>
        rendered.some((known) => contentOf(known) === contentOf(each)),
      ),
    ].filter(({ text }) => template.includes('openAPIV3Schema') || !text.includes('openAPIV3Schema'));
    return [...groupBy(documents, ({ file }) => file)].flatMap(([file, inFile]) => {
      const wasRendered = !haveSameText(file, past.file(file.path));
      const outcomes = outcomesOf(inFile, replacements, template, wasRendered);
      return inFile.map(({ span }, index): Part => {
        const own = outcomes[index] ?? {};
        const isPartial = hasNewValues && !wasRendered && own.text !== undefined;
        const outcome: Outcome = isPartial
          ? { cause: `only Helm can render the change to ${values}`, differences: STALE }
          : own;
        return {
          path: file.path,
          start: span.start,
          source: { file: template, span: { start: 0, end: 0 } },
          command: commandFor(snapshot, file.path, 'manifests') ?? 'helm template',
          inputs: () => [],
          partIn: (text) => (text === file.text ? span : undefined),
          produce: () => outcome.text ?? { cause: outcome.cause ?? 'only Helm can render it' },
          reconcile: () => Promise.resolve(outcome),
        };
      });
    });
  });
}

interface Document {
  readonly file: SourceFile;
  readonly span: Span;
  readonly text: string;
}

function documentsOf(file: SourceFile | undefined): Document[] {
  return (file ? documentSpans(file.text) : []).flatMap((span) =>
    file && span.start < span.end ? { file, span, text: withLineFeeds(file.text.slice(span.start, span.end)) } : [],
  );
}

/** For the documents that one manifest has from one template. */
function outcomesOf(
  documents: readonly Document[],
  replacements: readonly Replacement[] | undefined,
  template: SourceFile,
  wasRendered: boolean,
): Outcome[] {
  const cause = `only Helm can render the change to ${template.path}`;
  // What has changed since the template did may have been rendered by Helm already.
  const left = [wasRendered ? { unchecked: cause } : { cause, differences: STALE }];
  if (!replacements) return left;
  let texts = documents.map(({ text }) => text);
  for (const { before, after, isConditional } of replacements) {
    const [old = 0, now = 0] = [before, after].map((run) => texts.reduce((sum, text) => sum + countOf(run, text), 0));
    if (now > 0 && (old === 0 || after.includes(before))) continue;
    if (old === 0 && isConditional && !wasRendered) continue;
    if (old !== 1) return left;
    texts = texts.map((text) => `\n${text}`.replace(`\n${before}`, () => `\n${after}`).slice(1));
  }
  return texts.map((text, index) => (text === documents[index]?.text ? {} : { text, differences: STALE }));
}
