/** One parameter in the JSON reference. */
export interface Entry {
  readonly Group: string;
  readonly GroupWithSortPrefix: string;
  readonly NameConfigFile: string;
  readonly NameEnvVar: string;
  readonly NameYAML: string;
  readonly NameGoAPI: string;
  readonly StringSchema: string;
  readonly StringSchemaHTML: string;
  readonly StringDefault: string;
  readonly ParsedDefault: string;
  readonly ParsedDefaultJSON: string;
  readonly ParsedType: string;
  readonly YAMLType: string;
  readonly YAMLSchema: string;
  readonly YAMLEnumValues: readonly string[] | null;
  readonly YAMLSchemaHTML: string;
  readonly YAMLDefault: string;
  readonly Required: boolean;
  readonly OnParseFailure: 'Exit' | 'ReplaceWithDefault';
  readonly AllowedConfigSources: 'All' | 'LocalOnly';
  readonly Description: string;
  readonly DescriptionHTML: string;
  readonly UserEditable: boolean;
  readonly GoType: string;
}

export interface Reference {
  readonly Comment: string;
  readonly Groups: readonly { readonly Name: string; readonly Fields: readonly Entry[] }[];
}

/** A text that only running Go would give. It is copied from a committed entry whose phrase has the same key. */
export interface Phrase {
  /** All that the text depends on, but for `varying`. */
  readonly key: string;
  /** The part of the text that is the parameter's own. */
  readonly varying?: string;
}

export const WORDED = ['StringSchema', 'ParsedDefault', 'ParsedDefaultJSON', 'YAMLSchema', 'Description'] as const;
export type Worded = (typeof WORDED)[number];

/** An entry as far as the sources settle it. */
export type Draft = Omit<Entry, Worded | `${string}HTML` | 'YAMLDefault'> &
  Readonly<Record<Worded, string | Phrase>> & {
    /** A text, or the property that it is a copy of. */
    readonly YAMLDefault: string | { readonly copyOf: 'ParsedDefault' | 'ParsedDefaultJSON' };
  };

/** Undefined for a text that is not of that form. */
export function referenceIn(text: string | undefined): Reference | undefined {
  try {
    const reference = JSON.parse(text ?? '') as Reference;
    const isEntry = (entry: Entry): boolean => WORDED.every((property) => typeof entry[property] === 'string');
    return entriesOf(reference).every(isEntry) ? reference : undefined;
  } catch {
    return undefined;
  }
}

export function entriesOf({ Groups }: Reference): Entry[] {
  return Groups.flatMap(({ Fields }) => Fields);
}

export function jsonText(reference: Reference): string {
  return `${escaping(JSON.stringify(reference, undefined, 2), /[\u2028\u2029]/g)}\n`;
}

/** As `json.Marshal` writes it. */
export function marshalled(value: unknown): string {
  return escaping(JSON.stringify(value), /[<>&\u2028\u2029]/g);
}

function escaping(json: string, characters: RegExp): string {
  return json.replace(characters, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
