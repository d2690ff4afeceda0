import { GroupRegistry } from '../../layers/common/group-registry.js';
import { embeds, fieldsOf } from '../../api/kind-types.js';
import { nameLocation } from '../../go/package.js';
import { deepCopyMarkerOf } from '../../api/type-markers.js';
import { SERVED } from '../needs.js';
import { inWords, type Rule } from '../rule.js';
import { forEachKind } from '../units.js';

export const listShape: Rule = {
  code: 'list-shape',
  summary: "A Kind's List lacks TypeMeta, ListMeta or a slice of Items.",
  needs: SERVED,
  check: forEachKind(function* ({ kind, registry }) {
    const { list } = kind.type;
    if (!(registry instanceof GroupRegistry) || list?.declaration.type.kind !== 'struct') return;
    if (list.file.go.unclosed || !deepCopyMarkerOf(list)) return;
    const fields = fieldsOf(list.declaration);
    // Any other embedded type may bring what seems to be missing.
    if (fields.some(({ embedded, name }) => embedded && !/^(Type|List|Object)Meta$/.test(name.name))) return;
    const items = fields.find(({ name }) => name.name === 'Items')?.type;
    const isNoSlice = !items || (items.kind === 'name' && items.name === kind.name) || items.kind === 'map';
    const absent = [
      ...['TypeMeta', 'ListMeta']
        .filter((name) => !embeds(list.declaration, name))
        .map((name) => `an embedded ${name}`),
      ...(isNoSlice ? [`a field Items []${kind.name}`] : []),
    ];
    if (absent.length === 0) return;
    const message = `${kind.name}List lacks ${inWords(absent)}, so clients and caches do not treat it as a list. Give it TypeMeta, ListMeta and Items.`;
    yield { ...nameLocation(list), kind: kind.name, severity: 'warning', message };
  }),
};
