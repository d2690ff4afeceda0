import { lineAround } from '../../../base/span.js';
import { openingOfDoc } from '../../../layers/fields/declarations.js';
import type { KindField } from '../../../layers/fields/kind-field.js';
import type { FieldLayer } from '../../../layers/fields/layer.js';
import { capturesIn, siteAt, spellingAt } from '../../../layers/fields/sites.js';
import { isArchive } from '../../../workspace/archives.js';
import { isWithin, type SourceFile } from '../../../workspace/source-file.js';
import { environmentVariableOf, NAME_TAG, parameterNameOf, type Parameter } from '../felix/parameter.js';
import { parityTestOf } from '../felix/parity-test.js';
import { felixParameters, parameterFor } from '../layers/felix-parameters.js';
import { FELIX_CONFIG, SYNCERS } from '../paths.js';
import { componentOf, type CalicoRegistry } from '../registry.js';
import { calicoRegistriesOf } from './registries.js';

const PREFIX = environmentVariableOf('');

/** Outside Felix and the syncers, a string is a parameter's name only in one of these. */
const NAMES_A_PARAMETER = /\b(Global|Host)ConfigKey\{|\bconfig\.projectcalico\.org\/|\bRawValues\(\)\[/;

const NAME_IN_TAG = new RegExp(String.raw`\b${NAME_TAG}:\\?"(\w+)`, 'dg');

interface Linked {
  readonly registry: CalicoRegistry;
  readonly parameter: Parameter;
  /** A parameter to which a tag gives another name does not follow the field's. */
  readonly follows: boolean;
}

function parametersOf(field: KindField): Linked[] {
  return calicoRegistriesOf(field).flatMap((registry) => {
    const parameter = parameterFor(registry, field);
    return parameter ? { registry, parameter, follows: isSentByOwnName(field) } : [];
  });
}

function isSentByOwnName({ field, name }: KindField): boolean {
  return parameterNameOf(field) === name;
}

export const felixParameter: FieldLayer = {
  id: 'felix-parameter',
  title: 'Felix parameter',
  sitesOf: (field) =>
    parametersOf(field).map(({ parameter, follows }) => {
      const { file, name, environmentVariable } = parameter;
      const span = parameter.field.name;
      const facts = {
        name,
        'environment variable': environmentVariable.toUpperCase(),
        ...(parameter.default !== '' && { default: parameter.default }),
      };
      const spellings = [spellingAt('goName', file, span), ...openingOfDoc(parameter, { goName: name })];
      return { file, span, facts, ...(follows && { spellings, declares: span }) };
    }),
};

function sitesMatching(file: SourceFile, pattern: RegExp, follows: boolean): ReturnType<FieldLayer['sitesOf']> {
  return capturesIn(file, { start: 0, end: file.text.length }, pattern).map((span) =>
    follows ? siteAt('parameter', file, span) : { file, span },
  );
}

export const felixEnvironment: FieldLayer = {
  id: 'felix-environment',
  title: "Felix's environment variable",
  sitesOf: (field, files) =>
    parametersOf(field).flatMap(({ parameter, follows }) => {
      const pattern = new RegExp(String.raw`(?<![A-Za-z\d])${PREFIX}(${parameter.name})\b`, 'dgi');
      return files
        .filter((file) => file.includes(PREFIX) && file.mayMatch(pattern) && !isArchive(file.path))
        .flatMap((file) => sitesMatching(file, pattern, follows));
    }),
};

export const felixParameterName: FieldLayer = {
  id: 'felix-parameter-name',
  title: 'Felix parameter, by name',
  sitesOf: (field, files) =>
    parametersOf(field).flatMap(({ registry, parameter: { name }, follows }) => {
      const homes = [componentOf(registry, FELIX_CONFIG), registry.pathOf(SYNCERS)];
      const names = [...new Set([name, ...(follows ? [field.name] : [])])];
      const inString = new RegExp(String.raw`"(?:config\.projectcalico\.org/)?(${names.join('|')})"`, 'dg');
      const inFile = new RegExp(String.raw`^[ \t]*(${name})[ \t]*[=:]`, 'dgim');
      const { tag } = field.field;
      const inTag = follows && tag && files.includes(field.file) ? capturesIn(field.file, tag, NAME_IN_TAG) : [];
      const elsewhere = files.flatMap((file) => {
        if (/(^|\/)felix[^/]*\.cfg[^/]*$/.test(file.path)) return sitesMatching(file, inFile, follows);
        if (!file.isGo || !names.some((each) => file.includes(`${each}"`)) || file.isGenerated) return [];
        const isHome = homes.some((home) => isWithin(home, file.path));
        return sitesMatching(file, inString, follows).filter(({ span }) => {
          const { start, end } = lineAround(file.text, span.start);
          const line = file.text.slice(start, end);
          // A tag, or reflection on another struct, may hold the same word.
          return NAMES_A_PARAMETER.test(line) || (isHome && !/`\w+:"|FieldByName\(/.test(line));
        });
      });
      return [...inTag.map((span) => siteAt('goName', field.file, span)), ...elsewhere];
    }),
};

/** The test pairs fields and parameters by their Go names, and so lists each field that is not sent by its own. */
export const felixParityTest: FieldLayer = {
  id: 'felix-parity-test',
  title: "Felix's parity test",
  sitesOf: (field) =>
    (isSentByOwnName(field) ? [] : calicoRegistriesOf(field)).flatMap((registry) => {
      const site = registry.sites(felixParameters).find(({ spec }) => spec.declaration === field.owner.declaration);
      const test = site && parityTestOf(registry, site);
      const listed = new RegExp(`"(${field.name})"(?!:)`, 'dg');
      return test ? capturesIn(test.file, test.span, listed).map((span) => siteAt('goName', test.file, span)) : [];
    }),
};
