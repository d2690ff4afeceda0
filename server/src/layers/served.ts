import { sharedDepth } from '../api/generator-version.js';
import type { Manifest } from '../api/manifests.js';
import { OBJECT_META, schemasOf, type Schema } from '../api/schema/index.js';
import { STORED_METADATA } from '../api/schema/well-known.js';
import { groupBy } from '../base/group-by.js';
import { memoizeWeakly } from '../base/memoize.js';
import { withGetter } from '../base/with-getter.js';
import type { Index, KindEntry } from './index.js';
import type { ResourceType } from './registry.js';

/** A Kind under one API version. */
export interface Served extends ResourceType {
  readonly entry: KindEntry;
  readonly apiVersion: string;
  readonly kind: string;
  readonly schema: Schema;
}

export const servedIn = memoizeWeakly(({ entries, project }: Index): Served[] =>
  entries.flatMap((entry) =>
    entry.registry
      .resourceTypesOf(entry.kind)
      .filter(({ group }) => group !== '')
      .map((each) =>
        withGetter(
          { ...each, entry, apiVersion: `${each.group}/${each.version}`, kind: each.type.name },
          'schema',
          () => schemasOf(project).ofType(each.type),
        ),
      ),
  ),
);

const versionsIn = memoizeWeakly((index: Index) => [...new Set(servedIn(index).map(({ apiVersion }) => apiVersion))]);

/** Whether a YAML document may hold a custom resource of the workspace. */
export function namesServedVersion(index: Index, text: string): boolean {
  return versionsIn(index).some((version) => text.includes(version));
}

const byName = memoizeWeakly((index: Index) => groupBy(servedIn(index), (each) => `${each.apiVersion} ${each.kind}`));

/** The types of that name and version that are nearest to a directory. A repository of several projects has several. */
export function servedNear(index: Index, name: Pick<Manifest, 'apiVersion' | 'kind'>, directory: string): Served[] {
  const all = byName(index).get(`${name.apiVersion} ${name.kind}`) ?? [];
  const depthOf = ({ type }: Served): number => sharedDepth(directory, type.file.path);
  const deepest = Math.max(...all.map(depthOf));
  return all.filter((each) => depthOf(each) === deepest);
}

/** The type of a custom resource, where there is no doubt about which it is. */
export function servedAs(index: Index, manifest: Manifest, directory: string): Served | undefined {
  const [served, other] = servedNear(index, manifest, directory);
  return other ? undefined : served;
}

/** The schema of a field or of a map's value. The API server knows an object's own metadata better than its CRD does. */
export function schemaOfField(served: Served, parent: Schema, name: string): Schema | undefined {
  const schema = parent.properties?.get(name)?.schema ?? parent.values;
  return parent === served.schema && schema?.wellKnown === OBJECT_META ? STORED_METADATA : schema;
}
