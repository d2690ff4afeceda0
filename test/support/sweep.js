// Breaks each registration and each plural of a workspace in turn, and says what was reported.
import { indexOf } from '../../server/src/layers/index.js';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { layouts } from '../../server/src/layouts/index.js';
import { Snapshot } from '../../server/src/workspace/snapshot.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { plain } from './analysis.js';
import { spellingsOf } from '../../server/src/layers/spellings.js';

/** Layers in which each site is needed, not just one of them. */
const EACH_SITE = /scheme$|fakes|operator|generated-deepcopy/;

/** What a person would delete to take a site away: its declaration, its entry, or its line. */
function unitOf({ file, span, extent }) {
  const { text } = file;
  const lineOf = ({ start, end }) => ({
    start: Math.max(0, text.lastIndexOf('\n', start)),
    end: text.indexOf('\n', end),
  });
  if (!file.isGo) return /^kind: CustomResourceDefinition/m.test(text) ? { start: 0, end: text.length } : lineOf(span);
  const section = file.go.sectionAt(span.start);
  if (!section) return lineOf(span);
  if (span.start <= section.nameSpan.end)
    return { start: file.go.sections[file.go.sections.indexOf(section) - 1].end, end: section.end };
  const call = file.go.find('call', section).find(({ start }) => start === extent?.start);
  const entry = call ?? extent ?? span;
  // The only value of a case goes with its clause, and one of several with its comma.
  const clause = file.go
    .find('switch', section)
    .flatMap(({ cases }) => cases)
    .find(({ values }) => values.includes(span));
  if (!clause || extent)
    return lineOf({ start: entry.start, end: entry.start + text.slice(entry.start, entry.end).trimEnd().length });
  const index = clause.values.indexOf(span);
  if (clause.values.length === 1) return clause;
  return index > 0
    ? { start: clause.values[index - 1].end, end: span.end }
    : { start: span.start, end: clause.values[1].start };
}

function* removals({ kind, registry, checklist }, shared) {
  for (const { layer, status, sites } of checklist) {
    const { required } = layer;
    if (
      status !== 'present' ||
      typeof required === 'string' ||
      required.exemptions.some((exemption) => exemption(kind, registry))
    )
      continue;
    const key = required.sharedBy?.(kind, registry);
    if (key !== undefined && shared.has(`${layer.id} ${key}`)) continue;
    shared.add(`${layer.id} ${key}`);
    for (const group of EACH_SITE.test(layer.id) ? sites.map((site) => [site]) : [sites]) {
      const isRepeated =
        group.length === 1 &&
        sites.some((site) => site !== group[0] && site.identity && site.identity === group[0].identity);
      if (!isRepeated)
        yield { what: 'removed', layer, edits: group.map((site) => ({ ...unitOf(site), file: site.file, text: '' })) };
    }
  }
}

function* misspellings({ kind, registry, checklist }) {
  const plural = new RegExp(`(?<![a-z])(${registry.pluralsOf(kind).join('|')})(?![a-z])`, 'i');
  for (const { layer, sites } of checklist) {
    const places = sites.flatMap((site) => {
      // One that is neither a vote nor reported is declared for the rename alone.
      const plurals = spellingsOf(site, 'plural').filter(({ of, voteOnly }) => of || !voteOnly);
      return plurals.length > 0 ? plurals.filter(({ implied }) => !implied) : layer.keyedByPlural ? [site] : [];
    });
    for (const { file, span } of places) {
      const match = plural.exec(file.text.slice(span.start, span.end));
      const start = span.start + match?.index + match?.[0].length - 1;
      if (match) yield { what: 'misspelt', layer, edits: [{ file, start, end: start + 1, text: 'z' }] };
    }
  }
}

/** Each result has the errors and warnings that the change added. */
export function* sweep(snapshot, layers = /^/, isWanted = () => true) {
  const shared = new Set();
  const keyOf = ({ code, path, message }) => `${code} ${path} ${message}`;
  const known = new Set(diagnose(snapshot).map(plain).map(keyOf));
  for (const entry of indexOf(snapshot).entries.filter(({ kind }) => isWanted(kind))) {
    for (const { what, layer, edits } of [...removals(entry, shared), ...misspellings(entry)]) {
      if (!layers.test(layer.id)) continue;
      const files = new Map(snapshot.files.map((file) => [file.path, file]));
      for (const { file, start, end, text } of edits.sort((a, b) => b.start - a.start)) {
        const before = files.get(file.path).text;
        files.set(file.path, SourceFile.withText(file.path, before.slice(0, start) + text + before.slice(end)));
      }
      const findings = diagnose(new Snapshot(files, snapshot.origin, { layouts })).map(plain);
      const added = findings.filter((finding) => /error|warning/.test(finding.severity) && !known.has(keyOf(finding)));
      const { name } = entry.kind;
      const verdict =
        added.length === 0
          ? 'missed'
          : added.length > 1 || added[0].kind !== name || !added[0].message.includes(name)
            ? 'cascade'
            : 'one finding';
      yield { kind: name, layer: layer.id, what, verdict, added, findings, files };
    }
  }
}
