import { counted } from '../../base/counted.js';
import { groupBy } from '../../base/group-by.js';
import { labelOf } from '../../layers/fields/index.js';
import type { Location } from '../../workspace/source-file.js';
import { REASONS } from '../rename/leftovers.js';
import { leftoverCounts, leftoverLines } from '../rename/summary.js';
import { listed, type Summary } from '../summary.js';
import type { FieldRename } from './index.js';
import { followsGoName, jsonNameFor, namesBeside } from './names.js';

export function fieldSummaryOf(rename: FieldRename): Summary {
  const { field, to, plan, layers, uses, leftovers, regenerated, patched, left } = rename;
  const inJson = (name: string | undefined): string => (name === undefined ? '' : ` (${name})`);
  const commands = [...new Set(field.entries.flatMap(({ registry }) => registry.generateCommands))];
  const generators = commands.map((command) => `\`${command}\``).join(' and ') || 'the code generators';
  const isUnfinished = patched.length + left.length > 0;
  const twins = field.all.slice(1).filter((twin) => plan.byFile.has(twin.file));
  const inWords = (places: readonly Location[]): string[] => [
    `${counted(places.length, 'place')} in ${counted(groupBy(places, ({ file }) => file).size, 'file')}`,
  ];
  const handWritten = uses.filter(({ file }) => !file.isGenerated);
  return {
    headline: `${labelOf(field)}${inJson(field.jsonName)} to ${to.name}${inJson(to.jsonName)}: ${counted(plan.byFile.size, 'file')} edited.`,
    next: [
      isUnfinished
        ? `Next, run ${generators} to finish the generated files, and then the tests.`
        : 'Next, run the tests.',
    ],
    notes: [
      ...listed(
        'The same field is renamed in:',
        twins.map((twin) => `${labelOf(twin)} of ${twin.file.directory}`),
      ),
      ...[...left, ...leftoverCounts(leftovers, 'field'), ...effectsOf(rename)].map((text) => ({ text })),
    ],
    changed: [
      ...layers
        .filter(({ layer }) => !layer.isGenerated)
        .map(({ layer, sites }) => ({ layer: layer.title, details: inWords(sites) })),
      ...(handWritten.length > 0 ? [{ layer: 'Uses in Go', details: inWords(handWritten) }] : []),
      ...(regenerated.length > 0 ? [{ layer: 'Generated files', details: [counted(regenerated.length, 'file')] }] : []),
    ],
    details: [
      ...listed('In these generated files only the uses of the field were changed, so that they compile:', patched),
      ...wayBack(rename).map((text) => ({ text })),
    ],
    review: leftovers.map(({ file, span, reason }) => ({ file, span, reason, title: REASONS[reason] })),
    listing: leftoverLines(leftovers),
    isPartial: left.length > 0 || leftovers.some(({ reason }) => reason === 'unresolved'),
  };
}

/** What the rename means for those who use the API. */
function effectsOf({ field, to, release, layers }: FieldRename): string[] {
  const { jsonName } = field;
  const variables = layers.flatMap(({ sites }) => sites.flatMap(({ facts }) => facts?.['environment variable'] ?? []));
  const settings = variables.map(
    (name) => `${name} is no longer read, and nor is the old name in a configuration file.`,
  );
  if (jsonName === undefined) {
    const served = field.all.find((twin) => twin.jsonName)?.jsonName;
    const note = served
      ? `The JSON name stays ${served}. To change it too, rename the field of a type that has a json tag.`
      : 'The field has no json tag, so it is stored under its Go name: stored objects lose its value.';
    return [note, ...settings];
  }
  if (jsonName === to.jsonName) {
    const reason = followsGoName(field) ? '' : ', since it did not follow the Go name';
    return [`The JSON name stays ${jsonName}${reason}, so stored objects are not affected.`, ...settings];
  }
  if (release?.hasField === false)
    return [`${jsonName} is not in the latest release, ${release.tag}, so no user has stored it.`];
  const loss = `stored objects lose the value of ${jsonName}, and clients that set it break. To rename only the Go field, give ${jsonName} as the JSON name.`;
  const unknown = release
    ? `The latest release, ${release.tag}, could not be checked for it`
    : 'No release tag was found';
  return [
    release?.hasField
      ? `The field is in the latest release, ${release.tag}: ${loss}`
      : `${unknown}. If the field was released, ${loss}`,
    ...settings,
  ];
}

function wayBack({ field, to }: FieldRename): string[] {
  const derived =
    followsGoName(to) && to.name !== field.name
      ? jsonNameFor(
          field.name,
          to,
          namesBeside(field).filter(({ name }) => name !== field.name),
        )
      : to.jsonName;
  return derived === field.jsonName ? [] : [`To rename it back, give ${field.jsonName} as the JSON name.`];
}
