// Completion of `apiVersion` and `kind`, before which a document has no schema.
import type { Index } from '../../layers/index.js';
import { servedIn } from '../../layers/served.js';
import type { Suggestion } from '../assistance.js';
import { valueSnippet } from './snippets.js';

interface Typing {
  /** The document, without the word at the cursor. */
  readonly source: string;
  /** The line up to that word. */
  readonly before: string;
  readonly typed: string;
  readonly lacksColon: boolean;
}

export function headerSuggestions(index: Index, { source, before, typed, lacksColon }: Typing): Suggestion[] {
  const valueAt = (key: string): string | undefined => RegExp(`^${key}: +["']?([\\w./-]+)`, 'm').exec(source)?.[1];
  const [apiVersion, kind] = [valueAt('apiVersion'), valueAt('kind')];
  const served = servedIn(index);
  const versions = [...new Set(served.filter((each) => !kind || each.kind === kind).map((each) => each.apiVersion))];
  if (/^apiVersion: +["']?$/.test(before)) return versions.map((label) => ({ label, kind: 'value' }));
  if (before !== '' || !lacksColon) return [];

  const key = (label: string, values: readonly string[]): Suggestion[] =>
    values.length > 0 && !RegExp(`^${label}:`, 'm').test(source)
      ? [{ label, kind: 'field', text: `${label}: `, snippet: valueSnippet(label, values) }]
      : [];
  const kinds = served.filter((each) => each.apiVersion === apiVersion).map((each) => each.kind);
  // Most YAML files are no manifests.
  const mayBeManifest = kind !== undefined || (typed !== '' && !/^[\w-]/m.test(source.replace(/^---/, '')));
  return [...(mayBeManifest ? key('apiVersion', versions) : []), ...key('kind', [...new Set(kinds)])];
}
