import ignore from 'ignore';
import { posix } from 'node:path';
import type { Span } from '../base/span.js';
import { parseYaml, type YamlMap, type YamlNode, type YamlScalar } from '../syntax/yaml.js';
import { readGeneratorSettings, type GeneratorSettings } from './generator-settings.js';
import type { SourceFile } from './source-file.js';

export const SETTINGS_FILE = '.calico-lsp.yaml';

const LEVELS = ['error', 'warning', 'info', 'hint', 'off'] as const;
export type Level = (typeof LEVELS)[number];

const PRESETS = ['default', 'conventions'] as const;
export type Preset = (typeof PRESETS)[number];

export interface SettingsProblem {
  readonly span: Span;
  readonly message: string;
}

export interface Settings {
  /** Which rules run beside those that always do. */
  readonly preset: Preset;
  /** By rule code; the span is that of the code. */
  readonly rules: ReadonlyMap<string, { readonly level: Level; readonly span: Span }>;
  readonly excludes: (path: string) => boolean;
  /** Where layers are that cannot be found, by the name of the path; the span is that of the name. */
  readonly paths: ReadonlyMap<string, { readonly path: string; readonly span: Span }>;
  readonly generator: GeneratorSettings;
  /** The minor release of the oldest cluster that the CRDs must suit. */
  readonly kubernetes: number | undefined;
  /** The revision whose API must not break, in place of the latest release tag. */
  readonly release: string | undefined;
  /** Whether a marker's text, from its `+` on, belongs to one of the project's own generators. */
  readonly isOwnMarker: (text: string) => boolean;
  readonly problems: readonly SettingsProblem[];
}

/** Takes what is valid, and lists the rest as problems. */
export function readSettings(file: SourceFile | undefined): Settings {
  const rules = new Map<string, { level: Level; span: Span }>();
  const paths = new Map<string, { path: string; span: Span }>();
  const excluded = ignore({ ignorecase: false });
  const problems: SettingsProblem[] = [];
  let generator: GeneratorSettings = { options: {} };
  let preset: Preset = 'default';
  let kubernetes: number | undefined;
  let release: string | undefined;
  let ownMarkers: string[] = [];

  const isEmpty = (node: YamlNode): boolean => node.kind === 'scalar' && node.value === '';
  const entriesOf = (node: YamlNode, expected: string): YamlMap['entries'] => {
    if (node.kind !== 'map' && !isEmpty(node)) problems.push({ span: node, message: `Expected ${expected}.` });
    return node.kind === 'map' ? node.entries : [];
  };
  const stringsOf = (node: YamlNode, expected: string): readonly YamlScalar[] => {
    if (node.kind === 'list' && node.items.every((item) => item.kind === 'scalar')) return node.items;
    if (!isEmpty(node)) problems.push({ span: node, message: `Expected ${expected}.` });
    return [];
  };

  const readers: Record<string, (node: YamlNode) => void> = {
    rules(node) {
      for (const { key, value } of entriesOf(node, 'a map from rule code to severity')) {
        const level = LEVELS.find((each) => value.kind === 'scalar' && each === value.value);
        if (level) rules.set(key.value, { level, span: key });
        else problems.push({ span: value, message: `A severity is one of ${LEVELS.join(', ')}.` });
      }
    },
    preset(node) {
      const named = PRESETS.find((each) => node.kind === 'scalar' && each === node.value);
      if (named) preset = named;
      else if (!isEmpty(node)) problems.push({ span: node, message: `A preset is one of ${PRESETS.join(', ')}.` });
    },
    exclude(node) {
      excluded.add(stringsOf(node, 'a list of patterns, as in .gitignore').map((pattern) => pattern.value));
    },
    paths(node) {
      for (const { key, value } of entriesOf(node, 'a map from name to path')) {
        const path = value.kind === 'scalar' ? posix.normalize(value.value).replace(/\/$/, '') : '.';
        if (/^(\.\.?(\/|$)|\/|$)|\\/.test(path))
          problems.push({ span: value, message: 'Expected a path below the root, with / between its parts.' });
        else paths.set(key.value, { path, span: key });
      }
    },
    generator(node) {
      if (!isEmpty(node)) generator = readGeneratorSettings(node, (span, message) => problems.push({ span, message }));
    },
    kubernetes(node) {
      const minor = node.kind === 'scalar' ? /^v?1\.(\d\d+)(\.\d+)?$/.exec(node.value)?.[1] : undefined;
      if (minor) kubernetes = Number(minor);
      else if (!isEmpty(node)) problems.push({ span: node, message: 'Expected a Kubernetes release, such as 1.30.' });
    },
    release(node) {
      if (node.kind === 'scalar') release = node.value || undefined;
      else problems.push({ span: node, message: 'Expected a git tag or branch, such as v1.4.0, or "base".' });
    },
    markers(node) {
      ownMarkers = stringsOf(node, 'a list of marker names or prefixes').map(({ value }) => value.replace(/^\+?/, '+'));
    },
  };

  if (file?.problem) problems.push({ span: { start: 0, end: 0 }, message: `The file ${file.problem}.` });
  const yaml = file && parseYaml(file.text);
  if (yaml?.error) problems.push({ span: yaml.error, message: `This is not valid YAML: ${yaml.error.message}.` });
  for (const document of yaml?.error ? [] : (yaml?.documents ?? [])) {
    for (const { key, value } of entriesOf(document, 'a map of settings')) {
      if (Object.hasOwn(readers, key.value)) readers[key.value]?.(value);
      else
        problems.push({
          span: key,
          message: `There is no setting "${key.value}". The settings are ${Object.keys(readers).join(', ')}.`,
        });
    }
  }
  const isOwnMarker = (text: string): boolean => ownMarkers.some((name) => isNamedBy(name, text));
  return {
    preset,
    rules,
    excludes: (path) => excluded.ignores(path),
    paths,
    generator,
    kubernetes,
    release,
    isOwnMarker,
    problems,
  };
}

/** `+acme` covers `+acme=1` and `+acme:x` but not `+acmeX`, which `+acme*` does. */
function isNamedBy(name: string, text: string): boolean {
  if (/[*:]$/.test(name)) return text.startsWith(name.replace(/\*$/, ''));
  return text.startsWith(name) && !/[\w-]/.test(text.charAt(name.length));
}
