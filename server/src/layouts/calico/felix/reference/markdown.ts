import type { Entry, Reference } from './entry.js';

/** What the page has besides its entries. */
export interface Page {
  /** The lines above the table of contents. */
  readonly header: string;
  readonly kind: string;
  /** For a parameter that is required, local, fatal if invalid, and not for users. */
  readonly notes: readonly string[];
}

export function markdownOf({ Groups }: Reference, page: Page): string {
  const anchorOf = (name: string): string =>
    name
      .toLowerCase()
      .replaceAll(' ', '-')
      .replace(/[^a-z-]/g, '');
  const contents = Groups.map(({ Name }) => `* [${Name}](#${anchorOf(Name)})\n`);
  const sections = Groups.flatMap(({ Name, Fields }) => [
    `## <a id="${anchorOf(Name)}">${Name}\n\n`,
    ...Fields.map((entry) => sectionOf(entry, page)),
  ]);
  return [page.header, ...contents, '\n', ...sections].join('');
}

function sectionOf(entry: Entry, { kind, notes }: Page): string {
  const { NameConfigFile, NameYAML, StringDefault } = entry;
  const cell = (text: string): string => text.replaceAll('|', '\\|');
  const value = (text: string): string => (text ? `\`${cell(text)}\`` : 'none');
  const asDuration = StringDefault && entry.ParsedType === 'time.Duration' ? ` (${entry.ParsedDefault})` : '';
  const schema = entry.YAMLSchema ? cell(entry.YAMLSchemaHTML) : entry.YAMLType && `\`${entry.YAMLType}\``;
  const rows = [
    ['Environment variable', `\`${entry.NameEnvVar}\``],
    ['Encoding (env var/config file)', cell(entry.StringSchemaHTML)],
    ['Default value (above encoding)', value(StringDefault) + asDuration],
    [`\`${kind}\` field`, NameYAML && `\`${NameYAML}\` (YAML) \`${entry.NameGoAPI}\` (Go API)`],
    [`\`${kind}\` schema`, schema],
    ['Default value (YAML)', NameYAML && value(entry.YAMLDefault)],
  ];
  const applies = [
    entry.Required,
    entry.AllowedConfigSources === 'LocalOnly',
    entry.OnParseFailure === 'Exit',
    !entry.UserEditable,
  ];
  const note = notes.filter((_, index) => applies[index]).join(', ');
  return [
    `### \`${NameConfigFile}\` ${NameYAML ? `(config file) / \`${NameYAML}\` (YAML)` : '(config file / env var only)'}\n\n`,
    `${entry.Description}\n\n| Detail |   |\n| --- | --- |\n`,
    ...rows.map(([label, text]) => (text ? `| ${label} | ${text} |\n` : '')),
    note && `| Notes | ${note.charAt(0).toUpperCase()}${note.slice(1)}. | \n`,
    '\n',
  ].join('');
}
