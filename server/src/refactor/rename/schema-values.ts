import { KeyedText } from '../../syntax/keyed-text.js';
import type { Location } from '../../workspace/source-file.js';
import type { Verdict } from './decisions.js';
import { commentAt, crdGroupAt, textAt } from './regions.js';
import type { Renaming } from './renaming.js';
import { surroundings } from './text.js';

const VALUE_MARKER =
  /^\s*\/\/\s*\+(?:kubebuilder:validation:(?:items:)?Enum|(?:kubebuilder:)?default):?=(?:.*[;,{" ])?$/;
const RULE_MARKER = /^\s*\/\/\s*\+kubebuilder:validation:XValidation.*'$/;

/**
 * The Kind as a value in a schema, such as the `kind` of a reference. If it stayed, the API server would reject the
 * value that the renamed code sends. A CRD follows the markers that it was generated from.
 */
export class SchemaValues {
  /** By the word. A CRD does not say which marker a value is from, so the most cautious verdict counts. */
  private readonly verdicts = new Map<string, Verdict[]>();
  private readonly inCrds: (Location & { readonly newText: string })[] = [];

  constructor(private readonly renaming: Renaming) {}

  /** False if the word is no such value. */
  take(at: Location, newText: string): boolean {
    const { oldKind, decisions } = this.renaming;
    const { file, span } = at;
    const { before, token, after } = surroundings(file.text, span);
    if (token !== oldKind.name && token !== oldKind.plural) return false;
    if (file.isYaml) {
      const isValue =
        /^\s*(-|default:) "?$/.test(before) &&
        /^"?\s*$/.test(after) &&
        ['enum', 'default'].includes(new KeyedText(file.text).keyOf(span.start) ?? '') &&
        oldKind.projectGroups.has(crdGroupAt(at));
      if (isValue) this.inCrds.push({ ...at, newText });
      return isValue;
    }
    if (!file.isGo || !commentAt(file, span.start)) return false;
    const isValue = VALUE_MARKER.test(before) && /^([;,}"]|\s*$)/.test(after);
    if (!isValue && !(RULE_MARKER.test(before) && after.startsWith("'"))) return false;
    const owner = /\n\s*(?:type )?(\w+)/.exec(file.text.slice(span.end))?.[1] ?? '';
    const isOurs = isValue && (token === oldKind.name ? /kinds?$/i : /resources?$/i).test(owner);
    const listed = new Set(`${before} ${after}`.split(/\W+/));
    const hasPeer = oldKind.peers.some(({ name, plural }) => listed.has(name) || listed.has(plural));
    const verdict = !isOurs ? 'unsure' : hasPeer ? 'ours' : 'likely';
    if (isValue) this.verdicts.set(token, [...(this.verdicts.get(token) ?? []), verdict]);
    decisions.decide(file, span, newText, verdict);
    return true;
  }

  /** To be called after the last file. */
  settle(): void {
    for (const at of this.inCrds) {
      const verdicts = this.verdicts.get(textAt(at)) ?? ['unsure'];
      const verdict = (['unsure', 'likely', 'ours'] as const).find((each) => verdicts.includes(each));
      this.renaming.decisions.decide(at.file, at.span, at.newText, verdict);
    }
  }
}
