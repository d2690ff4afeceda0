// The rules on generated files see a part of what a change makes stale, and see it at once. This runs the generators
// afterwards, and leaves one finding for each changed Go file, which counts all of it.
import { counted } from '../../base/counted.js';
import { groupBy } from '../../base/group-by.js';
import { withLineEndingsOf } from '../../base/line-endings.js';
import { lineAround } from '../../base/span.js';
import { awaited, type Steps } from '../../base/steps.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { editsTo } from '../../edit/text-edit.js';
import { changedSourcesOf, type ChangedSource } from '../../generate/changed.js';
import { isCrdOutput } from '../../generate/crd/index.js';
import type { FileState } from '../../generate/engine.js';
import type { Output } from '../../generate/generator.js';
import { pastIn } from '../../generate/history.js';
import { generatorsOf } from '../../generate/index.js';
import { generatedStates } from '../../generate/update.js';
import { whyBroken } from '../../workspace/intact.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Location } from '../../workspace/source-file.js';
import { inOrder, type Diagnostic } from '../diagnose.js';
import { isIgnored } from '../ignore.js';
import { inWords } from '../rule.js';

export const UPDATE_GENERATED = 'Update generated files';

/** The code of a change that no rule sees, such as a comment's. */
const OWN_CODE = 'stale-generated';
/** Of a file's findings, one with the earliest of these speaks for all. */
export const STALE_CODES: readonly string[] = [OWN_CODE, 'stale-crd', 'stale-generated-field'];

export function isAboutStaleFiles({ code, severity }: Diagnostic): boolean {
  return STALE_CODES.includes(code) && severity !== 'info';
}

/** Leaves one finding on generated files in each Go file. The places of the others become related information. */
export function withOnePerFile(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const byFile = groupBy(diagnostics.filter(isAboutStaleFiles), ({ file }) => file);
  const rankOf = ({ code, severity }: Diagnostic): number => STALE_CODES.indexOf(code) - (severity === 'error' ? 9 : 0);
  return diagnostics.flatMap((each) => {
    if (!isAboutStaleFiles(each)) return each;
    const [first, ...others] = (byFile.get(each.file) ?? []).toSorted((a, b) => rankOf(a) - rankOf(b));
    if (each !== first) return [];
    const remarks = others.map(({ file, span, message }) => ({ file, span, message: faultIn(message) }));
    return others.length > 0 ? { ...each, related: [...(each.related ?? []), ...remarks] } : each;
  });
}

export interface Counting {
  /** The commit that changes are counted from. */
  readonly since?: string;
  /** Whether a change that no rule sees gets a finding. */
  readonly hasOwnFinding?: boolean;
  readonly progressed?: (done: number) => void;
}

/** The same findings, but that those on generated files are complete. It runs no generator in an untouched tree. */
export function* withStaleFiles(
  snapshot: Snapshot,
  diagnostics: readonly Diagnostic[],
  { since, hasOwnFinding = true, progressed }: Counting = {},
): Steps<Diagnostic[]> {
  const { settings } = snapshot;
  const found = withOnePerFile(diagnostics);
  const early = found.filter(isAboutStaleFiles);
  const isOff = (code: string): boolean => settings.rules.get(code)?.level === 'off';
  const changed = early.length > 0 || !hasOwnFinding || isOff(OWN_CODE) ? [] : yield* changedSourcesOf(snapshot, since);
  const files = [...early, ...changed].map(({ file }) => file);
  if (files.length === 0 || files.some(whyBroken)) return found;

  const directories = new Set(files.map(({ directory }) => directory));
  const isWanted = (output: Output): boolean =>
    !isOff(isCrdOutput(output) ? 'stale-crd' : 'stale-generated-field') &&
    output.inputs().some((each) => directories.has(each));
  const generators = generatorsOf(snapshot).filter(
    (generator) => early.length > 0 || changed.some((each) => each.generators.includes(generator)),
  );
  let states: FileState[];
  try {
    states = (yield* generatedStates(snapshot, { generators, isWanted, progressed })).filter(isKnownStale);
  } catch (error) {
    // A merge conflict has a finding of its own.
    if (error instanceof PlanRefusal) return found;
    throw error;
  }
  const staleFor = ({ file }: Location): FileState[] =>
    states.filter((state) => faultyIn(state).some((output) => output.inputs().includes(file.directory)));
  const counting = (finding: Diagnostic): Diagnostic => {
    const stale = isAboutStaleFiles(finding) ? staleFor(finding) : [];
    const message = `${faultIn(finding.message)} ${remedyFor(stale)}`;
    const updatesGenerated = stale.some(({ status }) => status === 'stale');
    return stale.length > 0 ? { ...finding, message, updatesGenerated } : finding;
  };
  const fresh: Output[] = [];
  for (const output of changed.length > 0 ? states.flatMap(faultyIn) : [])
    if (!(yield* awaited(isAsInBase(output, snapshot)))) fresh.push(output);
  const place = likeliestCause(
    changed.flatMap(placesIn).filter(({ file }) => fresh.some((output) => output.inputs().includes(file.directory))),
    states,
  );
  if (!place || settings.excludes(place.file.path)) return found.map(counting);
  const message = 'The generated files do not have this change yet, so what they publish is out of date.';
  const own = counting({ ...place, code: OWN_CODE, severity: 'warning', message });
  const level = settings.rules.get(OWN_CODE)?.level ?? own.severity;
  const isSilenced = level === 'off' || STALE_CODES.some((code) => isIgnored(own, code));
  return isSilenced ? found : inOrder([...found, { ...own, severity: level }]);
}

