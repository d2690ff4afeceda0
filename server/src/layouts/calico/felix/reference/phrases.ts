// Completes drafts with the words of committed entries.
import { groupBy } from '../../../../base/group-by.js';
import { Uncertain } from './drafts.js';
import { WORDED, type Draft, type Entry, type Phrase, type Reference, type Worded } from './entry.js';

/** What stands before and after the varying part, by the property and the phrase's key. */
export type Phrases = ReadonlyMap<string, readonly [before: string, after: string]>;

const keyOf = (property: Worded, { key }: Phrase): string => `${property} ${key}`;

/** The entries must have been generated from the same sources as the drafts. */
export function phrasesIn(
  drafts: readonly Draft[],
  entries: readonly Entry[],
  counts: (entry: Entry, property: Worded) => boolean = () => true,
): Phrases {
  const byName = new Map(entries.map((entry) => [entry.NameConfigFile, entry]));
  const phrases = new Map<string, readonly [string, string]>();
  for (const draft of drafts) {
    const entry = byName.get(draft.NameConfigFile);
    for (const property of WORDED) {
      const phrase = draft[property];
      if (!entry || typeof phrase === 'string' || !counts(entry, property)) continue;
      const [before = '', after = '', ...more] = phrase.varying
        ? entry[property].split(phrase.varying)
        : [entry[property]];
      if (more.length === 0 && entry[property].includes(phrase.varying ?? ''))
        phrases.set(keyOf(property, phrase), [before, after]);
    }
  }
  return phrases;
}

export function referenceOf(drafts: readonly Draft[], phrases: Phrases, { Comment }: Reference): Reference {
  const entries = drafts.map((draft) => entryOf(draft, phrases));
  const groups = [...groupBy(entries, (entry) => entry.GroupWithSortPrefix)].sort(([a], [b]) => (a < b ? -1 : 1));
  return { Comment, Groups: groups.map(([, Fields]) => ({ Name: Fields[0].Group, Fields })) };
}

function entryOf(draft: Draft, phrases: Phrases): Entry {
  const say = (property: Worded): string => {
    const phrase = draft[property];
    if (typeof phrase === 'string') return phrase;
    const words = phrases.get(keyOf(property, phrase));
    if (!words) throw new Uncertain(`no other entry shows the ${property} that ${draft.NameConfigFile} would get`);
    return words.join(phrase.varying ?? '');
  };
  const [encoding, description, plain] = [say('StringSchema'), say('Description'), say('YAMLSchema')];
  // The encoding has the range, which the CRD's sentence lacks.
  const schema = plain === 'Integer.' && encoding.startsWith('Integer') ? encoding : plain;
  const { Group, GroupWithSortPrefix, NameConfigFile, NameEnvVar, NameYAML, NameGoAPI, YAMLDefault } = draft;
  return {
    ...{ Group, GroupWithSortPrefix, NameConfigFile, NameEnvVar, NameYAML, NameGoAPI },
    StringSchema: encoding,
    StringSchemaHTML: schemaInHtml(encoding),
    StringDefault: draft.StringDefault,
    ParsedDefault: say('ParsedDefault'),
    ParsedDefaultJSON: say('ParsedDefaultJSON'),
    ParsedType: draft.ParsedType,
    YAMLType: draft.YAMLType,
    YAMLSchema: schema,
    YAMLEnumValues: draft.YAMLEnumValues,
    YAMLSchemaHTML: schemaInHtml(schema),
    YAMLDefault: typeof YAMLDefault === 'string' ? YAMLDefault : say(YAMLDefault.copyOf),
    Required: draft.Required,
    OnParseFailure: draft.OnParseFailure,
    AllowedConfigSources: draft.AllowedConfigSources,
    Description: description,
    DescriptionHTML: `<p>${inHtml(description).replaceAll('\n\n', '</p>\n<p>')}</p>`,
    UserEditable: draft.UserEditable,
    GoType: draft.GoType,
  };
}

function inHtml(text: string): string {
  return text
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/`([^`]+)`/g, '<code>$1</code>');
}

function schemaInHtml(text: string): string {
  return inHtml(text).replaceAll('2^63', '2<sup>63</sup>');
}
