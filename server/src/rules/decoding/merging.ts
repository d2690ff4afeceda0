// Lists that the API server accepts, and that a patch or server-side apply then cannot merge.
import { markersIn, named } from '../../api/markers.js';
import { schemasOf } from '../../api/schema/index.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { IN_CRD } from '../needs.js';
import type { Rule } from '../rule.js';
import { meantProperty } from '../schema/meant-property.js';
import { schemaRule, stated } from '../schema/scopes.js';
import { forEachApiStruct } from '../tags/api-structs.js';
import { tagParts } from '../tags/tag-parts.js';

export const setOfStructs: Rule = {
  ...schemaRule('set-of-structs', 'Server-side apply cannot merge a set whose items are not scalars.', (scope) => {
    const setting = stated(scope, 'x-kubernetes-list-type');
    const { items } = scope.schema;
    // The API server refuses other objects outright, which is another rule's finding.
    const isAtomic =
      items?.type === 'array'
        ? (items.get('x-kubernetes-list-type') ?? 'atomic') === 'atomic'
        : items?.get('x-kubernetes-map-type') === 'atomic';
    if (setting?.value !== 'set' || !isAtomic) return undefined;
    return {
      span: setting.origin.marker,
      severity: 'warning',
      message: `The API server accepts a set of atomic items, but server-side apply takes only scalars in a set, and fails on any object that has an item in ${scope.name}. Use listType=map with a key, or listType=atomic.`,
    };
  }),
  needs: IN_CRD,
};

export const patchMergeKey: Rule = {
  code: 'patch-merge-key',
  summary: 'A patchMergeKey names no field of the items.',
  check: forEachApiStruct(function* ({ file, fields }, { project }) {
    if (!file.includes('patchMergeKey')) return;
    for (const field of fields) {
      const inMarkers = named(markersIn(file).on(field, 'gengo'), 'patchMergeKey').flatMap(({ value }) =>
        value?.type === 'string' ? [{ text: value.value, span: value }] : [],
      );
      const keys = [...tagParts(file, field, 'patchMergeKey'), ...inMarkers];
      const items = keys.length > 0 ? schemasOf(project).ofField({ file, field }).items : undefined;
      if (!items?.members?.complete) continue;
      // Only the tag is read by a strategic merge patch, and only a built-in or aggregated API takes one.
      const merges = tagValue(field, 'patchStrategy')?.includes('merge');
      for (const { text, span } of keys.filter((key) => key.text && !items.properties?.has(key.text))) {
        yield {
          file,
          span,
          severity: merges ? 'warning' : 'info',
          message: `The items of ${field.name.name} have no field "${text}", so a strategic merge patch of the list fails. ${meantProperty(items, text).advice}`,
        };
      }
    }
  }),
};
