import type { Span } from '../base/span.js';
import type { YamlNode } from '../syntax/yaml.js';

const PROFILE_NAMES = ['standard', 'calico'] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** The options and patches with which a project runs controller-gen. */
export interface GeneratorOptions {
  /** Whether `allowDangerousTypes` is on. Absent where that is not known. */
  readonly allowFloats?: boolean;
  /** Types whose schema is int-or-string whatever their declaration, as `import/path.Name`. */
  readonly intOrString: readonly string[];
  /** The pattern in the schema of those types. */
  readonly intOrStringPattern?: string;
  /** Whether the items of a `[]*T` are nullable. */
  readonly nullablePointerItems: boolean;
  /** Whether the CRDs lose their first `---` and go through Prettier. */
  readonly prettier?: boolean;
}

export interface GeneratorSettings {
  readonly version?: string;
  readonly profile?: ProfileName;
  readonly options: Partial<GeneratorOptions>;
}

/** Reads the `generator` setting: a map, or the version alone. */
export function readGeneratorSettings(
  node: YamlNode,
  report: (span: Span, message: string) => void,
): GeneratorSettings {
  const matching = (value: YamlNode, pattern: RegExp, expected: string): string | undefined => {
    if (value.kind === 'scalar' && pattern.test(value.value)) return value.value;
    report(value, `Expected ${expected}.`);
    return undefined;
  };
  const versionOf = (value: YamlNode): string | undefined =>
    matching(value, /^v?\d+\.\d+\.\d+$/, 'a controller-gen release, such as v0.18.0')?.replace(/^v?/, 'v');
  if (node.kind !== 'map') return { version: versionOf(node), options: {} };

  let version: string | undefined;
  let profile: ProfileName | undefined;
  const options: { -readonly [K in keyof GeneratorOptions]?: GeneratorOptions[K] } = {};
  for (const { key, value } of node.entries) {
    if (key.value === 'version') {
      version = versionOf(value);
    } else if (key.value === 'profile') {
      profile = PROFILE_NAMES.find((name) => value.kind === 'scalar' && name === value.value);
      if (!profile) report(value, `Expected ${PROFILE_NAMES.join(' or ')}.`);
    } else if (key.value === 'allowFloats' || key.value === 'nullablePointerItems') {
      const flag = matching(value, /^(true|false)$/, 'true or false');
      if (flag) options[key.value] = flag === 'true';
    } else if (key.value === 'intOrString') {
      options.intOrString = (value.kind === 'list' ? value.items : [value]).flatMap(
        (item) => matching(item, /^\S+\.\w+$/, 'a type, as import/path.Name') ?? [],
      );
    } else {
      report(key, 'The generator has the settings version, profile, allowFloats, intOrString, nullablePointerItems.');
    }
  }
  return { version, profile, options };
}
