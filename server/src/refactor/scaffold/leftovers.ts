import { ruleCodeOf } from '../../layouts/layer.js';
import { nameLocation } from '../../model/package.js';
import { placeAt } from '../../workspace/place.js';
import type { Location } from '../../workspace/source-file.js';
import type { NewKind } from './index.js';
import { listsWithout, type KindList } from './kind-lists.js';

/** Something about a new Kind that a person has to write or to look at. */
export interface Leftover extends Location {
  /** A layer's id, a rule's code or `kind-list`. */
  readonly reason: string;
  readonly message: string;
  /** The Kind may well work without it. */
  readonly isDoubtful?: boolean;
}

type Written = Omit<NewKind, 'leftovers'>;

export function leftoversOf(written: Written): Leftover[] {
  const { registry, kind, left } = written;
  const lists = listsWithout(registry, kind);
  return [
    ...unwrittenLayers(written),
    ...unregistered(written, lists),
    ...uninstalled(written),
    ...[...left].flatMap(([{ id, title }, remarks]) =>
      remarks.map((remark) => ({ ...remark, reason: id, message: `${title}: ${remark.message}` })),
    ),
    ...lists.map(({ file, span, name, listed, siblings }) => ({
      file,
      span,
      reason: 'kind-list',
      message: `${placeAt({ file, span })}: ${name ?? 'this file'} names ${listed === siblings ? 'all' : `${listed} of the`} ${siblings} other Kinds, but not ${kind.name}.`,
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

/** `check` gives a Kind the benefit of the doubt where it cannot read the registrations. A new one is surely not among them. */
function unregistered({ registry, kind, failed }: Written, lists: readonly KindList[]): Leftover[] {
  const scheme = registry.checklistOf(kind).find(({ layer }) => layer.id === 'api-scheme');
  if (!scheme || scheme.sites.length > 0 || scheme.gap || failed.has(scheme.layer)) return [];
  const list = lists.find(({ file }) => file.directory === kind.type.package.directory);
  const { file, span } = list ?? nameLocation(kind.type);
  const where = list ? `, probably at ${placeAt(list)}` : '';
  const message = `${scheme.layer.title}: ${kind.name} is not registered. Add it and its List as the other Kinds are added${where}.`;
  return [{ file, span, reason: scheme.layer.id, message }];
}

/** Nothing can use a new package until a program adds it to its scheme. */
function uninstalled({ registry, kind, started, failed }: Written): Leftover[] {
  const install = registry.checklistOf(kind).find(({ layer }) => layer.id === 'scheme-install');
  if (started.length === 0 || (install && (install.sites.length > 0 || install.gap || failed.has(install.layer))))
    return [];
  const message = `Scheme: ${kind.type.package.directory} is a new package. Call its AddToScheme wherever that of the other API packages is called.`;
  return [{ ...nameLocation(kind.type), reason: 'scheme-install', message }];
}