/** What was stale in the base, in the same way, is not the fault of the change since. */
async function isAsInBase(output: Output, snapshot: Snapshot): Promise<boolean> {
  const { base } = snapshot.options;
  const textIn = (each: Snapshot): string | undefined => pastIn(each).historyOf(output).atHead()?.text;
  if (!base || textIn(base) !== textIn(snapshot)) return false;
  return (await output.produce(base)) === (await output.produce(snapshot));
}

/** A file that we merely cannot produce may well be current. */
function isKnownStale(state: FileState): boolean {
  return faultyIn(state).length > 0;
}

export function faultyIn({ results }: FileState): Output[] {
  return results.flatMap(({ text, cause, differences, output }) =>
    text !== undefined || (cause && differences) ? output : [],
  );
}

function faultIn(message: string): string {
  return message.replace(/ Run `[^]*$/, '').replace(', so the generated files are stale', '');
}

function remedyFor(stale: readonly FileState[]): string {
  const commandsOf = (states: readonly FileState[]): string =>
    inWords([...new Set(states.flatMap(faultyIn).flatMap(({ command }) => (command ? `\`${command}\`` : [])))]);
  const left = stale.filter(({ status }) => status === 'left');
  const count = `${counted(stale.length, 'generated file')} ${stale.length > 1 ? 'are' : 'is'} stale.`;
  const [all, theirs] = [commandsOf(stale), commandsOf(left)];
  if (left.length === stale.length) return theirs ? `${count} Run ${theirs}.` : count;
  const rest = left.length > 0 ? theirs && `, and then ${theirs} for ${left.length} of them` : all && `, or ${all}`;
  return `${count} Run \`calico-lsp generate --write\`${rest}.`;
}

/** The first line of each run of changed lines, outside the functions. */
function placesIn({ file, earlier }: ChangedSource): Location[] {
  const { text } = file;
  return editsTo(file, withLineEndingsOf(file, earlier)).flatMap(({ span }) => {
    const start = span.start + Math.max(0, text.slice(span.start).search(/\S/));
    const line = lineAround(text, Math.min(start, text.length));
    const owner = /^(type|const|package|func|var|import)\b|^[)}]/m.exec(text.slice(line.start));
    const opener = owner?.[1] ?? [...text.slice(0, start).matchAll(/^(type|const|func|var|import)\b/gm)].at(-1)?.[1];
    const isRead = /type|const|package/.test(opener ?? '') && !text.slice(line.start, line.end).includes('Copyright');
    return isRead ? { file, span: { start, end: Math.max(start, line.end) } } : [];
  });
}

/** Of several changes, one whose words are new to a stale file. */
function likeliestCause(places: readonly Location[], states: readonly FileState[]): Location | undefined {
  const texts = states.flatMap(({ text }) => text ?? []);
  const isQuoted = ({ file, span }: Location): boolean => {
    const words = /^\/\/ *([\w ,.]{12,})/.exec(file.text.slice(span.start, span.end))?.[1];
    return !!words && texts.some((text) => text.includes(words));
  };
  return (places.length > 1 ? places.find(isQuoted) : undefined) ?? places[0];
}
