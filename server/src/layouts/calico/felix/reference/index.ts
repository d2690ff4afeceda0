import { posix } from 'node:path';
import { isInDependency } from '../../../../api/dependencies.js';
import { unfold } from '../../../../api/crd/nodes.js';
import { withLineFeeds } from '../../../../base/line-endings.js';
import { lazy } from '../../../../base/memoize.js';
import { commandFor } from '../../../../layers/commands.js';
import type { Discrepancy, Generator, History, Outcome, Output, Past } from '../../../../generate/generator.js';
import { pastInGit, sourcesIn } from '../../../../generate/history.js';
import { nameLocation } from '../../../../go/package.js';
import { indexOf } from '../../../../layers/index.js';
import { parametersOf } from '../parameter.js';
import { felixSitesIn, type FelixSite } from '../sites.js';
import { entriesOf, jsonText, referenceIn, type Reference } from './entry.js';
import { markdownOf } from './markdown.js';
import { updateOf, type Sources, type Update } from './update.js';

/** Beside the package of Felix's configuration. */
const FILES = 'docs/config-params';
const PRINTER = 'cmd/calico-felix-docgen';

/** Felix's reference of its parameters, as JSON and as Markdown. */
export const felixReference: Generator = {
  outputsOf: (snapshot, past) => felixSitesIn(indexOf(snapshot)).flatMap((site) => outputsOf(site, past)),
};

function outputsOf(site: FelixSite, past?: Past): Output[] {
  const { kind, struct, spec, registry } = site;
  const { project } = registry;
  const { snapshot } = project;
  const felix = posix.dirname(struct.file.directory);
  const [jsonPath, pagePath] = [posix.join(felix, `${FILES}.json`), posix.join(felix, `${FILES}.md`)];
  const collector = project.packageOf(struct.file).files.find((file) => file.includes('NameConfigFile'));
  if (!collector) return [];
  const sources: Sources = {
    kind: { directory: kind.type.file.directory, name: kind.name },
    struct: { directory: struct.file.directory, name: struct.declaration.name.name },
    collector: collector.path,
    printer: posix.join(felix, PRINTER),
  };
  const inputs = lazy(() => {
    const files = [...unfold(project, kind.type).types].map(({ file }) => file).filter((file) => !isInDependency(file));
    return [...new Set([...files.map((file) => file.directory), struct.file.directory, sources.printer])].sort();
  });
  const common = {
    source: nameLocation(spec),
    command: commandFor(snapshot, jsonPath) ?? `go run ./${sources.printer}`,
    inputs,
    produce: () => ({ cause: 'its wording is taken from the file itself, which is missing or empty' }),
  };
  const currentJson = lazy(() => withLineFeeds(snapshot.anyFile(jsonPath)?.text ?? ''));

  let update: Update | undefined;
  const updated = (history: () => History): Update => {
    if (site.hasParseError) return { cause: `${struct.file.path} cannot be parsed` };
    return (update ??= updateOf(snapshot, sources, currentJson(), history()));
  };
  const outcomeOf = (text: string, reference: Reference): Outcome => ({
    text,
    differences: differencesOf(site, referenceIn(currentJson()), reference),
  });
  const json: Output = {
    ...common,
    path: jsonPath,
    reconcile(_, history) {
      const found = updated(() => history);
      return Promise.resolve('reference' in found ? outcomeOf(jsonText(found.reference), found.reference) : found);
    },
  };
  const pageOutcome = (current: string, history: History): Outcome => {
    const found = updated(() => (past ?? pastInGit(snapshot)).historyOf(json));
    if (!('reference' in found)) return found;
    const notes = sourcesIn(snapshot, [sources.printer]).flatMap(({ text }) =>
      [...text.matchAll(/append\(notes, "(.*)"\)/g)].map(([, note = '']) => note),
    );
    const textOf = (reference: Reference, model: string): string =>
      markdownOf(reference, { header: model.slice(0, model.indexOf('\n* [') + 1), kind: kind.name, notes });
    if (textOf(found.reference, current) === current) return {};
    // The layout is proven on a page and the entries that it was printed from.
    const withoutKind = (text: string): string => text.replace(/^\| `\w+` (?=field|schema)/gm, '');
    const model = [current, history.atHead()?.text ?? ''].find((text) =>
      [found.committed, referenceIn(currentJson()) ?? found.reference].some(
        (reference) => withoutKind(textOf(reference, text)) === withoutKind(text),
      ),
    );
    if (model === undefined) return { cause: `it is not laid out as expected of ${jsonPath}` };
    return outcomeOf(textOf(found.reference, model), found.reference);
  };
  const page: Output = {
    ...common,
    path: pagePath,
    reconcile: (current, history) => Promise.resolve(pageOutcome(current, history)),
  };
  return [json, page].some(({ path }) => snapshot.anyFile(path)) ? [json, page] : [];
}

function differencesOf(
  { struct, links }: FelixSite,
  current: Reference | undefined,
  wanted: Reference,
): Discrepancy[] | undefined {
  const textsOf = (reference: Reference): Map<string, string> =>
    new Map(entriesOf(reference).map((entry) => [entry.NameConfigFile, JSON.stringify(entry)]));
  const [before, after] = [textsOf(current ?? wanted), textsOf(wanted)];
  const changed = [...new Set([...after.keys(), ...before.keys()])].filter(
    (name) => before.get(name) !== after.get(name),
  );
  const differences = changed.map((name) => {
    const parameter = parametersOf(struct).get(name.toLowerCase());
    const declared = parameter && (links.find((link) => link.parameter === parameter)?.field ?? parameter);
    const clause = !before.has(name) ? 'lacks' : after.has(name) ? 'has an outdated entry for' : 'still has';
    return { clause: `${clause} ${name}`, at: declared && { file: declared.file, span: declared.field.name } };
  });
  return differences.length > 0 ? differences : undefined;
}
