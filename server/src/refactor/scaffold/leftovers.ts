import type { ChangeSet } from '../../edit/change-set.js';
import { nameLocation, type GoPackage } from '../../go/package.js';
import { packageTags } from '../../layers/common/package-layers.js';
import type { Kind } from '../../layers/layer.js';
import { ruleCodeOf } from '../../layers/layer.js';
import { lostLayersOf } from '../../layers/lost-layers.js';
import type { Registry } from '../../layers/registry.js';
import type { Shape } from '../../layers/writer.js';
import { placeAt } from '../../workspace/place.js';
import type { Location } from '../../workspace/source-file.js';
import type { Filled } from './fill.js';
import { listsWithout } from './kind-lists.js';
import { tablesOfObjects, unseenScheme } from './scheme-table.js';

const EXTERNAL_TYPES = 'k8s:conversion-gen-external-types=';

/** Something about a new Kind that a person has to write or to look at. */
export interface Leftover extends Location {
  /** A layer's id, a rule's code or `kind-list`. */
  readonly reason: string;
  readonly message: string;
  /** The Kind may well work without it. */
  readonly isDoubtful?: boolean;
}

export interface Written extends Filled {
  readonly shape: Shape;
  readonly plan: ChangeSet;
  /** The files that start a package for it. */
  readonly started: readonly string[];
  /** The Kind and its registry as they are once the plan is applied. */
  readonly kind: Kind;
  readonly registry: Registry;
  /** What runs the repository's generators, as far as that is known. */
  readonly commands: readonly string[];
}

export function leftoversOf(written: Written): Leftover[] {
  const { registry, kind, left } = written;
  // One place in a file is enough to have it looked at.
  const lists = listsWithout(registry, kind).filter(({ file }, index, all) => all[index - 1]?.file !== file);
  return [
    ...unwrittenLayers(written),
    ...unfoundLayers(written),
    ...unregistered(written),
    ...uninstalled(written),
    ...unconverted(written),
    ...[...left].flatMap(([{ id, title }, remarks]) =>
      remarks.map((remark) => ({ ...remark, reason: id, message: `${title}: ${remark.message}` })),
    ),
    ...lists.map(({ file, span, listed, siblings }) => ({
      file,
      span,
      reason: 'kind-list',
      message: `${placeAt({ file, span })}: ${listed} of the ${siblings} other Kinds have a line like this, and ${kind.name} has none.`,
      isDoubtful: true,
    })),
  ];
}

function unwrittenLayers({ registry, kind, failed }: Written): Leftover[] {
  return registry.checklistOf(kind).flatMap(({ layer, gap }) => {
    const cause = failed.get(layer);
    if (ruleCodeOf(layer) === 'stale-generated' || !(gap ?? cause)) return [];
    const { file, span } = gap?.at ?? nameLocation(kind.type);
    const message = `${layer.title}${cause ? `: ${cause}` : ''}. ${gap?.remedy ?? ''}`.trim();
    return [{ file, span, reason: layer.id, message }];
  });
}

function unfoundLayers({ registry, kind }: Written): Leftover[] {
  return lostLayersOf(registry).flatMap(({ layers, cause, remedy }) =>
    layers
      .filter((layer) => 'scaffold' in layer)
      .map(({ id, title }) => ({
        ...nameLocation(kind.type),
        reason: id,
        message: `${title}: the layer was not found, as ${cause}. ${remedy}`,
      })),
  );
}

function unregistered({ registry, kind, failed, written }: Written): Leftover[] {
  const layer = unseenScheme(registry, kind);
  if (!layer || failed.has(layer) || written.has(layer)) return [];
  const [table] = tablesOfObjects(registry, kind);
  const { file, span } = table ?? nameLocation(kind.type);
  const where = table ? `, probably at ${placeAt(table)}` : '';
  const message = `${layer.title}: ${kind.name} is not registered. Add it and its List as the other Kinds are added${where}.`;
  return [{ file, span, reason: layer.id, message }];
}

/** The internal types may be far from the versioned ones, which a tag beside the conversions then names. */
function unconverted({ registry, kind }: Written): Leftover[] {
  const { project } = registry;
  const { package: own } = kind.type;
  const siblings = registry.kinds.filter((each) => each !== kind && each.type.package === own);
  const tagged = project.snapshot.search('', `+${EXTERNAL_TYPES}`, ({ isGo, isTest }) => isGo && !isTest);
  return tagged.flatMap((file) => {
    const named = (tag: string): (GoPackage | undefined)[] =>
      packageTags(project.packageOf(file), tag).map(({ value }) => project.packageAt(value, file));
    const [internal] = named(EXTERNAL_TYPES).includes(own) ? named('k8s:conversion-gen=') : [];
    const model = siblings.map(({ name }) => internal?.type(name)).find(Boolean);
    if (!internal || !model || internal.type(kind.name)) return [];
    const message = `Internal type: other Kinds are converted to types in ${internal.directory}. Declare ${kind.name} and its List there, add them to that package's scheme, and run \`${registry.commandFor(file, 'conversions')}\`.`;
    return { ...nameLocation(model), reason: 'internal-type', message };
  });
}

/** Nothing can use a new package until a program adds it to its scheme. */
function uninstalled({ registry, kind, started, failed }: Written): Leftover[] {
  const install = registry.checklistOf(kind).find(({ layer }) => layer.id === 'scheme-install');
  if (started.length === 0 || (install && (install.sites.length > 0 || install.gap || failed.has(install.layer))))
    return [];
  const message = `Scheme: ${kind.type.package.directory} is a new package. Call its AddToScheme wherever that of the other API packages is called.`;
  return [{ ...nameLocation(kind.type), reason: 'scheme-install', message }];
}
